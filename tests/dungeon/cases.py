"""The dungeons that the sweep builds, of which the tests build a sample."""

import random

from levelsmith import dungeon
from levelsmith.dungeon.settings import LOCK_KINDS, MOST_FLOORS, MOST_ROOMS
from tests.dungeon.links_in_voxels import assert_built_as_drawn
from tests.dungeon.random_flows import random_flow

_ONE_LARGE_IN = 250


def drawn_settings(seed):
    """Each setting anywhere in its range, and often at an end. Most dungeons are small."""
    draw = random.Random(seed)
    rooms = round(2 * 50 ** draw.random())
    if seed % _ONE_LARGE_IN == _ONE_LARGE_IN - 1:
        rooms = draw.choice([MOST_ROOMS, draw.randint(100, MOST_ROOMS)])
    settings = {
        "rooms": rooms,
        "floors": min(draw.choice([1, 2, 3, draw.randint(1, MOST_FLOORS), MOST_FLOORS]), rooms),
        "locks": min(draw.choice([0, rooms // 10, draw.randint(0, rooms // 4), rooms // 4]), 500),
        "lock_kinds": draw.choice([LOCK_KINDS, draw.sample(LOCK_KINDS, draw.randint(1, 4))]),
    }
    for name, field in dungeon.Settings.fields():
        if field.annotation is float:
            low, high = (
                getattr(each, end) for each, end in zip(field.metadata, ("ge", "le"), strict=True)
            )
            settings[name] = draw.choice([low, high, field.default, draw.uniform(low, high)])
        elif field.annotation is bool:
            settings[name] = draw.random() < 0.5
    return settings


def build_drawn(seed, theme="crypt"):
    settings = drawn_settings(seed)
    world = dungeon.create_world(seed, settings, theme=theme)
    assert_built_as_drawn(world)
    floors = {room.floor for room in world.flow.rooms}
    assert (len(world.flow.rooms), len(floors)) == (settings["rooms"], settings["floors"])


def build_typed(seed, theme="crypt"):
    assert_built_as_drawn(dungeon.create_world(seed, flow=random_flow(seed), theme=theme))

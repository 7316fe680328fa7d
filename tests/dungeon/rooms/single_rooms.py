"""Single rooms with made-up doorways, painted into solid rock."""

import random
from typing import get_args

import numpy as np

from levelsmith.dungeon import layers
from levelsmith.dungeon.flows.definition import Holding
from levelsmith.dungeon.rooms import build_rooms
from levelsmith.dungeon.rooms.room import Design, Doorway, Room
from levelsmith.dungeon.settings import Settings
from levelsmith.themes import load_theme
from levelsmith.themes.kinds import Ceiling, Feature, Shape
from levelsmith.voxel import EAST, NORTH, SOUTH, WEST, Box, Drawing, Painter, Palette, Region, paint
from levelsmith.voxel.materials import Item
from levelsmith.voxel.world.canvas import Canvas

SOURCES = ("chest", "pedestal", "lever", "boss")


def every_doorway(space, y):
    (x0, _, z0), (x1, _, z1) = space
    for x in range(x0 + 1, x1, 4):
        yield from (Doorway((x, y, z0 - 1), SOUTH), Doorway((x, y, z1), NORTH))
    for z in range(z0 + 1, z1, 4):
        yield from (Doorway((x0 - 1, y, z), EAST), Doorway((x1, y, z), WEST))


def room_of(design, dice, doorways=2, has_tier_above=False, **fields):
    width, depth = design.size
    x, y, z = (dice.randint(-99, 99) for _ in range(3))
    height = 12 if design.is_tall or has_tier_above else 5
    space = Box((x, y - (7 if design.is_deep else 1), z), (x + width, y + height, z + depth))
    possible = list(every_doorway(space, y))
    chosen = tuple(dice.sample(possible, min(doorways, len(possible))))
    usual = {"number": dice.randrange(2000), "name": "room", "floor": 0, "holds": (), "purpose": ""}
    usual |= {"progress": 0.5, "is_start": False, "is_goal": False}
    return Room(design=design, y=y, space=space, doorways=chosen, **usual | fields)


def random_room(seed, theme):
    """Any kind with any shape, ceiling, feature and size, whether or not the kind lists them."""
    dice = random.Random(seed)
    longest = dice.choice([7, 11, 11, 15, 15, 19, 27] * 3 + [63])
    design = Design(
        dice.choice(list(theme.kinds.values())),
        dice.choice(get_args(Shape)),
        dice.choice(get_args(Ceiling)),
        dice.choice([None, *get_args(Feature)]),
        (dice.randrange(7, longest + 1, 4), dice.randrange(7, longest + 1, 4)),
    )
    count = dice.choice([0, 1, 1, 3, 40])
    holds = tuple(Holding(f"key_{number}", 1, dice.choice(SOURCES)) for number in range(count))
    return room_of(
        design,
        dice,
        doorways=dice.choice([1, 1, 2, 2, 3, 4, 6, 12]),
        has_tier_above=dice.random() < 0.5,
        holds=holds,
        purpose=dice.choice(["", "hub", "rest", "boss", "treasure", "danger"]),
        progress=dice.random(),
        is_start=dice.random() < 0.2,
        is_goal=dice.random() < 0.2,
    )


def built(room, theme=None, key=1, **settings):
    """The region of a room whose doorways are cut and lead nowhere, and the room's pickups."""
    theme = theme or load_theme()
    palette = Palette(theme.materials, [Item("torch", "#ffb24a", light=13)])
    painter = Painter(palette, key)
    build_rooms([room], theme, Settings(**settings), painter)
    painter.begin(layers.DOORWAYS, "doorways")
    for cell, turn in room.doorways:
        painter.box(Box.doorway(cell, turn, 1, 3), "air")
    recording = painter.finish()
    box = room.space.grown(2, 2, 2)
    canvas = Canvas(
        box, np.full(box.shape, palette.value(theme.ground[-1].name), np.uint8), palette
    )
    paint(canvas, [Drawing([recording], recording.heights)])
    region = Region(box, canvas.voxels, palette, {}, canvas.marker_sources, canvas.model_sources)
    return region, recording.promises

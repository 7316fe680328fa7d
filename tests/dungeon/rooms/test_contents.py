"""What stands in rooms: furniture, lights, pickups, creatures and markers."""

import collections
import random

import numpy as np
import pytest

from levelsmith import InputError
from levelsmith.dungeon.flows.definition import Holding
from levelsmith.dungeon.rooms.interior import Interior
from levelsmith.dungeon.rooms.room import Design
from levelsmith.themes import built_in_themes, load_theme
from levelsmith.voxel import Box
from levelsmith.voxel.box import stepped
from levelsmith.voxel.light import light_of
from levelsmith.voxel.walking.walk import Walk
from tests.dungeon.rooms.single_rooms import built, random_room, room_of

KINDS = load_theme().kinds
EVERY_KIND = [(theme, name) for theme in built_in_themes() for name in load_theme(theme).kinds]


def usual_room(name, seed=0, theme="crypt", **fields):
    kind, dice = load_theme(theme).kinds[name], random.Random(seed)
    size = tuple(dice.randrange(kind.size[0], kind.size[1] + 1, 4) for _ in range(2))
    feature = dice.choice(kind.features or [None])
    design = Design(kind, dice.choice(kind.shapes), dice.choice(kind.ceilings), feature, size)
    return room_of(design, dice, **fields)


def marked(region, kind):
    return [marker for marker in region.markers if marker.kind == kind]


def props_in(region):
    models, _, numbers, _ = region.microvoxels
    return collections.Counter(models[number].name.split(".")[0] for number in numbers)


@pytest.mark.parametrize(("theme", "name"), EVERY_KIND)
def test_each_kind_is_furnished_and_lit(theme, name):
    for seed in range(6):
        room = usual_room(name, seed, theme)
        region, _ = built(room, load_theme(theme))
        assert props_in(region).total() >= 10
        cells = Walk(region, room.doorways[0].cell).cells()
        x, y, z = (cells[cells[:, 1] == room.y] - region.origin).T
        assert light_of(region, sky_above=False).glow[y + 1, z, x].min() >= 4


@pytest.mark.parametrize("theme", ["crypt", "mine"])
def test_every_prop_that_a_kind_names_is_seen_in_some_room_of_it(theme):
    for name, kind in load_theme(theme).kinds.items():
        rooms = [usual_room(name, seed, theme) for seed in range(12)]
        seen = set().union(*(props_in(built(room, load_theme(theme))[0]) for room in rooms))
        groups = [group for each in kind.furniture if each.at != "grid" for group in each.props]
        assert {word.rstrip("^<>") for word in " ".join(groups).split()} - {".", "/"} <= seen, name


def test_shelves_stand_with_their_backs_to_the_wall():
    design = Design(KINDS["ossuary"], "round", "flat", None, (11, 7))
    for seed in range(8):
        region, _ = built(room_of(design, random.Random(seed)))
        models, cells, numbers, turns = region.microvoxels
        niches = [at for at, number in enumerate(numbers) if "niche" in models[number].name]
        assert niches
        for at in niches:
            assert region.material(stepped(tuple(cells[at]), int(turns[at]), -1)).firm


@pytest.mark.parametrize("theme", built_in_themes())
def test_each_holding_gets_a_free_cell_of_its_own(theme):
    holds = (Holding("key"), Holding("gem", 3, "pedestal"), Holding("seal", 1, "puzzle", "code"))
    for name in load_theme(theme).kinds:
        region, pickups = built(usual_room(name, 0, theme, holds=holds), load_theme(theme))
        given = [Holding(each.item, each.count, each.source, each.code) for each in pickups]
        assert tuple(given[:3]) == holds
        assert len({each.position for each in pickups}) == len(pickups)
        assert {region.material(each.position).name for each in pickups} == {"air"}


def test_the_room_marker_gives_the_box_of_all_air():
    for seed in range(60):
        room = random_room(seed, load_theme())
        region, _ = built(room)
        (marker,) = marked(region, "room")
        air, inside = Box(tuple(marker.lo), tuple(marker.hi)), region.part(room.space)
        assert room.space.contains(air)
        assert (region.part(air).voxels == 0).sum() == (inside.voxels == 0).sum()
        assert (marker.name, marker.room_kind) == (room.name, room.design.kind.name)
        assert len(marked(region, "entrance")) == room.is_start
        assert len(marked(region, "goal")) == room.is_goal


def totals(settings=None, **fields):
    """The creatures and the chests in thirty burial halls."""
    rooms = [usual_room("burial_hall", seed, **fields) for seed in range(30)]
    results = [built(room, **settings or {}) for room in rooms]
    creatures = [spawn.creature for region, _ in results for spawn in marked(region, "spawn")]
    return creatures, [pickup for _, pickups in results for pickup in pickups]


def test_creatures_and_loot_rise_along_the_quest():
    (early, early_loot), (late, late_loot) = totals(progress=0.05), totals(progress=0.95)
    assert 0 < 2 * len(early) < len(late)
    assert (set(early), set(late)) == ({"skeleton", "bat"}, {"skeleton", "ghoul"})
    assert 0 < len(early_loot) < len(late_loot)


def test_a_room_follows_its_purpose_and_the_start_is_safe():
    creatures, loot = totals()
    assert totals(is_start=True)[0] == totals(purpose="rest")[0] == []
    assert len(totals(purpose="danger")[0]) > 1.5 * len(creatures)
    assert len(totals(purpose="treasure")[1]) > 3 * len(loot)


def test_loot_is_never_an_item_of_the_flow():
    _, pickups = totals(holds=(Holding("gold"),), purpose="treasure")
    assert [each.count for each in pickups if each.item == "gold"] == [1] * 30
    assert len(pickups) > 60


def test_the_settings_give_less_or_more():
    assert totals({"creatures": 0, "loot": 0}) == ([], [])
    assert len(totals({"creatures": 3})[0]) > 2 * len(totals()[0])
    room = usual_room("ossuary", 3)
    none, few, many = (props_in(built(room, furniture=each)[0]) for each in (0, 0.4, 3))
    assert set(none) <= {"brazier"}
    assert 0 < few.total() < many.total()


def test_the_key_alone_decides_the_dressing():
    room = usual_room("grotto")
    first, again, other = (built(room, key=key)[0].voxels for key in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_an_interior_tells_its_free_floor_and_its_ways():
    room = usual_room("guard_room", 2, doorways=3)
    interior = Interior(room, key=1)
    ways, free = set(interior.ways()), set(interior.free_floor())
    assert {stepped(cell, turn, 2) for cell, turn in room.doorways} <= ways
    assert free
    assert not free & ways
    assert all(room.space.holds(cell) and cell[1] == room.y for cell in free | ways)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('furniture = [{ at = "walls", props = "urn . barel" }]', "did you mean barrel"),
        ('furniture = [{ at = "wall", props = "urn" }]', "did you mean walls"),
        ('furniture = [{ at = "walls", props = ". /" }]', "names no prop"),
        ('lamp = "urn"', "lamp: it needs a light of 12"),
        ('kinds.tomb.runner = "lava"', "kinds.tomb.runner: it needs a material"),
        ('worn.flagstone = "water"', "worn.flagstone: it needs a material"),
        ("creatures.rat = { depth = [1, 0] }", "creatures.rat.depth: write the least first"),
    ],
)
def test_a_mistake_in_a_theme_is_named(tmp_path, text, message):
    (tmp_path / "theme.toml").write_text(f'extends = "crypt"\n{text}')
    with pytest.raises(InputError, match=message):
        load_theme(tmp_path)

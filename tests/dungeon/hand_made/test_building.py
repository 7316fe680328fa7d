"""Dungeons with hand-made rooms are built for every flow, and are what their voxels hold."""

import runpy
import shutil
from pathlib import Path

import numpy as np
import pytest

from levelsmith import dungeon
from levelsmith.dungeon import layout
from levelsmith.dungeon.samples import designs_of, sample_of
from levelsmith.voxel import Box, Walk, light_of, load
from tests import builds
from tests.dungeon.hand_made.random_builds import world_of_random_build
from tests.dungeon.hand_made.sweep import drawn_world, theme_of_real_builds, typed_world
from tests.dungeon.links_in_voxels import assert_built_as_drawn
from tests.themes.hand_made import made_builds as made
from tests.themes.hand_made.made_builds import AIR, theme_of_all, theme_with
from tests.voxel.blocks.builds import blocks_of


@pytest.fixture(scope="module")
def theme(tmp_path_factory):
    return theme_of_all(tmp_path_factory.mktemp("theme"))


def star(kind, links, holds=()):
    """The room `own` with so many links, of which the first leads from the start."""
    others = [f"room_{number}" for number in range(links)]
    rooms = [{"name": "own", "kind": kind, "holds": list(holds)}, *({"name": n} for n in others)]
    typed = [{"from": "own", "to": name} for name in others]
    return {"start": others[0], "goal": "own", "rooms": rooms, "links": typed}


def room_of(world):
    room = next(each for each in world.plan.rooms if each.name == "own")
    return room, world.region(*room.space.grown(1, 1, 1))


@pytest.mark.parametrize(("make", "count"), [(drawn_world, 12), (typed_world, 4)])
def test_a_sample_of_flows(theme, make, count):
    used = set()
    for seed in range(count):
        assert_built_as_drawn(world := make(theme, seed))
        used |= {room.design.plot.build.name for room in world.plan.rooms if room.design.plot}
    assert len(used) == 5


def test_random_builds_are_refused_or_sound():
    worlds = list(filter(None, map(world_of_random_build, range(16))))
    assert len(worlds) >= 12
    for world in worlds:
        assert_built_as_drawn(world)


def test_the_example_theme_has_the_files_that_its_script_writes(tmp_path):
    example = Path(__file__).parents[3] / "examples/themes/hermitage"
    runpy.run_path(shutil.copy(example / "make_builds.py", tmp_path))
    for name in ("hut.schem", "scriptorium.schem"):
        assert blocks_of(load(tmp_path / name)) == blocks_of(load(example / name))
    assert_built_as_drawn(dungeon.create_world(1, theme=example))


@builds.needs_builds
def test_other_peoples_builds_are_rooms(tmp_path, capsys):
    theme = theme_of_real_builds(tmp_path)
    assert [line.split()[1] for line in capsys.readouterr().out.splitlines()] == ["9383.schematic:"]
    assert_built_as_drawn(drawn_world(theme, 16))


@pytest.mark.parametrize("kind", ["passage_room", "tower", "closed", "cottage"])
@pytest.mark.parametrize("links", [1, 3, 12])
def test_a_flows_own_kind_works_with_any_count_of_links(theme, kind, links):
    world = dungeon.create_world(links, flow=star(kind, links), theme=theme)
    assert_built_as_drawn(world)
    doorways = {"passage_room": 2, "tower": 3, "closed": 4, "cottage": 0}[kind]
    assert bool(room_of(world)[0].design.plot.lanes) == (links <= doorways)


def test_a_drawn_room_with_too_many_links_takes_another_kind(tmp_path):
    text = '[kinds.own]\nfile = "own.schem"\nweight = 1000'
    world = dungeon.create_world(
        2, {"rooms": 40}, theme=theme_with(tmp_path, text, own_schem=made.passage_room())
    )
    own = [room for room in world.plan.rooms if room.design.plot]
    assert {len(room.doorways) for room in own} == {1, 2}


def test_a_layout_that_cannot_reach_the_doorways_leads_a_way_round(theme, monkeypatch):
    monkeypatch.setattr(layout, "_TRIES_WITH_GIVEN_DOORWAYS", 0)
    world = dungeon.create_world(1, flow=star("tower", 2), theme=theme)
    assert room_of(world)[0].design.plot.lanes is None
    assert_built_as_drawn(world)


@pytest.mark.parametrize("seed", range(4))
def test_the_way_in_from_the_surface_comes_to_a_doorway(theme, seed):
    flow = star("passage_room", 1) | {"start": "own", "goal": "room_0"}
    world = dungeon.create_world(seed, flow=flow, theme=theme)
    assert len(room_of(world)[0].design.plot.lanes) == 2
    assert_built_as_drawn(world)


def test_only_the_doors_that_are_used_are_cut(theme):
    _, region = room_of(dungeon.create_world(1, flow=star("closed", 1), theme=theme))
    [memory] = region.memories_inside()
    solid = (region.part(memory.box).voxels != 0).sum()
    assert solid == (made.box(9, 6, 12) != AIR).sum() - 9


@pytest.mark.parametrize("kind", ["open_top", "tower", "cottage"])
def test_what_a_room_holds_is_inside_on_a_lit_floor(theme, kind):
    world = dungeon.create_world(3, flow=star(kind, 2, ["ruby", "opal"]), theme=theme)
    room, region = room_of(world)
    [memory] = region.memories_inside()
    held = [each.position for each in world.quest.pickups if each.item in ("ruby", "opal")]
    held = [cell for cell in held if room.space.holds(cell)]
    assert len(set(held)) >= 2
    assert all(memory.box.holds(cell) for cell in (*held, world.quest.goal))
    light, walk = light_of(region, sky_above=False), Walk(region, held[0])
    floor = [(x, y + 1, z) for x, y, z in walk.cells().tolist() if memory.box.holds((x, y, z))]
    assert min(light.at(cell)[1] for cell in floor if cell[1] <= room.y + 1) >= 6


def test_a_floor_of_slabs_under_a_carpet_holds_pickups(tmp_path):
    blocks = made.passage_room()
    blocks[0], blocks[1, 1:-1, 1:5] = "minecraft:oak_slab[type=top]", "minecraft:red_carpet"
    theme = theme_with(tmp_path, '[kinds.own]\nfile = "own.schem"', own_schem=blocks)
    assert_built_as_drawn(dungeon.create_world(1, flow=star("own", 2, ["opal"]), theme=theme))


def test_a_theme_may_keep_a_build_bare(tmp_path):
    text = '[kinds.own]\nfile = "own.schem"\ntorches = false\ncreatures = 0\nloot = 0'
    theme = theme_with(tmp_path, text, own_schem=made.box(20, 6, 20))
    world = dungeon.create_world(1, flow=star("own", 1), theme=theme)
    _, region = room_of(world)
    [memory] = region.memories_inside()
    assert {each.kind for each in region.part(memory.box).markers} == {"room", "goal"}
    assert not any(memory.box.holds(each.position) for each in world.quest.pickups)


def test_each_build_can_be_shown_alone(theme):
    for design in designs_of(theme.kinds["ends"]):
        room, region = sample_of(design, theme, 1)
        [marker] = [each for each in region.markers if each.kind == "room"]
        assert Walk(region, room.doorways[0].cell).returns_from(marker.position)
        assert room.space.contains(Box(tuple(marker.lo), tuple(marker.hi)))


def test_pieces_of_blocks_never_block_the_way(tmp_path):
    niche = np.full((3, 2, 3), made.BRICK, object)
    niche[:2, 0, 1] = AIR
    seat = np.array([[[made.PLANKS], [made.PLANKS]], [[made.PLANKS], [AIR]]], object)
    places = ("centre", "bays", "corners", "scattered")
    rules = ", ".join(f'{{ at = "{at}", props = ["niche", "seat"] }}' for at in places)
    text = (
        f'furniture = [{rules}]\nprops.niche.file = "niche.schem"\nprops.seat.file = "seat.schem"'
    )
    theme, sizes = theme_with(tmp_path, text, niche_schem=niche, seat_schem=seat), set()
    for seed in range(4):
        assert_built_as_drawn(world := drawn_world(theme, seed))
        sizes |= {memory.box.shape for memory in world.whole().memories}
    assert sizes == {(3, 2, 3), (3, 3, 2), (2, 2, 1), (2, 1, 2)}

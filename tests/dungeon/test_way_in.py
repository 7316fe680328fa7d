"""The way in leads from the surface to the start room and back, and changes nothing else."""

import pytest

from levelsmith import InputError, dungeon, quest
from levelsmith.quest.grounds import grounds_of
from levelsmith.themes import built_in_themes, load_theme
from levelsmith.voxel import Box
from levelsmith.voxel.materials import Palette
from tests.dungeon.links_in_voxels import assert_built_as_drawn, links_in
from tests.dungeon.test_building import flow_of


def doorsteps(world):
    return [place.position for place in world.places if place.kind == "way_in"]


@pytest.mark.parametrize("floor", [0, 1, 2, 3, 15])
def test_a_start_with_twelve_links_on_any_floor(floor):
    names = "bcdefghijklm"
    floors = {"a": floor} | {name: number % (floor + 1) for number, name in enumerate(names)}
    for seed in range(2):
        world = dungeon.create_world(seed, flow=flow_of([("a", name) for name in names], floors))
        assert_built_as_drawn(world)
        [(_, y, _)] = doorsteps(world)
        assert y == 1


@pytest.mark.parametrize("theme", built_in_themes())
def test_each_built_in_building_can_be_walked(theme):
    loaded = load_theme(theme)
    loaded.building.check(Palette(loaded.materials))


def test_a_setting_leaves_it_out():
    world = dungeon.create_world(1, {"rooms": 6, "way_in": False})
    assert_built_as_drawn(world)
    assert (doorsteps(world), world.bounds.hi[1] < 0) == ([], True)


@pytest.fixture(scope="module")
def world():
    return dungeon.create_world(2, {"rooms": 20, "floors": 1})


def test_the_proof_keeps_to_the_grounds(world):
    survey = quest.Survey(world.whole())
    yard = grounds_of(survey.region).grown(1, 4, 1)
    outdoors = [cell for cell in survey.walk.cells().tolist() if cell[1] > 0]
    assert outdoors
    assert all(yard.holds(cell) for cell in outdoors)


def test_a_hole_in_the_open_land_is_still_found(world):
    region = world.whole()
    x, _, z = region.origin
    region.voxels[Box((x + 1, -3, z + 1), (x + 2, 1, z + 2)).slices(region.origin)] = 0
    assert not dungeon.check(region)


def test_reading_back_notices_a_second_way_in(world):
    region, (x, y, z) = world.whole(), world.quest.goal
    region.voxels[Box((x, y, z), (x + 1, 1, z + 1)).slices(region.origin)] = 0
    with pytest.raises(AssertionError, match="the sky reaches"):
        links_in(quest.Survey(region))


@pytest.mark.parametrize(
    ("shapes", "message"),
    [
        ('{ box = [0, 1, 9, 9, 4, 10], material = "slate" }, '
         '{ box = [4, 1, 11, 5, 4, 12], material = "slate" }', "cannot walk from the stairs"),
        ('{ box = [0, 0, 0, 2, 1, 2], material = "water" }', "must be solid"),
        ('{ box = [0, 1, 0, 10, 2, 2], material = "slate" }', "sticks out"),
        ('{ plan = "xy" }', "has no material"),
        ('{ box = [0, 1, 8, 3, 3, 11], material = "slate" }, '
         '{ box = [1, 1, 9, 2, 3, 10], material = "air" }, '
         '{ box = [3, 1, 9, 4, 2, 10], material = "slate" }', "cannot get back"),
    ],
)  # fmt: skip
def test_a_bad_building_is_refused(tmp_path, shapes, message):
    path = tmp_path / "bad.toml"
    table = f"size = [9, 6, 12]\nstairs = [4, 6]\nprops = []\nshapes = [{shapes}]"
    path.write_text(f'extends = "crypt"\n[way_in]\n{table}')
    with pytest.raises(InputError, match=message):
        load_theme(path)

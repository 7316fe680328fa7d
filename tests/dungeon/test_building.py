"""Every sound flow is built, passes the proof, and is what its voxels hold."""

import itertools

import pytest

from levelsmith import dungeon, quest
from levelsmith.themes import built_in_themes
from levelsmith.voxel import Box
from tests.dungeon.cases import build_drawn, build_typed
from tests.dungeon.links_in_voxels import assert_built_as_drawn, links_in, links_of


def flow_of(links, floors=None, holds=()):
    names = sorted({name for link in links for name in link[:2]})
    rooms = [{"name": name} | ({"floor": floors[name]} if floors else {}) for name in names]
    rooms[0]["holds"] = list(holds)
    typed = [{"from": first, "to": last, **dict(*more)} for first, last, *more in links]
    return {"start": names[0], "goal": names[-1], "rooms": rooms, "links": typed}


@pytest.mark.parametrize("first", range(0, 60, 20))
def test_a_sample_of_drawn_flows(first):
    for seed in range(first, first + 20):
        build_drawn(seed)


@pytest.mark.parametrize("first", range(0, 30, 10))
def test_a_sample_of_typed_flows(first):
    for seed in range(first, first + 10):
        build_typed(seed)


@pytest.mark.parametrize("theme", built_in_themes())
def test_a_sample_in_each_theme(theme):
    for seed in range(60, 66):
        build_drawn(seed, theme)
        build_typed(seed, theme)


def test_thirteen_rooms_that_are_all_linked_on_one_floor():
    flow = flow_of(list(itertools.combinations("abcdefghijklm", 2)))
    assert_built_as_drawn(dungeon.create_world(1, {"floors": 1}, flow=flow))


def test_two_thousand_rooms_that_fan_out_from_hubs_of_twelve():
    flow = flow_of([(f"{(room - 1) // 11:04}", f"{room:04}") for room in range(1, 2000)])
    assert dungeon.check(dungeon.create_world(1, flow=flow))


def test_twelve_links_between_the_same_two_rooms():
    assert_built_as_drawn(dungeon.create_world(1, {"floors": 1}, flow=flow_of([("a", "b")] * 12)))


@pytest.mark.parametrize("floors", [(0, 0), (0, 1), (1, 0), (0, 15), (15, 0)])
def test_every_kind_of_link_in_every_direction(floors):
    for needs, one_way, secret in itertools.product(["", "red_key"], *[[False, True]] * 2):
        terms = {"one_way": one_way, "secret": secret} | ({"needs": needs} if needs else {})
        links = [("a", "b"), ("a", "b", terms)]
        flow = flow_of(links, dict(zip("ab", floors, strict=True)), holds=["red_key"])
        assert_built_as_drawn(dungeon.create_world(str(terms), flow=flow))


@pytest.fixture
def world():
    links = [("a", "b"), ("b", "c", {"needs": "red_key"}), ("c", "d")]
    return dungeon.create_world(3, {"floors": 1}, flow=flow_of(links, holds=["red_key"]))


def test_reading_back_notices_a_hole_in_a_wall(world):
    region = world.whole()
    first, last = (world.plan.rooms[number].space.lo for number in (0, -1))
    top = world.whole_box.hi[1] - 12
    for box in (
        Box.spanning(first, (first[0], top, first[2])),
        Box.spanning((first[0], top, first[2]), (last[0], top, last[2])),
        Box.spanning(last, (last[0], top, last[2])),
    ):
        region.voxels[box.grown(1, 0, 1).moved((2, 2, 2)).slices(region.origin)] = 0
    with pytest.raises(AssertionError):
        assert links_in(quest.Survey(region)) == links_of(world.flow)


def test_reading_back_notices_a_link_that_is_walled_up(world):
    region = world.whole()
    doorway = world.plan.rooms[-1].doorways[0]
    wall = Box.doorway(doorway.cell, doorway.turn, 1, 3)
    region.voxels[wall.slices(region.origin)] = region.palette.value(world.theme.roles.wall)
    assert "unwinnable" in {failure.rule for failure in dungeon.check(region).failures}
    with pytest.raises(AssertionError):
        assert links_in(quest.Survey(region)) == links_of(world.flow)


def test_layouts_are_compact_and_linked_rooms_often_share_a_wall():
    lengths, shares = [], []
    for seed in range(20):
        plan = dungeon.create_world(seed, {"rooms": 40, "floors": 1}).plan
        lengths += [len(way) - 2 for way in plan.layout.ways]
        _, depth, width = plan.layout.bounds.shape
        floor_space = sum(room.space.layer(0).volume for room in plan.rooms)
        shares.append(floor_space / (width * depth))
    assert lengths.count(0) > 0.35 * len(lengths)
    assert sum(lengths) < 2.2 * len(lengths)
    assert sum(shares) > 0.3 * len(shares)

import dataclasses
import itertools

import numpy as np
import pytest

from levelsmith import InputError, dungeon
from levelsmith.quest import Survey, pace
from levelsmith.quest.exploring import explore, play_time, timing
from levelsmith.voxel import Marker, Region
from tests.dungeon.cases import drawn_settings
from tests.dungeon.random_flows import random_flow
from tests.quest.levels import plan_view, side_view


def surveyed(level, rooms, spawns=()):
    """`rooms` has the first and last x, and the first and last z, of each room by its name."""
    region, quest = level
    y, markers = quest.start[1], []
    for name, (west, east, north, south) in rooms.items():
        box = {"lo": [west, y, north], "hi": [east + 1, y + 2, south + 1]}
        middle = (west + east) // 2, y, (north + south) // 2
        markers.append(Marker("room", middle, {"name": name, **box}))
    markers += [Marker("spawn", (x, y, z)) for x, z in spawns]
    marked = Region.holding(
        region.box, region.voxels, region.palette, {}, markers, region.microvoxels
    )
    return Survey(marked, quest)


def in_a_row(picture, spawns=(), **options):
    """Each run of three cells is a room, named from `a` on, with one cell between each two."""
    rooms = {chr(ord("a") + n): (x, x + 2, 0, 0) for n, x in enumerate(range(0, len(picture), 4))}
    return surveyed(plan_view(picture, **options), rooms, [(x, 0) for x in spawns])


def entered(exploration):
    return "".join(room.data["name"] for room in exploration.rooms)


def test_it_cannot_tell_which_doorway_leads_to_the_goal():
    west, east = explore(in_a_row(".G...S.....")), explore(in_a_row(".....S...G."))
    assert (west.won, east.won) == (True, True)
    assert (entered(west), entered(east)) == ("bca", "bc")


def test_it_goes_back_to_a_gate_as_soon_as_it_has_the_key():
    found = explore(in_a_row(".G.K.S...k....."))
    assert (found.won, entered(found)) == (True, "bca")
    assert [gate.needs for gate in found.opened] == ["k"]


def test_it_does_not_go_back_to_a_gate_that_it_has_not_seen():
    assert entered(explore(in_a_row(".G.K.....S...k....."))) == "cdeba"


def test_it_takes_all_that_a_room_holds_and_finds_no_secret():
    found = explore(in_a_row("Gx..aSb?.c."))
    assert sorted(each.item for each in found.taken) == ["a", "b", "x"]
    assert entered(found) == "ba"


def test_a_small_key_opens_one_gate():
    assert explore(in_a_row("kSkK...K.G.", small_keys="k")).won
    stuck = explore(in_a_row("kS.K...K.G.", small_keys="k"))
    assert (stuck.won, entered(stuck), len(stuck.opened)) == (False, "ab", 1)


def test_it_walks_a_corridor_to_its_dead_end():
    level = plan_view(".G...S......?...")
    found = explore(surveyed(level, {"a": (0, 2, 0, 0), "b": (4, 6, 0, 0), "c": (13, 15, 0, 0)}))
    assert (found.won, found.route[:, 0].max()) == (True, 11)


def test_it_walks_a_corridor_that_only_leads_back_to_a_room_that_it_knows():
    level = plan_view("G....S..... #####.###.# #####.....#")
    found = explore(surveyed(level, {"a": (0, 0, 0, 0), "b": (4, 6, 0, 0), "c": (8, 10, 0, 0)}))
    assert [7, 2] in found.route[:, ::2].tolist()
    assert found.won


def test_a_level_without_marked_rooms_is_refused():
    with pytest.raises(InputError, match="no room marker"):
        explore(Survey(*plan_view("S.G")))


def test_each_deed_has_its_allowance():
    survey = in_a_row("...?.Sk....K..G", spawns=[1, 9, 10])
    pickups = [dataclasses.replace(each, source="boss") for each in survey.quest.pickups]
    survey = Survey(survey.region, dataclasses.replace(survey.quest, pickups=tuple(pickups)))
    time = play_time(explore(survey), survey.region)
    assert time == (
        pytest.approx(9 / pace.WALK),
        3 * timing.SECONDS_TO_LOOK_OVER_A_ROOM,
        2 * timing.SECONDS_TO_FIGHT,
        timing.SECONDS_TO_OPEN_A_GATE,
        timing.SECONDS_TO_TAKE["boss"],
    )
    assert time.minutes == pytest.approx(sum(time) / 60, abs=0.05)


def test_a_ladder_takes_longer_than_level_ground():
    picture = "#.. #HG " + "#H# " * 10 + ".H# SH# ###"
    survey = surveyed(side_view(picture), {"a": (0, 0, 0, 0)})
    found = explore(survey)
    assert found.won
    assert play_time(found, survey.region).walking > 1.2 * (len(found.route) - 1) / pace.WALK


@pytest.mark.parametrize("seed", range(12))
def test_it_wins_dungeons_by_moves_that_were_open_to_it(seed):
    for world in (
        dungeon.create_world(seed, drawn_settings(seed)),
        dungeon.create_world(seed, flow=random_flow(seed)),
    ):
        survey = Survey(world.region(*world.bounds))
        found, quest = explore(survey), world.quest
        route = list(map(tuple, found.route.tolist()))
        assert (found.won, route[0], route[-1]) == (True, quest.start, quest.goal)
        assert {each.position for each in found.taken} <= set(route)
        assert not any(gate.is_secret for gate in found.opened)
        shut = [number for number, gate in enumerate(quest.gates) if gate not in found.opened]
        moves = survey.moves.with_shut(shut)
        numbers = list(map(moves.number, route))
        for start, end in itertools.pairwise(numbers):
            assert end in moves.ends[moves.firsts[start] : moves.firsts[start + 1]]
        assert np.array_equal(explore(survey).route, found.route)

import dataclasses

import pytest

from levelsmith.dungeon import Settings
from levelsmith.dungeon.flows import flow_for
from tests.dungeon.flows.typing_flows import typed
from tests.dungeon.random_flows import Dice, plain_flow

LINE = "s - a, a - b, b - c, c - d, d - g"


def floors_of(links, floors, **named):
    values = typed(links)
    for room in values["rooms"]:
        room["floor"] = named.get(room["name"])
    return [room.floor for room in flow_for(Settings(floors=floors), 0, values).rooms]


@pytest.mark.parametrize(
    ("floors", "named", "expected"),
    [
        (1, {}, [0, 0, 0, 0, 0, 0]),
        (3, {}, [0, 0, 1, 1, 2, 2]),
        (16, {}, [0, 1, 2, 3, 4, 5]),
        (1, {"g": 2}, [0, 0, 1, 1, 2, 2]),
        (2, {"s": 1, "g": 0}, [1, 1, 1, 0, 0, 0]),
        (3, dict.fromkeys("sabcdg", 0), [0, 0, 0, 0, 0, 0]),
    ],
)
def test_floors_follow_the_quest_down_unless_they_are_named(floors, named, expected):
    assert floors_of(LINE, floors, **named) == expected


def test_a_floor_ends_where_few_links_cross():
    ring = "s - a, a - b, b - c, c - d, d - s, a - c, b - d"
    assert floors_of(f"{ring}, d - e, e - f, f - g", 2) == [0, 0, 0, 0, 0, 1, 1, 1]


def test_the_count_of_floors_is_exact_and_named_floors_are_kept():
    for seed in range(150):
        flow, floors = plain_flow(Dice(seed)), 1 + seed % 16
        named = [room.floor for room in flow.rooms if room.floor is not None]
        filled = flow_for(Settings(floors=floors), 0, flow)
        wanted = max(min(floors, len(flow.rooms)), max(named, default=0) + 1)
        possible = len(set(named)) + len(flow.rooms) - len(named)
        assert len({room.floor for room in filled.rooms}) == min(wanted, possible)
        for before, after in zip(flow.rooms, filled.rooms, strict=True):
            assert before in (after, dataclasses.replace(after, floor=None))

import collections

import pytest

from levelsmith import dungeon
from levelsmith.export.voxels.sheet.interior.level import Interior


def read(world):
    return Interior(world.region(*world.bounds), world.quest, world.storeys)


@pytest.mark.parametrize("seed", range(6))
def test_the_ways_read_from_the_voxels_are_those_that_were_planned(seed):
    world = dungeon.create_world(seed, {"rooms": 40, "floors": 3, "drops": 1})
    (*ways, way_in), planned = read(world).ways, world.plan.passages
    assert (way_in.leads_outdoors, len(way_in.ends), way_in.shafts) == (True, 1, [])
    kinds = collections.Counter(shaft.kind for way in ways for shaft in way.shafts)
    assert (kinds["ladder"], kinds["drop"]) == (len(planned.ladders), len(planned.drops))
    assert sum(len(way.flights) for way in ways) == len(planned.flights)
    assert all(len(way.ends) == 2 for way in ways)
    one_way = [way for way in ways if sum(end.is_way_in for end in way.ends) == 1]
    assert len(one_way) == sum(link.one_way for link in world.flow.links)
    assert len({way.letter for way in ways}) == len(ways)


def test_the_bottom_of_a_chasm_belongs_to_the_floor_of_its_room():
    level = read(dungeon.create_world(1, {"rooms": 80, "floors": 2}))
    upper = level.stack.storeys[1]
    deep = [room for room in level.rooms[upper] if room.lo[1] < upper.bottom]
    assert deep
    assert {level.stack.storey_of(tuple(room.lo)) for room in deep} == {upper}

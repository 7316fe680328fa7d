"""Reads a dungeon's links back from its voxels, markers and quest. It never sees a layout.

With the boxes of the rooms taken out, each hollow that is left must be one link.
"""

import collections
import itertools

import numpy as np
from scipy import ndimage, sparse
from scipy.sparse import csgraph

from levelsmith import quest
from levelsmith.voxel import Box

_SIDES = [(0, 0, 1), (0, 0, -1), (0, 1, 0), (0, -1, 0), (1, 0, 0), (-1, 0, 0)]


def as_told(ends, one_way, locks, secrets):
    """A link in a form that compares. `locks` are (needs, count, consumes)."""
    return tuple(ends if one_way else sorted(ends)), one_way, tuple(locks), secrets


def links_of(flow):
    return collections.Counter(
        as_told(
            (link.from_, link.to),
            link.one_way,
            [(link.needs, link.count, link.consumes)] if link.needs else [],
            int(link.secret),
        )
        for link in flow.links
    )


def links_in(survey: quest.Survey):
    region = survey.region
    rooms = [marker for marker in region.markers if marker.kind == "room"]
    is_open = (
        region.palette.table(lambda each: each.kind != "solid" or each.host)[region.voxels] > 0
    )
    room_at = np.zeros(is_open.shape, np.int16)
    for number, room in enumerate(rooms, 1):
        within = room_at[Box(tuple(room.lo), tuple(room.hi)).slices(region.origin)]
        assert not within.any(), f"the box of {room.name} overlaps another"
        within[:] = number
    hollows, _ = ndimage.label(is_open & (room_at == 0))
    is_sky = hollows == hollows[-1, 0, 0]
    hollows[is_sky] = 0
    _assert_one_way_in(survey, is_sky, room_at * is_open, rooms)
    cells = np.nonzero(hollows)
    touched = collections.defaultdict(set)
    for side in _SIDES:
        beside = tuple(axis + step for axis, step in zip(cells, side, strict=True))
        for pair in np.unique(hollows[cells] * 2**16 + room_at[beside] * is_open[beside]).tolist():
            touched[pair >> 16] |= {pair & 0xFFFF} - {0}
    gates = collections.defaultdict(list)
    for gate in survey.quest.gates:
        [hollow] = np.unique(hollows[gate.box.slices(region.origin)]).tolist()
        gates[hollow].append(gate)
    assert 0 not in gates, "a gate stands in no link"
    walked = _walks_through(survey, hollows, room_at)
    found = collections.Counter()
    for hollow, numbers in touched.items():
        names = sorted(rooms[number - 1].name for number in numbers)
        assert len(numbers) == 2, f"a hollow joins {names}"
        ways = [pair for pair in itertools.permutations(numbers) if walked(hollow, *pair)]
        assert ways, f"the hollow between {names} cannot be walked"
        locks = [(each.needs, each.count, each.consumes) for each in gates[hollow] if each.needs]
        ends = [rooms[number - 1].name for number in ways[0]]
        found[as_told(ends, len(ways) == 1, locks, len(gates[hollow]) - len(locks))] += 1
    return found


def _assert_one_way_in(survey, is_sky, room_at, rooms):
    """The sky reaches the start room by one doorway and no other room, or else none at all."""
    doorsteps = [marker.position for marker in survey.places if marker.kind == "way_in"]
    beside_the_sky = np.zeros_like(is_sky)
    for side in _SIDES:
        beside_the_sky |= np.roll(is_sky, side, (0, 1, 2))
    entered = beside_the_sky & (room_at > 0)
    names = [rooms[number - 1].name for number in np.unique(room_at[entered]).tolist()]
    start = rooms[room_at[survey.region.index(survey.quest.start)] - 1].name
    assert names == [start] * len(doorsteps), f"the sky reaches {names}"
    assert entered.sum() == 9 * len(doorsteps), "the way in is not one doorway"
    for doorstep in doorsteps:
        assert is_sky[survey.region.index(doorstep)]
        assert survey.zone_at(doorstep) == survey.zone_at(survey.quest.start)


def _walks_through(survey, hollows, room_at):
    """Whether the walker gets from one room to another by one hollow alone."""
    moves = survey.moves
    starts = np.repeat(np.arange(len(moves.indices)), np.diff(moves.firsts))
    ends = moves.ends[: len(starts)]
    hollow, room = hollows.ravel()[moves.indices], room_at.ravel()[moves.indices]
    inside = (hollow[starts] == hollow[ends]) & (hollow[starts] > 0)
    graph = sparse.coo_array(
        (np.ones(inside.sum()), (starts[inside], ends[inside])), [len(room)] * 2
    )
    _, zones = csgraph.connected_components(graph, connection="strong")
    onward, entries, exits = (collections.defaultdict(set) for _ in range(3))
    crossing = (zones[starts] != zones[ends]) & ((hollow[starts] > 0) | (hollow[ends] > 0))
    for start, end in zip(starts[crossing].tolist(), ends[crossing].tolist(), strict=True):
        if room[start]:
            entries[hollow[end], room[start]].add(zones[end])
        elif room[end]:
            exits[hollow[start], room[end]].add(zones[start])
        else:
            onward[zones[start]].add(zones[end])

    def walked(number, first, last):
        reached = list(entries[number, first])
        for zone in reached:
            reached += onward[zone] - set(reached)
        return bool(exits[number, last].intersection(reached))

    return walked


def assert_built_as_drawn(world):
    """The dungeon passes its proof, and its voxels hold exactly the links of its flow."""
    survey = quest.Survey(world.whole())
    verdict = quest.proof.verdict_on(survey)
    assert verdict, str(verdict)
    found, drawn = links_in(survey), links_of(world.flow)
    assert found == drawn, f"seed {world.seed}: not drawn {found - drawn}; missing {drawn - found}"
    rooms = {marker.name: marker.floor for marker in survey.places if marker.kind == "room"}
    assert rooms == {room.name: room.floor for room in world.flow.rooms}

"""Floors for the rooms of a typed flow that name none.

The rooms are put in the order of the quest, with each branch kept together, and that line is cut
into floors where the fewest links cross.
"""

import collections
import dataclasses
import itertools

from levelsmith.dungeon.flows.definition import Flow
from levelsmith.dungeon.flows.progress import arrivals

# To move a cut a whole floor's rooms from its even place is as bad as this many links across it.
_COST_OF_UNEVENNESS = 8
# A one-way link that leads up needs both a stair and a drop, so it counts as this many links.
_COST_OF_A_DROP_UPWARDS = 3


def with_floors(flow: Flow, floors: int) -> Flow:
    """The flow with a floor for each room. It has `floors` of them, or as many as it names."""
    named = {n: room.floor for n, room in enumerate(flow.rooms) if room.floor is not None}
    if len(named) == len(flow.rooms):
        return flow
    floors = max(min(floors, len(flow.rooms)), max(named.values(), default=0) + 1)
    order = _quest_order(flow)
    if len(set(named.values())) == floors:
        floor_of = _nearest_floors(flow, named)
    else:
        floor_of = _cut_into_floors(flow, order, min(floors, len(order))) | named
        _fill_empty_floors(floor_of, [room for room in order if room not in named], floors)
    rooms = (dataclasses.replace(room, floor=floor_of[n]) for n, room in enumerate(flow.rooms))
    return dataclasses.replace(flow, rooms=tuple(rooms))


def _quest_order(flow: Flow) -> list[int]:
    """Each room comes before those behind it. Of several branches, the goal's comes last."""
    start, *others = arrivals(flow)
    last_step = {each.room: each.step for each in (start, *others)}
    last_step[flow.numbers[flow.goal]] = others[-1].step + 1
    branches = collections.defaultdict(list)
    for _, room, came_from in reversed(others):
        last_step[came_from] = max(last_step[came_from], last_step[room])
        branches[came_from].append(room)
    order, waiting = [], [start.room]
    while waiting:
        order.append(waiting.pop())
        waiting += sorted(branches[order[-1]], key=last_step.__getitem__, reverse=True)
    return order


def _cut_into_floors(flow: Flow, order: list[int], floors: int) -> dict[int, int]:
    place_of = {room: place for place, room in enumerate(order)}
    changes = [0] * (len(order) + 1)
    for link, (from_, to) in zip(flow.links, flow.ends, strict=True):
        first, last = sorted((place_of[from_], place_of[to]))
        cost = _COST_OF_A_DROP_UPWARDS if link.one_way and place_of[to] == first else 1
        changes[first + 1] += cost
        changes[last + 1] -= cost
    cost_before = list(itertools.accumulate(changes))
    cuts = [0]
    for floors_below in reversed(range(1, floors)):
        share = (len(order) - cuts[-1]) / (floors_below + 1)
        costs = {
            place: cost_before[place] + _COST_OF_UNEVENNESS * ((place - cuts[-1]) / share - 1) ** 2
            for place in range(cuts[-1] + 1, len(order) - floors_below + 1)
        }
        cuts.append(min(costs, key=costs.__getitem__))
    spans = itertools.pairwise([*cuts, len(order)])
    return {room: floor for floor, (first, end) in enumerate(spans) for room in order[first:end]}


def _nearest_floors(flow: Flow, named: dict[int, int]) -> dict[int, int]:
    """Each room joins the floor of the nearest room that names one."""
    neighbours = collections.defaultdict(list)
    for from_, to in flow.ends:
        neighbours[from_].append(to)
        neighbours[to].append(from_)
    floor_of, queue = dict(named), sorted(named, key=named.__getitem__)
    for room in queue:
        for neighbour in neighbours[room]:
            if neighbour not in floor_of:
                floor_of[neighbour] = floor_of[room]
                queue.append(neighbour)
    return floor_of


def _fill_empty_floors(floor_of: dict[int, int], movable: list[int], floors: int) -> None:
    """Named floors can empty one that the cuts had filled. It takes the nearest room to spare."""
    counts = collections.Counter(floor_of.values())
    for floor in range(floors):
        spare = [room for room in movable if counts[floor_of[room]] > 1]
        if spare and not counts[floor]:
            _, room = min((abs(floor_of[room] - floor), room) for room in spare)
            counts[floor_of[room]] -= 1
            floor_of[room], counts[floor] = floor, 1

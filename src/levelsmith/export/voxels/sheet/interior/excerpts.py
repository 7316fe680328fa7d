"""The part of a floor that a cutaway shows: whole rooms, and only whole corridors."""

import collections
import heapq
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from levelsmith.export.voxels.sheet.ground import Mask
from levelsmith.export.voxels.sheet.interior.level import Interior, box_of
from levelsmith.export.voxels.sheet.interior.plans import Plan, columns_of
from levelsmith.voxel.box import Cell

# A floor with more rooms than this would make each of them too small.
MOST_ROOMS = 24
# A floor that marks no rooms is shown only so far around its middle.
_REACH_WITHOUT_ROOMS = 60


class Excerpt(NamedTuple):
    columns: Mask
    rooms: int


def excerpt_of(level: Interior, plan: Plan) -> Excerpt:
    region, steps, rooms = level.region, level.steps, level.rooms[plan.storey]
    is_open = plan.is_open.copy()
    for gate in level.stack.those_on(plan.storey, level.quest.gates, lambda gate: gate.lo):
        is_open[gate.box.slices(region.origin)[1:]] |= gate.lo[1] == plan.storey.slab + 1
    if not rooms:
        return Excerpt(_around_the_middle(is_open), 0)
    room_at = np.full(is_open.shape, -1)
    for number, room in enumerate(rooms):
        room_at[box_of(room).slices(region.origin)[1:]] = number
    columns = columns_of(region, steps.cells)
    in_plan = is_open[columns] & (abs(plan.feet[columns] - steps.cells[:, 1]) <= 1)
    room_of = np.where(in_plan, room_at[columns], -1)
    corridor_of, _ = steps.groups(in_plan & (room_of < 0))
    doors = np.column_stack([corridor_of[steps.starts], room_of[steps.ends]])
    joined = collections.defaultdict(set)
    for corridor, number in doors[(doors >= 0).all(axis=1)].tolist():
        joined[corridor].add(number)
    chosen = set(range(len(rooms)))
    if len(rooms) > MOST_ROOMS:
        chosen = _neighbourhood([room.position for room in rooms], list(joined.values()))
    corridors = [corridor for corridor, ends in joined.items() if ends <= chosen]
    is_shown = np.isin(room_at, list(chosen))
    is_shown[columns_of(region, steps.cells[np.isin(corridor_of, corridors)])] = True
    return Excerpt(is_shown & is_open, len(chosen))


def _neighbourhood(places: Sequence[Cell], corridors: Sequence[set[int]]) -> set[int]:
    """Rooms that corridors join, and of several such clusters the largest and then the tightest."""
    neighbours: dict[int, set[int]] = collections.defaultdict(set)
    for ends in corridors:
        for room in ends:
            neighbours[room] |= ends

    def cluster(first: int) -> tuple[int, float, set[int]]:
        chosen: set[int] = set()
        queue, spread = [(0.0, first)], 0.0
        while queue and len(chosen) < MOST_ROOMS:
            distance, room = heapq.heappop(queue)
            if room not in chosen:
                chosen.add(room)
                spread = max(spread, distance)
                for other in neighbours[room] - chosen:
                    heapq.heappush(queue, (math.dist(places[first], places[other]), other))
        return -len(chosen), spread, chosen

    return min(map(cluster, range(len(places))), key=lambda found: found[:2])[2]


def _around_the_middle(is_open: Mask) -> Mask:
    columns, near = np.argwhere(is_open), np.zeros_like(is_open)
    if len(columns):
        away = np.linalg.norm(columns - columns.mean(axis=0), axis=1)
        near[*columns[away <= away.min() + _REACH_WITHOUT_ROOMS].T] = True
    return near

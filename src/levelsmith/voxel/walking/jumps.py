"""Where a sprinter gets from one zone to another by ways that the walker cannot take.

The sprinter does all that the walker does, takes any fall, and runs over crumbling covers. It also
leaps. A leap may bend round corners and pass under low ceilings, so it errs on the able side.

A leap has a reach, which each cell of flight uses up and each cell of fall adds to. It clears a gap
of four cells on the level, or of three to a ledge one cell higher, as a Minecraft player can.
A fence is half a cell too high for it, so it gets onto one only from higher ground.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import inlined, jitable, lean_kernel
from levelsmith.voxel.walking.cell_table import (
    NONE,
    CellTable,
    Indices,
    Numbers,
    empty_table,
    look_up,
    store,
)
from levelsmith.voxel.walking.moves import Moves
from levelsmith.voxel.walking.space import (
    CARRYING,
    CRUMBLING,
    SOLID,
    TALL,
    Space,
    filling_at,
    fits,
    neighbours,
    stands,
)
from levelsmith.voxel.walking.zones import Zones

# What a cell of flight costs. The first costs the lesser, since one takes off from a cell's edge.
_STRAIGHT, _DIAGONAL = 2, 3
_LEVEL_REACH, _RAISED_REACH, _GREATEST_REACH = 11, 9, 13
# In place of a reach: the sprinter has a footing here, and can take off afresh.
_FOOTING = 15
_REACHES = _FOOTING + 1
_LEAST_ROOM = 4096
# The entries of `_Search.counts`.
_QUEUED, _JUMPS, _IS_FULL = range(3)


class _Search(NamedTuple):
    """The search from one zone after another."""

    numbers: CellTable
    zone_of: Numbers
    height: int
    rise: int
    lifted: int
    """What is added to a cell, in `best` and `queue`, while a leap is at its full height.

    Such a leap clears no fence, so it must not hide one that does. With no fences this is 0.
    """
    best: CellTable
    """For each cell off the walker's ground: the latest zone to come there, and its best reach."""
    queue: Indices
    """A row of cell and reach for each cell that is yet to be gone on from."""
    joined_from: Numbers
    """For each zone, the latest zone from which a way into it was listed."""
    jumps: Numbers
    counts: NDArray[np.int64]


def find_jumps(space: Space, moves: Moves, zones: Zones, height: int, rise: int) -> Numbers:
    """One way for each pair of zones that the sprinter joins, as the numbers of its two ends.

    The sprinter is `height` cells tall, and a leap lifts it by `rise`.
    """
    room = max(len(moves.indices), _LEAST_ROOM)
    lifted = len(space.voxels) if rise and TALL in space.shut_fillings else 0
    while True:
        search = _Search(
            moves.numbers,
            zones.of_cell,
            height,
            rise,
            lifted,
            best=empty_table(len(space.voxels) + lifted, runs=room),
            queue=np.empty((room, 2), np.int64),
            joined_from=np.full(zones.total, NONE, np.int32),
            jumps=np.empty((room, 2), np.int32),
            counts=np.zeros(3, np.int64),
        )
        _search_zones(space, search, moves.indices, moves.firsts, moves.ends, zones.cells)
        if not search.counts[_IS_FULL]:
            return search.jumps[: search.counts[_JUMPS]]
        room *= 4


@lean_kernel
def _search_zones(
    space: Space, search: _Search, indices: Indices, firsts: Numbers, ends: Numbers, cells: Numbers
) -> None:
    for origin in cells:
        level_moves = 0
        for move in range(firsts[origin], firsts[origin + 1]):
            level_moves += abs(indices[ends[move]] - indices[origin]) in (1, space.width)
        # A leap from amid level ground gets no farther than one from its edge.
        if level_moves == 4 and filling_at(space, indices[origin]) != CARRYING:
            continue
        _take_off(space, search, int(indices[origin]), origin)
        while search.counts[_QUEUED] and not search.counts[_IS_FULL]:
            search.counts[_QUEUED] -= 1
            row = search.queue[search.counts[_QUEUED]]
            cell, reach = int(row[0]), int(row[1])
            lifted = search.lifted if cell >= search.lifted else 0
            cell -= lifted
            if reach == _FOOTING:
                _take_off(space, search, cell, origin)
            else:
                _fly_on(space, search, cell, reach, _DIAGONAL, origin, lifted)
            below = cell - space.layer
            if not stands(space, cell) and fits(space, below, 1):
                _arrive(space, search, below, min(reach + 1, _GREATEST_REACH), origin, 0)


@jitable
def _take_off(space: Space, search: _Search, feet: int, origin: int) -> None:
    if filling_at(space, feet) == CARRYING:
        for cell in (feet - space.layer, feet + space.layer):
            if fits(space, cell, search.height):
                _arrive(space, search, cell, 0, origin, 0)
    for rise in range(search.rise + 1):
        cell = feet + rise * space.layer
        if not fits(space, cell, search.height):
            return
        lifted = search.lifted if rise == search.rise else 0
        if lifted and _is_over_fence(space, feet):
            lifted = 0
        reach = _RAISED_REACH if rise else _LEVEL_REACH
        _fly_on(space, search, cell, reach, _STRAIGHT, origin, lifted)


@jitable
def _fly_on(
    space: Space,
    search: _Search,
    feet: int,
    reach: int,
    diagonal_cost: int,
    origin: int,
    lifted: int,
) -> None:
    """Go on to the eight cells around. A corner is passed by way of a cell beside it."""
    if reach < _STRAIGHT:
        return
    offsets = neighbours(space, feet)
    for direction in range(4):
        side = feet + offsets[direction]
        if side == feet or not _clears(space, search, side, lifted):
            continue
        is_in_flight = _arrive(space, search, side, reach - _STRAIGHT, origin, lifted)
        if is_in_flight and reach >= diagonal_cost:
            for across in offsets[2:] if direction < 2 else offsets[:2]:
                if across and _clears(space, search, side + across, lifted):
                    _arrive(space, search, side + across, reach - diagonal_cost, origin, lifted)


@inlined
def _clears(space: Space, search: _Search, feet: int, lifted: int) -> bool:
    return fits(space, feet, search.height) and not (lifted and _is_over_fence(space, feet))


@jitable
def _is_over_fence(space: Space, feet: int) -> bool:
    return filling_at(space, feet - space.layer) == TALL and filling_at(space, feet) != CARRYING


@inlined
def _arrive(space: Space, search: _Search, feet: int, reach: int, origin: int, lifted: int) -> bool:
    """Come to a cell in which the sprinter fits. Returns whether it is still in flight."""
    below = feet - space.layer
    # Just over the ground, a leap that is partly spent does no better than a fresh one from there.
    if reach < _RAISED_REACH and filling_at(space, feet) != CARRYING and fits(space, below, 1):
        feet = below if stands(space, below) else feet
    zone = search.zone_of[origin]
    number = look_up(search.numbers, feet)
    if number != NONE:
        _join(search, origin, number)
        return False
    ground = filling_at(space, feet - space.layer)
    if ground == CRUMBLING or TALL <= ground <= SOLID or filling_at(space, feet) == CARRYING:
        reach, lifted = _FOOTING, 0
    # Zones are searched in rising order, so what an earlier one left here never stands in the way.
    mark, key = zone * _REACHES + reach, feet + lifted
    if mark > look_up(search.best, key):
        if search.counts[_QUEUED] == len(search.queue) or not store(search.best, key, mark):
            search.counts[_IS_FULL] = 1
        else:
            row = search.queue[search.counts[_QUEUED]]
            row[0], row[1] = key, reach
            search.counts[_QUEUED] += 1
    return reach != _FOOTING


@inlined
def _join(search: _Search, origin: int, landing: int) -> None:
    zone, other = search.zone_of[origin], search.zone_of[landing]
    if other == zone or search.joined_from[other] == zone:
        return
    if search.counts[_JUMPS] == len(search.jumps):
        search.counts[_IS_FULL] = 1
        return
    search.joined_from[other] = zone
    row = search.jumps[search.counts[_JUMPS]]
    row[0], row[1] = origin, landing
    search.counts[_JUMPS] += 1

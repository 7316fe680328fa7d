"""The walker: everywhere that a body one cell wide can go, as a graph of moves.

It fits where its whole height is open, water or ladder. It stands on solid ground, in water or on a
ladder. It moves to one of four neighbours, or up onto it given headroom, and then falls until it
stands. In water and on ladders it also moves up and down. It neither digs nor jumps gaps, and it
never enters lava. Crumbling covers count as fallen. It never gets onto a fence or the like.
"""

import functools
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError
from levelsmith.core.kernels import inlined, jitable, lean_kernel
from levelsmith.voxel.box import Box, Cell
from levelsmith.voxel.region import Region
from levelsmith.voxel.walking.cell_table import (
    NONE,
    CellTable,
    Indices,
    Numbers,
    empty_table,
    look_up,
    store,
)
from levelsmith.voxel.walking.moves import Moves, cells_at
from levelsmith.voxel.walking.space import (
    CARRYING,
    OPEN_GATE,
    Space,
    filling_at,
    fits,
    gate_at,
    neighbours,
    space_of,
    stands,
    worst_in,
)

# One to each side, one down and one up.
_MOST_MOVES_FROM_A_CELL = 6
# Most worlds have fewer cells to stand in than one in this many. Others get more room as they go.
_USUAL_VOXELS_PER_CELL = 24
_LEAST_ROOM = 4096
_FULL = -1


class _Body(NamedTuple):
    height: int
    step: int
    fall: int


class _Found(NamedTuple):
    """What the kernel fills: the arrays of a `Moves`, and the entries of `Walk.atop_gates`."""

    indices: Indices
    numbers: CellTable
    firsts: Numbers
    ends: Numbers
    through_gates: Numbers
    atop_gates: Numbers
    is_in_a_gate: NDArray[np.bool_]
    """By a cell's number, whether a body that stands there may touch an open gate."""


class Walk:
    """Everywhere that the walker gets to from `start`."""

    def __init__(
        self,
        region: Region,
        start: Cell,
        opened: Collection[str] = (),
        *,
        gates: Sequence[Box] = (),
        height: int = 2,
        step: int = 1,
        fall: int | None = None,
    ) -> None:
        """What is solid in the boxes of `gates` counts as gone, as do the materials `opened`.

        The walker is `height` cells tall, steps up `step` cells, and takes no fall of more than
        `fall` cells unless it ends in water or on a ladder.
        """
        if not 0 <= step <= height or height < 1:
            raise InputError(f"a body {height} tall cannot step up {step}")
        self.space = space_of(region, gates, opened)
        body = _Body(height, step, region.box.shape[0] if fall is None else fall)
        first = int(np.ravel_multi_index(region.index(start), region.voxels.shape))
        room = max(region.voxels.size // _USUAL_VOXELS_PER_CELL, _LEAST_ROOM)
        while True:
            found = _empty_found(region.voxels.size, room, len(gates))
            has_footing = _enter_first(self.space, body, first, found)
            count, through = _spread(self.space, body, found) if has_footing else (0, 0)
            if count != _FULL:
                break
            room *= 4
        self._moves = Moves(
            region.box,
            found.indices[:count],
            found.numbers,
            found.firsts[: count + 1],
            found.ends[: found.firsts[count]],
            found.through_gates[:through],
        )
        self.atop_gates: dict[int, Cell] = {
            gate: self._moves.cell_at(index)
            for gate, index in enumerate(found.atop_gates.tolist())
            if index != NONE
        }
        """By the number of a gate that fills no doorway, a cell where one could stand on it."""

    def reaches(self, cell: Cell) -> bool:
        """Whether the walker gets to stand in the cell."""
        return self._moves.number(cell) is not None

    def returns_from(self, cell: Cell) -> bool:
        """Whether the walker gets to stand in the cell, and from there back to the start."""
        number = self._moves.number(cell)
        return number is not None and bool(self._returning[number])

    def cells(self, returning: bool | None = None) -> NDArray[np.int64]:
        """Each (x, y, z) where it stands, nearest first; or those with or without a way back."""
        indices = self._moves.indices
        if returning is not None:
            indices = indices[self._returning == returning]
        return cells_at(self._moves.box, indices)

    def moves(self) -> Moves:
        """Every move that it can make from one cell where it stands to another, as a graph."""
        return self._moves

    @functools.cached_property
    def _returning(self) -> NDArray[np.bool_]:
        zone_of = self._moves.zones().of_cell
        return np.asarray(zone_of == zone_of[:1], np.bool_)


def _empty_found(volume: int, room: int, gates: int) -> _Found:
    return _Found(
        indices=np.empty(room, np.int64),
        numbers=empty_table(volume, runs=room // 2),
        firsts=np.zeros(room + 1, np.int32),
        ends=np.empty(_MOST_MOVES_FROM_A_CELL * room, np.int32),
        through_gates=np.empty((room, 3), np.int32),
        atop_gates=np.full(gates, NONE, np.int32),
        is_in_a_gate=np.ones(room, np.bool_),
    )


def _enter_first(space: Space, body: _Body, start: int, found: _Found) -> bool:
    """Give the number 0 to the cell where a body lands from `start`, if there is one."""
    cell = _landing(space, body, start, found) if fits(space, start, body.height) else NONE
    found.indices[0] = cell
    return cell != NONE and store(found.numbers, cell, 0)


@lean_kernel
def _spread(space: Space, body: _Body, found: _Found) -> tuple[int, int]:
    """Number the cells from the first on, nearest first, and list the moves from each in turn.

    Returns the count of cells and the count of rows of `through_gates`, or `_FULL` for the first.
    """
    count, moves, through, number = 1, 0, 0, 0
    # A move adds one cell at most, and passes no more gates than twice the body's height.
    most_added = 2 * body.height * _MOST_MOVES_FROM_A_CELL
    while number < count:
        if max(count, through) + most_added > len(found.indices):
            return _FULL, 0
        cell = int(found.indices[number])
        upright = space.layer if filling_at(space, cell) == CARRYING else 0
        east, west, south, north = neighbours(space, cell)
        for direction, offset in enumerate((east, west, south, north, -upright, upright)):
            if offset == 0:
                continue
            # Most moves are plain steps to a cell that was found before, and need no second look.
            end = look_up(found.numbers, cell + offset) if direction < 4 else NONE
            if end != NONE and not found.is_in_a_gate[end]:
                found.ends[moves] = end
                moves += 1
                continue
            most_rise = body.step if direction < 4 else 0
            rise, worst = _way_into(space, body.height, cell, offset, most_rise)
            if rise == NONE:
                continue
            entry = cell + offset + rise * space.layer
            if worst == OPEN_GATE:
                _look_for_gate_tops(space, body.height, cell + offset, most_rise, found)
            landing = _landing(space, body, entry, found)
            if landing in (NONE, cell):
                continue
            end = look_up(found.numbers, landing)
            if end == NONE:
                if not store(found.numbers, landing, count):
                    return _FULL, 0
                found.indices[count], end = landing, count
                found.is_in_a_gate[count] = worst_in(space, landing, body.height) == OPEN_GATE
                count += 1
            if worst == OPEN_GATE:
                through = _note_gates(space, body.height, number, moves, entry, through, found)
            found.ends[moves] = end
            moves += 1
        number += 1
        found.firsts[number] = moves
    return count, through


@inlined
def _way_into(space: Space, height: int, cell: int, offset: int, most_rise: int) -> tuple[int, int]:
    """How far a body must rise to enter the column at `offset`, and the worst that it meets."""
    overhead = 0
    for rise in range(most_rise + 1):
        if rise:
            overhead = max(overhead, filling_at(space, cell + (height + rise - 1) * space.layer))
        worst = max(overhead, worst_in(space, cell + offset + rise * space.layer, height))
        if worst <= OPEN_GATE:
            return rise, worst
    return NONE, NONE


@inlined
def _landing(space: Space, body: _Body, feet: int, found: _Found) -> int:
    """Where a body that fits at `feet` comes to stand, or `NONE` if the fall would harm it."""
    fallen = 0
    while not stands(space, feet):
        below = filling_at(space, feet - space.layer)
        if below > OPEN_GATE:
            return NONE
        if below == OPEN_GATE:
            _note_if_atop_gate(space, feet, found)
        feet, fallen = feet - space.layer, fallen + 1
    return feet if fallen <= body.fall or filling_at(space, feet) == CARRYING else NONE


@jitable
def _look_for_gate_tops(
    space: Space, height: int, feet: int, most_rise: int, found: _Found
) -> None:
    """A body that is stopped by a shut gate at `feet` might step up onto it."""
    for rise in range(1, most_rise + 1):
        if fits(space, feet + rise * space.layer, height):
            _note_if_atop_gate(space, feet + rise * space.layer, found)


@jitable
def _note_if_atop_gate(space: Space, feet: int, found: _Found) -> None:
    gate = gate_at(space, feet - space.layer)
    if gate != NONE and gate != gate_at(space, feet):
        found.atop_gates[gate] = feet


@jitable
def _note_gates(
    space: Space, height: int, start: int, move: int, entry: int, count: int, found: _Found
) -> int:
    """Add a row for each gate that a move passes and that the body was not already in."""
    cell, first_row = int(found.indices[start]), count
    rise = max(entry // space.layer - cell // space.layer, 0)
    for part in range(height + rise):
        # First the body's cells where it enters, then those over its head where it rose.
        gate = gate_at(space, (entry if part < height else cell) + part * space.layer)
        is_new = gate != NONE
        for own in range(height):
            is_new &= gate != gate_at(space, cell + own * space.layer)
        for row in range(first_row, count):
            is_new &= gate != found.through_gates[row, 2]
        if is_new:
            row_of = found.through_gates[count]
            row_of[0], row_of[1], row_of[2] = start, move, gate
            count += 1
    return count

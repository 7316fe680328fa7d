"""The walker: where a body one cell wide and two tall can go, and from where it can come back.

It fits where feet and head are open or water, and stands on solid ground or in water. It moves to
one of four neighbours, or one cell up onto it given headroom, and then falls until it stands. In
water it also moves up and down. It neither digs nor jumps gaps, and never enters lava.
"""

import functools
from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import jitable, lean_kernel
from levelsmith.voxel.box import Cell
from levelsmith.voxel.materials import Material
from levelsmith.voxel.paths import UNREACHED, Moves, Numbers, cells_at
from levelsmith.voxel.region import Region

_OPEN, _WATER, _SOLID, _LAVA = range(4)
_CLASS_OF_KIND = {"air": _OPEN, "passable": _OPEN, "water": _WATER, "solid": _SOLID, "lava": _LAVA}

# A cell's flags have a bit for each move that led into it, so moves can be followed backwards:
# four on the level, four a step up, one down and one up.
_STEP_UP, _DOWN, _UP, _MOVES = 4, 8, 9, 10
_START, _STANDS, _RETURNS = 1 << 10, 1 << 11, 1 << 12
# Each side is entered on the level or a step up, never both.
_MOST_MOVES_FROM_A_CELL = 6


class Walk:
    """Everywhere that the walker gets to from `start`. Crumbling covers count as fallen."""

    def __init__(self, region: Region, start: Cell, opened: Collection[str] = ()) -> None:
        """`opened` names solid materials, such as a door, that count as gone."""

        def class_of(material: Material) -> int:
            gone = material.crumbles or material.name in opened
            return _OPEN if gone else _CLASS_OF_KIND[material.kind]

        self._region = region
        voxels = np.ascontiguousarray(region.voxels, np.uint8)
        _, depth, width = voxels.shape
        layer = depth * width
        sideways = [1, -1, width, -width]
        moves = np.array([*sideways, *(step + layer for step in sideways), -layer, layer])
        self._flags = np.zeros(voxels.shape, np.uint16)
        queue = np.empty(voxels.size, np.int32)
        queue[0] = np.ravel_multi_index(region.index(start), voxels.shape)
        flags = self._flags.ravel()
        classes = region.palette.table(class_of)
        count = _spread(voxels.ravel(), classes, flags, queue, moves, width)
        self._moves, self._visited = moves, queue[:count].copy()

    def reaches(self, cell: Cell) -> bool:
        """Whether the walker gets to stand in the cell."""
        return self._has(self._flags, cell, _STANDS)

    def returns_from(self, cell: Cell) -> bool:
        """Whether the walker gets to stand in the cell, and from there back to the start."""
        return self._has(self._flags_with_returns, cell, _STANDS | _RETURNS)

    def cells(self, returning: bool | None = None) -> NDArray[np.int64]:
        """Each (x, y, z) where it stands, nearest first; or those with or without a way back."""
        chosen = self._standing
        if returning is not None:
            chosen = chosen[(self._flags_with_returns.take(chosen) & _RETURNS != 0) == returning]
        return cells_at(self._region.box, chosen)

    def moves(self) -> Moves:
        """Every move that it can make from one cell where it stands to another, as a graph."""
        standing = np.sort(self._standing)
        firsts = np.zeros(len(standing) + 1, np.int32)
        ends = np.empty(_MOST_MOVES_FROM_A_CELL * len(standing), np.int32)
        cursors = np.zeros(_MOVES, np.int64)
        _list_moves(self._flags.ravel(), standing, self._moves, cursors, firsts, ends)
        return Moves(self._region.box, standing, firsts, ends[: firsts[-1]])

    @functools.cached_property
    def _standing(self) -> Numbers:
        return self._visited.compress(self._flags.take(self._visited) & _STANDS)

    @functools.cached_property
    def _flags_with_returns(self) -> NDArray[np.uint16]:
        if len(self._visited):
            _spread_back(self._flags.ravel(), self._visited.copy(), self._moves)
        return self._flags

    def _has(self, flags: NDArray[np.uint16], cell: Cell, wanted: int) -> bool:
        inside = self._region.box.holds(cell)
        return inside and int(flags[self._region.index(cell)]) & wanted == wanted


@jitable
def _class_at(voxels: NDArray[np.uint8], classes: NDArray[np.uint8], cell: int) -> int:
    """Above the region is sky, and below it nothing that a body survives."""
    if cell < 0:
        return _LAVA
    return int(classes[voxels[cell]]) if cell < len(voxels) else _OPEN


@jitable
def _fits(voxels: NDArray[np.uint8], classes: NDArray[np.uint8], cell: int, layer: int) -> bool:
    feet, head = _class_at(voxels, classes, cell), _class_at(voxels, classes, cell + layer)
    return cell < len(voxels) and feet <= _WATER and head <= _WATER


@lean_kernel
def _spread(
    voxels: NDArray[np.uint8],
    classes: NDArray[np.uint8],
    flags: NDArray[np.uint16],
    queue: NDArray[np.int32],
    moves: NDArray[np.int64],
    width: int,
) -> int:
    """Flag every cell that is entered from `queue[0]` on, falling or standing. Returns how many."""
    layer = moves[_UP]
    count = int(_fits(voxels, classes, int(queue[0]), layer))
    flags[queue[0]] = _START
    done = 0
    while done < count:
        cell = int(queue[done])
        done += 1
        swims = _class_at(voxels, classes, cell) == _WATER
        stands = swims or _class_at(voxels, classes, cell - layer) == _SOLID
        allowed = 0 if stands and not swims else 1 << _DOWN
        if stands:
            flags[cell] |= _STANDS
            within = cell % layer
            x = within % width
            # Bits for east, west, south and north, wherever the region goes on.
            sides = (
                (x < width - 1) + 2 * (x > 0) + 4 * (within < layer - width) + 8 * (within >= width)
            )
            allowed |= sides | (swims << _UP)
            if _class_at(voxels, classes, cell + 2 * layer) <= _WATER:
                allowed |= sides << _STEP_UP
        for move in range(_MOVES):
            target = cell + moves[move]
            if allowed >> move & 1 and _fits(voxels, classes, target, layer):
                if move < _STEP_UP:
                    allowed &= ~(1 << (move + _STEP_UP))
                if not flags[target]:
                    queue[count] = target
                    count += 1
                flags[target] |= 1 << move
    return count


@lean_kernel
def _spread_back(
    flags: NDArray[np.uint16], queue: NDArray[np.int32], moves: NDArray[np.int64]
) -> None:
    """Flag every cell from which the flagged moves lead to `queue[0]`."""
    flags[queue[0]] |= _RETURNS
    done, count = 0, 1
    while done < count:
        cell = int(queue[done])
        done += 1
        for move in range(_MOVES):
            source = cell - moves[move]
            if flags[cell] >> move & 1 and not flags[source] & _RETURNS:
                flags[source] |= _RETURNS
                queue[count] = source
                count += 1


@lean_kernel
def _list_moves(
    flags: NDArray[np.uint16],
    standing: Numbers,
    moves: NDArray[np.int64],
    cursors: NDArray[np.int64],
    firsts: Numbers,
    ends: Numbers,
) -> None:
    """Fill a `Moves`. Each move's targets rise with its starts, so a cursor finds their numbers."""
    count = 0
    for number, cell in enumerate(standing):
        for move in range(_MOVES):
            target = cell + moves[move]
            if not (0 <= target < len(flags) and flags[target] >> move & 1):
                continue
            if flags[target] & _STANDS:
                end = cursors[move]
                while standing[end] < target:
                    end += 1
                cursors[move] = end
            else:
                end = _landing(flags, standing, target, moves[_DOWN])
            if end != UNREACHED:
                ends[count] = end
                count += 1
        firsts[number + 1] = count


@jitable
def _landing(flags: NDArray[np.uint16], standing: Numbers, cell: int, down: int) -> int:
    """The number of the cell where a fall ends, unless it ends in lava."""
    while not flags[cell] & _STANDS:
        cell += down
        if cell < 0 or not flags[cell] >> _DOWN & 1:
            return UNREACHED
    first, last = 0, len(standing) - 1
    while first < last:
        middle = (first + last) // 2
        first, last = (middle + 1, last) if standing[middle] < cell else (first, middle)
    return first

"""Searches for the nearest cell of some sort. Each costs only the cells that it meets."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import lean_kernel
from levelsmith.voxel.walking.cell_table import NONE, Numbers
from levelsmith.voxel.walking.moves import Moves

Flags = NDArray[np.uint8]


class Found(NamedTuple):
    is_wanted: bool
    """Whether the trail ends at a wanted cell. If not, it ends at the farthest one that was met."""
    trail: Numbers
    """The cells to walk, without the start."""
    met: Numbers
    """Every cell that the search came to. The next search overwrites it."""


class Finder:
    """`flags` and the ends of the moves may be changed in place between its searches."""

    def __init__(self, moves: Moves, flags: Flags) -> None:
        self._moves, self._flags = moves, flags
        self._previous = np.full(len(flags), NONE, np.int32)
        self._queue, self._trail = np.empty((2, len(flags)), np.int32)

    def nearest(self, start: int, wanted: int, through: int) -> Found:
        """The way to a cell that has a flag of `wanted`, by cells that have one of `through`."""
        moves, queue = self._moves, self._queue
        is_wanted, met, length = _search(
            moves.firsts, moves.ends, self._flags, start, wanted, through,
            self._previous, queue, self._trail,
        )  # fmt: skip
        return Found(is_wanted, self._trail[:length][::-1].copy(), queue[:met])


@lean_kernel
def _search(
    firsts: Numbers,
    ends: Numbers,
    flags: Flags,
    start: int,
    wanted: int,
    through: int,
    previous: Numbers,
    queue: Numbers,
    trail: Numbers,
) -> tuple[bool, int, int]:
    """Search breadth first, write the trail from its end back, and leave `previous` blank again."""
    queue[0], previous[start] = start, start
    done, met, is_wanted = 0, 1, (flags[start] & wanted) != 0
    while done < met and not is_wanted:
        cell = queue[done]
        done += 1
        for move in range(firsts[cell], firsts[cell + 1]):
            end = ends[move]
            if not is_wanted and previous[end] == NONE and flags[end] & (wanted | through):
                queue[met], previous[end] = end, cell
                met += 1
                is_wanted = (flags[end] & wanted) != 0
    cell, length = queue[met - 1], 0
    while cell != start:
        trail[length], cell = cell, previous[cell]
        length += 1
    for place in range(met):
        previous[queue[place]] = NONE
    return is_wanted, met, length

"""Zones: the largest groups of cells within which every cell can be walked to from every other.

They are the strongly connected components of the graph of moves, found by Tarjan's method.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import lean_kernel
from levelsmith.voxel.walking.cell_table import NONE, Numbers


class Zones(NamedTuple):
    total: int
    of_cell: Numbers
    cells: Numbers
    """The number of every cell, with those of each zone together."""


def find_zones(firsts: Numbers, ends: Numbers) -> Zones:
    """The zones of a graph that is laid out as in `Moves`."""
    count = len(firsts) - 1
    of_cell, arrival = np.full((2, count), NONE, np.int32)
    cells, waiting, trail, next_move, earliest = np.empty((5, count), np.int32)
    # Numba checks no unsigned index for a sign, which saves time in so tight a loop.
    total = _find(
        firsts, ends.view(np.uint32), of_cell, cells, arrival, waiting, trail, next_move, earliest
    )
    return Zones(total, of_cell, cells)


@lean_kernel
def _find(
    firsts: Numbers,
    ends: NDArray[np.uint32],
    of_cell: Numbers,
    cells: Numbers,
    arrival: Numbers,
    waiting: Numbers,
    trail: Numbers,
    next_move: Numbers,
    earliest: Numbers,
) -> int:
    """Search depth first along `trail`. A cell stays `waiting` until its zone is complete.

    `arrival` says when each cell was first met. For each cell of the trail, `earliest` is the least
    arrival among the waiting cells that it is known to lead to. If that is its own when the search
    leaves it, then it and all that have waited since are one zone.
    """
    zones = met = waits = done = 0
    for root in range(len(of_cell)):
        depth, new = 0, root if arrival[root] == NONE else NONE
        while depth or new != NONE:
            if new != NONE:
                trail[depth], next_move[depth], earliest[depth] = new, firsts[new], met
                arrival[new], waiting[waits] = met, new
                depth, met, waits, new = depth + 1, met + 1, waits + 1, NONE
            cell, move, least = trail[depth - 1], next_move[depth - 1], earliest[depth - 1]
            while move < firsts[cell + 1] and new == NONE:
                end, move = ends[move], move + 1
                if arrival[end] == NONE:
                    new = end
                elif of_cell[end] == NONE:
                    least = min(least, arrival[end])
            next_move[depth - 1], earliest[depth - 1] = move, least
            if new != NONE:
                continue
            depth -= 1
            if least < arrival[cell]:
                earliest[depth - 1] = min(earliest[depth - 1], least)
                continue
            while of_cell[cell] == NONE:
                waits -= 1
                of_cell[waiting[waits]], cells[done] = zones, waiting[waits]
                done += 1
            zones += 1
    return zones

"""A quick test that some cells are walled off from the rest, so that no leap need be tried."""

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.interpreting import interpreted_at_first
from levelsmith.core.kernels import lean_kernel
from levelsmith.voxel.walking.cell_table import (
    NONE,
    CellTable,
    Indices,
    empty_table,
    look_up,
    store,
)
from levelsmith.voxel.walking.moves import Moves
from levelsmith.voxel.walking.space import Space, fits, neighbours

_FEW_CELLS = 5_000


def is_enclosed(space: Space, moves: Moves, chosen: NDArray[np.bool_], height: int) -> bool:
    """True only if not even a flying body gets from the chosen cells to the walker's others.

    It gives up, with False, once it has met as many cells as the walker has others.
    """
    inside = moves.indices[chosen]
    room = len(chosen) - len(inside)
    if len(inside) > room:
        return False
    queue = np.empty(room, np.int64)
    queue[: len(inside)] = inside
    seen = empty_table(len(space.voxels), runs=room)
    return _flood(queue, len(inside), seen, space, height, moves.numbers, chosen)


@interpreted_at_first(lambda queue, *_: len(queue), _FEW_CELLS)
@lean_kernel
def _flood(
    queue: Indices,
    count: int,
    seen: CellTable,
    space: Space,
    height: int,
    numbers: CellTable,
    chosen: NDArray[np.bool_],
) -> bool:
    done = 0
    while done < count:
        cell = int(queue[done])
        done += 1
        # The walk also went through the gates that are now shut.
        if not fits(space, cell, height):
            continue
        east, west, south, north = neighbours(space, cell)
        for offset in (east, west, south, north, -space.layer, space.layer):
            near = cell + offset
            if not fits(space, near, height) or look_up(seen, near) != NONE:
                continue
            number = look_up(numbers, near)
            if number != NONE and chosen[number]:
                continue
            if number != NONE or count == len(queue) or not store(seen, near, 0):
                return False
            queue[count] = near
            count += 1
    return True

"""The list of all that has been given a place in a room."""

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import inlined

# Each row is a cell of the plan, a turn, what is there, and by how many layers that is stretched.
# Row 0 only counts the others.
Placed = NDArray[np.int64]
X, Y, Z, TURN, WHAT, STRETCH = range(6)
COLUMNS = 6

# What is there is a prop by its number, or a torch.
TORCH = -1


def empty_list(room_for: int) -> Placed:
    placed = np.empty((room_for + 1, COLUMNS), np.int64)
    placed[0] = 0
    return placed


def rows_in(placed: Placed) -> Placed:
    """A copy of the rows that were added."""
    return placed[1 : 1 + placed[0, 0]].copy()


@inlined
def add(placed: Placed, x: int, y: int, z: int, turn: int, what: int, stretch: int) -> None:
    placed[0, 0] += 1
    row = placed[placed[0, 0]]
    row[X], row[Y], row[Z], row[TURN], row[WHAT] = x, y, z, turn & 3, what
    row[STRETCH] = stretch

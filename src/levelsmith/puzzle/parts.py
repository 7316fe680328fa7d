"""Levels as the kernels hold them.

A *part* is what one piece holds of one cell: a row of x, y, piece and quarters. A level's parts
stand in the order in which they were placed: one for each cell, then one for each cut. Rows left
over have no quarters.

A *spot* is a cell's index in a flat board with a margin, so that a neighbour is one addition away.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import jitable
from levelsmith.puzzle.level import SIDE_STEPS
from levelsmith.puzzle.settings import LARGEST_GRID

Parts = NDArray[np.uint16]
Scratch = NDArray[np.int32]

X, Y, PIECE, QUARTERS = range(4)
FIELDS = 4

NOBODY = -1
STRIDE = LARGEST_GRID + 2
SPOT_STEPS = tuple(dx + dy * STRIDE for dx, dy in SIDE_STEPS)

# An unsigned index spares a kernel the test for a negative one.
unsigned = np.uintp


@jitable
def spot_of(x: Any, y: Any) -> Any:
    """The spot of a cell."""
    return (np.int64(y) + 1) * STRIDE + np.int64(x) + 1


@jitable
def spot_count(height: int) -> int:
    """The length of a flat board, margin included."""
    return (height + 2) * STRIDE


@jitable
def write_part(parts: Parts, slot: int, spot: Any, piece: Any, quarters: int) -> None:
    """Record that a piece holds some quarters of the cell at a spot."""
    row, place = spot // STRIDE, unsigned(slot)
    parts[place, X] = spot - row * STRIDE - 1
    parts[place, Y] = row - 1
    parts[place, PIECE] = piece
    parts[place, QUARTERS] = quarters

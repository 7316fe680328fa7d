"""Levels as the kernels hold them.

A *part* is what one piece holds of one cell: a row of x, y, piece and quarters. A level's parts
stand in the order in which they were placed, first one for each cell and then one for each cut. Any
rows left over have no quarters. A *slot* is the index of a row.

A *spot* is a cell's index in a flat array of the board. The array has a margin all round, so each
of a cell's neighbours is one addition away and needs no test of bounds.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import jitable
from levelsmith.puzzle.level import SIDE_STEPS
from levelsmith.puzzle.settings import LARGEST_GRID

Parts = NDArray[np.uint16]
Integers = NDArray[np.int64]
# A scratch array is working memory that Python allocates and lends to a kernel.
Scratch = NDArray[np.int32]

# These are the columns of `Parts`.
X, Y, PIECE, QUARTERS = range(4)
FIELDS = 4

# This stands for the piece where there is none, as off the board.
NOBODY = -1

# Every flat board has rows of one length, so that the steps to the neighbours are constants.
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
    row, index = spot // STRIDE, unsigned(slot)
    parts[index, X] = spot - row * STRIDE - 1
    parts[index, Y] = row - 1
    parts[index, PIECE] = piece
    parts[index, QUARTERS] = quarters

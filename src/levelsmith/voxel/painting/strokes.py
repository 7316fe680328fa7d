"""Strokes: the rows that say where something is painted or placed.

A stroke is a box, the layer of paint that it belongs to, and the number of what is done there.
Each feature has a layer, and lower layers are painted first. Many strokes share one number, so a
maze of a thousand corridor cells needs one operation.
"""

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.int64]
# Strokes as a drawing keeps them, in 32 bits.
Strokes = NDArray[np.int32]

X0, Y0, Z0, X1, Y1, Z1, LAYER, NUMBER = range(8)
STROKE_COLUMNS = 8


def table_of(rows: bytearray, columns: int) -> Table:
    """A view of packed rows. They cannot be added to while it lives."""
    return np.frombuffer(rows, np.int64).reshape(-1, columns)

"""Veins: seams of ore that dip and rise through the rock.

They are fixed in the world and not in a room's plan, so they run on from room to room.
"""

import numpy as np
from numpy.typing import NDArray

# Each seam as its slopes to the east and to the south in quarters, and its height at the origin.
_SEAMS = ((2, 1, 0), (-1, 2, 3), (-2, -1, 6), (1, -2, 4))
_LAYERS_APART = 8


def vein_numbers(side: int) -> NDArray[np.uint8]:
    """A cube that tiles, indexed [y, z, x]: the vein of each cell, counted from 1, or else 0."""
    y, z, x = np.indices((side, side, side), sparse=True)
    numbers = np.zeros((side, side, side), np.uint8)
    # A fold makes each seam steeper in some places and level in others.
    fold = abs((x + z) % 16 - 8)
    for number, (east, south, height) in reversed(list(enumerate(_SEAMS, 1))):
        quarters = 4 * (y - height) - east * x - south * z - fold
        numbers[quarters % (4 * _LAYERS_APART) < 5] = number
    return numbers

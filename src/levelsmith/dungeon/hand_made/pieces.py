"""Pieces of furniture that are made of a game's blocks."""

import numpy as np
from numpy.typing import NDArray

from levelsmith.voxel.box import ORIGIN, Box, Cells
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.region import Region


def paste_pieces(piece: Region, cells: Cells, turns: NDArray[np.int64], painter: Painter) -> None:
    """Each turns about its first cell, as any prop does."""
    height, depth, width = piece.box.shape
    for (x, y, z), turn in zip(cells.tolist(), turns.tolist(), strict=True):
        box = Box(ORIGIN, (width, height, depth)).turned(turn).moved((x, y, z))
        painter.build(piece, box.lo, turn, air=False)

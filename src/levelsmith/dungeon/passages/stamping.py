"""Painting one shape at many places, each of which faces its own way."""

from collections.abc import Sequence

import numpy as np

from levelsmith.voxel.box import EAST, Box, Cell
from levelsmith.voxel.painting.painter import Paint, Painter

Shape = Sequence[tuple[Box, Paint]]


def paint_across(painter: Painter, places: Sequence[tuple[Cell, int]], boxes: Shape) -> None:
    """Paint boxes that are drawn for a passage from north to south, and are the same both ways."""
    by_axis = [
        np.array([cell for cell, turn in places if turn % 2 == axis], np.int64) for axis in range(2)
    ]
    for box, paint in boxes:
        painter.repeat(box, by_axis[0], paint)
        painter.repeat(box.turned(EAST), by_axis[1], paint)

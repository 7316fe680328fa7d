"""Painting one shape at many places, each of which faces its own way."""

from collections.abc import Sequence

from levelsmith.dungeon.passages.network import Turns
from levelsmith.voxel.box import EAST, Box, Cells
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.painting.rules import Paint

Shape = Sequence[tuple[Box, Paint]]


def paint_across(painter: Painter, cells: Cells, turns: Turns, boxes: Shape) -> None:
    """Paint boxes that are drawn for a passage from north to south, and are the same both ways."""
    if not len(cells):
        return
    is_turned = turns % 2 == 1
    straight, turned = cells[~is_turned], cells[is_turned]
    for box, paint in boxes:
        painter.repeat(box, straight, paint)
        painter.repeat(box.turned(EAST), turned, paint)

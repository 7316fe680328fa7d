"""A floor's slab, and the corridors and doorways of its maze."""

from levelsmith.pyramid.floors import maze
from levelsmith.pyramid.floors.layout import Floor
from levelsmith.pyramid.phases import floor_feature
from levelsmith.pyramid.plan import CORRIDOR_HALF
from levelsmith.voxel.box import Box
from levelsmith.voxel.painting.painter import Paint, Painter
from levelsmith.voxel.painting.rules import CARVE

DOOR_HALF = 1
_DOOR_HEIGHT = 4


def carve_links(floor: Floor, painter: Painter, kind: int, half: int, height: int) -> None:
    """Cut through the wall wherever a link is of this kind."""
    start, end = CORRIDOR_HALF + 1, floor.plan.cell_pitch - CORRIDOR_HALF
    paint_links(floor, painter, kind, Box((start, 0, -half), (end, height, half + 1)), CARVE)


def paint_links(floor: Floor, painter: Painter, kind: int, eastward: Box, paint: Paint) -> None:
    """Paint a box at each link of this kind. It counts from the middle of the cell to its west."""
    southward = Box(eastward.lo[::-1], eastward.hi[::-1])
    for box, chosen in zip((eastward, southward), floor.links == kind, strict=True):
        painter.repeat(box, floor.middles(chosen), paint)


@floor_feature("interior")
def slab(floor: Floor, painter: Painter) -> None:
    painter.box(floor.box.layers(floor.y, floor.y + 1), "paving")


@floor_feature("interior")
def corridors(floor: Floor, painter: Painter) -> None:
    half = CORRIDOR_HALF
    cell = Box((-half, 0, -half), (half + 1, floor.headroom, half + 1))
    painter.repeat(cell, floor.middles(floor.cells <= maze.RUBBLE), CARVE)
    carve_links(floor, painter, maze.OPEN, half, floor.headroom)
    carve_links(floor, painter, maze.DOOR, DOOR_HALF, min(floor.headroom, _DOOR_HEIGHT))

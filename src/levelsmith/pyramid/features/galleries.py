"""A floor's slab, and the corridors and doorways of its maze."""

import numpy as np

from levelsmith.pyramid.floors import maze
from levelsmith.pyramid.floors.layout import Floor
from levelsmith.pyramid.phases import floor_feature
from levelsmith.pyramid.plan import CORRIDOR_HALF
from levelsmith.voxel.painter import Painter
from levelsmith.voxel.rules import CARVE

DOOR_HALF = 1
_DOOR_HEIGHT = 4


def carve_links(floor: Floor, painter: Painter, kind: int, half: int, height: int) -> None:
    """Cut through the wall wherever a link is of this kind."""
    start, end = CORRIDOR_HALF + 1, floor.plan.cell_pitch - CORRIDOR_HALF
    lo, hi = np.array([start, 0, -half]), np.array([end, height, half + 1])
    eastward, southward = (floor.middles(links == kind) for links in floor.links)
    painter.boxes(eastward + lo, eastward + hi, CARVE)
    painter.boxes(southward + lo[::-1], southward + hi[::-1], CARVE)


@floor_feature("interior")
def slab(floor: Floor, painter: Painter) -> None:
    painter.box(floor.box.layers(floor.y, floor.y + 1), "paving")


@floor_feature("interior")
def corridors(floor: Floor, painter: Painter) -> None:
    half = CORRIDOR_HALF
    cells = floor.middles(floor.cells <= maze.RUBBLE)
    lo, hi = np.array([-half, 0, -half]), np.array([half + 1, floor.headroom, half + 1])
    painter.boxes(cells + lo, cells + hi, CARVE)
    carve_links(floor, painter, maze.OPEN, half, floor.headroom)
    carve_links(floor, painter, maze.DOOR, DOOR_HALF, min(floor.headroom, _DOOR_HEIGHT))

"""A floor's slab, and the corridors and doorways of its maze."""

from levelsmith.pyramid.floors import maze
from levelsmith.pyramid.floors.layout import Floor
from levelsmith.pyramid.phases import floor_feature
from levelsmith.pyramid.plan import CELL_WALL, CORRIDOR_HALF
from levelsmith.voxel.box import ORIGIN, Box, stepped
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.painting.rules import CARVE, Paint

DOOR_HALF = 1
_DOOR_HEIGHT = 4


def carve_links(floor: Floor, painter: Painter, kind: int, half: int, height: int) -> None:
    """Cut through the wall wherever a link is of this kind."""
    paint_links(floor, painter, kind, half, range(height), CARVE)


def paint_links(
    floor: Floor, painter: Painter, kind: int, half: int, layers: range, paint: Paint
) -> None:
    """Paint along each link of this kind, from the wall of one grid cell to that of the next.

    The paint reaches `half` cells to each side. `layers` count from just above the slab.
    """
    length = floor.plan.cell_pitch - 2 * CORRIDOR_HALF - 1
    for turn, starts in floor.links_of(kind):
        link = Box.strip(stepped(ORIGIN, turn, CELL_WALL), turn, length, half)
        painter.repeat(link.layers(layers.start, layers.stop), starts, paint)


@floor_feature("interior")
def slab(floor: Floor, painter: Painter) -> None:
    painter.box(floor.box.layers(floor.y, floor.y + 1), "paving")


@floor_feature("interior")
def corridors(floor: Floor, painter: Painter) -> None:
    half = CORRIDOR_HALF
    cell = Box((-half, 0, -half), (half + 1, floor.headroom, half + 1))
    painter.repeat(cell, floor.middles(maze.has_corridor_floor(floor.cells)), CARVE)
    carve_links(floor, painter, maze.OPEN, half, floor.headroom)
    carve_links(floor, painter, maze.DOOR, DOOR_HALF, min(floor.headroom, _DOOR_HEIGHT))

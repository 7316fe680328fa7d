"""Each floor's colour: a frieze along the top of its walls, and mosaics in its paving."""

from levelsmith.pyramid.features.dressing.corridors import closed_walls
from levelsmith.pyramid.features.dressing.looks import Look, look_of
from levelsmith.pyramid.features.dressing.rooms import FURNISHERS
from levelsmith.pyramid.features.galleries import paint_links
from levelsmith.pyramid.floors import maze
from levelsmith.pyramid.floors.layout import Floor
from levelsmith.pyramid.phases import floor_feature
from levelsmith.pyramid.plan import CORRIDOR_HALF
from levelsmith.voxel.box import FACINGS, Box
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.painting.rules import Rule, replace

# A frieze any higher would be lost in the dark.
_HIGHEST_FRIEZE = 5
# The share of a mosaic that is gone where everything is looted.
_WEAR = 0.4
_WALL = CORRIDOR_HALF + 1
# The wall of a cell that faces each way, from the cell's middle.
_WALLS = [
    Box((-dx * _WALL, 0, -dz * _WALL), (1 - dx * _WALL, 1, 1 - dz * _WALL)).grown(
        abs(dz) * CORRIDOR_HALF, 0, abs(dx) * CORRIDOR_HALF
    )
    for dx, dz in FACINGS
]


def frieze(look: Look) -> Rule:
    return replace("stratum", look.hue.frieze)


def mosaic(look: Look) -> Rule:
    return replace("paving", look.hue.mosaic, 1 - _WEAR * look.looted)


def outline(painter: Painter, box: Box, rule: Rule) -> None:
    """Paint the rim of a box's footprint."""
    (x0, y0, z0), (x1, y1, z1) = box
    for x, z in ((x0, z0), (x1 - 1, z1 - 1)):
        painter.box(Box((x, y0, z0), (x + 1, y1, z1)), rule)
        painter.box(Box((x0, y0, z), (x1, y1, z + 1)), rule)


@floor_feature("dressing", when=lambda settings: settings.decor.enabled and settings.decor.friezes)
def friezes(floor: Floor, painter: Painter) -> None:
    """One course, one voxel deep: the rest of a wall, and any cut into it, shows the strata."""
    rule, rise = frieze(look_of(floor)), min(floor.headroom - 1, _HIGHEST_FRIEZE)
    for wall, closed in zip(_WALLS, closed_walls(floor), strict=True):
        painter.repeat(wall.layers(rise, rise + 1), floor.middles(closed), rule)
    # Under a low ceiling, a frieze along the links too would hide half of the rock.
    if rise == _HIGHEST_FRIEZE:
        end = floor.plan.cell_pitch - CORRIDOR_HALF
        link = Box((_WALL, rise, -_WALL), (end, rise + 1, _WALL + 1))
        paint_links(floor, painter, maze.OPEN, link, rule)
    y = floor.y + 1 + rise
    for room in floor.rooms:
        if room.kind.name in FURNISHERS:
            painter.box(room.box.grown(1, 0, 1).layers(y, y + 1), rule)


@floor_feature("dressing", when=lambda settings: settings.decor.enabled and settings.decor.mosaics)
def mosaics(floor: Floor, painter: Painter) -> None:
    """A tile in each corridor cell, a square at each stair, and a border around each core."""
    rule = mosaic(look_of(floor))
    for kind, half in ((maze.CORRIDOR, 0), (maze.MOUTH, 1)):
        tile = Box((-half, -1, -half), (half + 1, 0, half + 1))
        painter.repeat(tile, floor.middles(floor.cells == kind), rule)
    for room in floor.rooms:
        if room.kind.name in FURNISHERS:
            outline(painter, room.core.grown(2, 0, 2).layers(floor.y, floor.y + 1), rule)

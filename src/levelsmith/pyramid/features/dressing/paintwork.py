"""Each floor's colour: a frieze along the top of its walls, and mosaics in its paving."""

from levelsmith.pyramid.features.dressing.looks import Look, look_of
from levelsmith.pyramid.features.dressing.rooms import FURNISHERS
from levelsmith.pyramid.features.galleries import paint_links
from levelsmith.pyramid.floors import maze
from levelsmith.pyramid.floors.layout import Floor
from levelsmith.pyramid.phases import floor_feature
from levelsmith.pyramid.plan import CELL_WALL, CORRIDOR_HALF
from levelsmith.voxel.box import ORIGIN, Box, stepped
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.painting.rules import Rule, replace

# A frieze any higher would be lost in the dark.
_HIGHEST_FRIEZE = 5
# The share of a mosaic that is gone where everything is looted.
_WEAR = 0.4
# The wall of a grid cell that faces each way, counted from the cell's middle.
_WALLS = [
    Box.doorway(stepped(ORIGIN, turn, -CELL_WALL), turn, CORRIDOR_HALF, 1) for turn in range(4)
]


def frieze(look: Look) -> Rule:
    return replace("stratum", look.hue.frieze)


def mosaic(look: Look) -> Rule:
    return replace("paving", look.hue.mosaic, 1 - _WEAR * look.looted)


@floor_feature("dressing", when=lambda settings: settings.decor.enabled and settings.decor.friezes)
def friezes(floor: Floor, painter: Painter) -> None:
    """A frieze is one voxel high and deep, so the rest of the wall still shows the strata."""
    rule, rise = frieze(look_of(floor)), min(floor.headroom - 1, _HIGHEST_FRIEZE)
    for wall, closed in zip(_WALLS, floor.closed_walls, strict=True):
        painter.repeat(wall.layer(rise), floor.middles(closed), rule)
    # Under a low ceiling, a frieze along the links too would hide half of the rock.
    if rise == _HIGHEST_FRIEZE:
        paint_links(floor, painter, maze.OPEN, CELL_WALL, range(rise, rise + 1), rule)
    y = floor.y + 1 + rise
    for room in floor.rooms:
        if room.kind.name in FURNISHERS:
            painter.box(room.box.grown(1, 0, 1).layer(y), rule)


@floor_feature("dressing", when=lambda settings: settings.decor.enabled and settings.decor.mosaics)
def mosaics(floor: Floor, painter: Painter) -> None:
    """A tile in each corridor cell, a square at each stair, and a border around each core."""
    rule = mosaic(look_of(floor))
    for kind, half in ((maze.CORRIDOR, 0), (maze.MOUTH, 1)):
        tile = Box((-half, -1, -half), (half + 1, 0, half + 1))
        painter.repeat(tile, floor.middles(floor.cells == kind), rule)
    for room in floor.rooms:
        if room.kind.name in FURNISHERS:
            painter.outline(room.core.grown(2, 0, 2).layer(floor.y), rule)

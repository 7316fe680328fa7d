"""Shafts: a ladder leads both ways, and a drop leads only down."""

from levelsmith.dungeon import layers
from levelsmith.dungeon.layout.parts import Parts, Shaft
from levelsmith.dungeon.passages.style import style_of
from levelsmith.themes import Theme
from levelsmith.voxel.box import Box, stepped
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.painting.rules import CARVE

# A ladder stands out of its hatch, so that it is seen and can be stepped onto.
_HANDHOLD = 2


def shafts(parts: Parts, theme: Theme, painter: Painter) -> None:
    painter.begin(layers.SHELL, "shafts")
    for shaft in parts.ladders + parts.drops:
        painter.box(_well(shaft).grown(1, 0, 1), style_of(theme).wall)
    painter.begin(layers.HOLLOW, "shafts")
    for shaft in parts.ladders:
        well, (x, _, z) = _well(shaft), stepped(shaft.top, shaft.blind_side, 1)
        bottom, top = well.lo[1], well.hi[1]
        painter.box(well.layers(bottom, top - 1), CARVE)
        painter.box(Box((x, bottom, z), (x + 1, top + _HANDHOLD, z + 1)), theme.roles.ladder)
    for shaft in parts.drops:
        well = _well(shaft)
        painter.box(well, CARVE)
        # In most games so long a fall hurts, unless it ends in water.
        painter.box(well.layer(well.lo[1] - 1), theme.roles.water)
        painter.box(well.layer(well.lo[1] - 2), style_of(theme).floor)


def _well(shaft: Shaft) -> Box:
    """From the feet at its bottom up to the slab at its top."""
    x, top, z = shaft.top
    return Box((x - 1, shaft.bottom[1], z - 1), (x + 2, top, z + 2))

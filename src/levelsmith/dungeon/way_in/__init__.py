"""The way in: the theme's building on the ground, and stairs from it down to the start room."""

import numpy as np

from levelsmith.dungeon import layers
from levelsmith.dungeon.layout.well import Well, plot_of
from levelsmith.dungeon.way_in.stairs import winding_stairs
from levelsmith.themes import Theme
from levelsmith.voxel.box import Cell
from levelsmith.voxel.painting.painter import Painter


def build_way_in(well: Well, theme: Theme, painter: Painter) -> None:
    winding_stairs(well, theme, painter)
    building = theme.building
    corner = plot_of(well, building).lo
    values = np.array([painter.palette.value(name) for name in building.materials], np.uint8)
    painter.begin(layers.HOLLOW, "way_in")
    painter.paste(corner, values[building.cells])
    painter.begin(layers.FURNITURE, "way_in")
    props, torches = building.placements, building.torches
    painter.assorted(building.props, props[:, 4], props[:, :3] + corner, props[:, 3])
    painter.hang("torch", torches[:, :3] + corner, torches[:, 3])
    painter.mark("way_in", _moved(building.doorstep, corner), facing=[0, -1])


def _moved(cell: Cell, by: Cell) -> Cell:
    return cell[0] + by[0], cell[1] + by[1], cell[2] + by[2]

"""Drop-pits under crumbling covers, and heaps of rubble. Both leave a level lane past them."""

import numpy as np

from levelsmith.core.randomness import below
from levelsmith.pyramid.floors import maze
from levelsmith.pyramid.floors.layout import Floor
from levelsmith.pyramid.phases import floor_feature
from levelsmith.pyramid.plan import CORRIDOR_HALF
from levelsmith.pyramid.props.slabs import cover
from levelsmith.voxel.box import Box
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.painting.rules import CARVE

_HOLE = np.array([(x, -1, z) for x in (-1, 0, 1) for z in (-1, 0, 1)])
_CORNERS = np.array([(x, 0, z) for x in (-1, 1) for z in (-1, 1)])
_TALLEST_HEAP = 4


@floor_feature("interior")
def drop_pits(floor: Floor, painter: Painter) -> None:
    pits = floor.middles(floor.cells == maze.PIT)
    # Through this floor's slab and the ceiling of the one below.
    painter.repeat(Box((-1, -2, -1), (2, 0, 2)), pits, CARVE)
    covers = (pits[:, None] + _HOLE).reshape(-1, 3)
    painter.props(cover(painter.palette), covers, floor.draws(painter.key("turn"), covers))
    for x, y, z in pits.tolist():
        painter.mark("pit", (x, y, z + CORRIDOR_HALF), floor=floor.index, hole=(x, y - 1, z))


@floor_feature("interior")
def rubble(floor: Floor, painter: Painter) -> None:
    """A heap in each corner of the cell, highest at the corner, so that it hides no hollow."""
    cells = floor.middles(floor.cells == maze.RUBBLE)[:, None]
    corners = (cells + _CORNERS * CORRIDOR_HALF).reshape(-1, 3)
    inner = (cells + _CORNERS).reshape(-1, 3)
    peak = below(floor.draws(painter.key("heap"), corners), _TALLEST_HEAP + 1)
    along_x, along_z = corners.copy(), corners.copy()
    along_x[:, 0], along_z[:, 2] = inner[:, 0], inner[:, 2]
    columns = np.concatenate([corners, along_x, along_z, inner])
    tops = columns + 1
    heights = np.concatenate([peak, peak - 1, (peak + 1) // 2, peak - 2])
    tops[:, 1] = columns[:, 1] + np.minimum(heights, floor.headroom)
    painter.boxes(columns[heights > 0], tops[heights > 0], "rubble")

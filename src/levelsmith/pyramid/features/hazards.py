"""Drop-pits under crumbling covers, and heaps of rubble. Both leave a level lane past them."""

import numpy as np
from numpy.typing import ArrayLike

from levelsmith.core.randomness import below
from levelsmith.pyramid.floors import maze
from levelsmith.pyramid.floors.layout import Floor
from levelsmith.pyramid.phases import floor_feature
from levelsmith.pyramid.plan import CORRIDOR_HALF
from levelsmith.pyramid.props.slabs import cover
from levelsmith.voxel.box import Box, Cells, cells_from
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.painting.rules import CARVE

# A pit goes through its floor's slab and the ceiling of the floor below.
_SHAFT = Box((-1, -2, -1), (2, 0, 2))
_COVERED = _SHAFT.layer(-1).cells()
_CORNERS = ((-1, -1), (-1, 1), (1, -1), (1, 1))
_TALLEST_HEAP = 4


@floor_feature("interior")
def drop_pits(floor: Floor, painter: Painter) -> None:
    pits = floor.middles(floor.cells == maze.PIT)
    painter.repeat(_SHAFT, pits, CARVE)
    covers = cells_from(pits, _COVERED)
    turns = floor.draws(painter.key("turn"), covers)
    painter.props(cover(painter.palette), covers, turns)
    for x, y, z in pits.tolist():
        painter.mark("pit", (x, y, z + CORRIDOR_HALF), floor=floor.index, hole=(x, y - 1, z))


@floor_feature("interior")
def rubble(floor: Floor, painter: Painter) -> None:
    """A heap in each corner of the cell, highest at the corner, so that it hides no hollow."""
    middles = floor.middles(floor.cells == maze.RUBBLE)

    def in_every_heap(out_x: int, out_z: int) -> Cells:
        """The cell that lies so far out from the middle of the corridor, towards the corner."""
        return cells_from(middles, [(east * out_x, 0, south * out_z) for east, south in _CORNERS])

    def pile(cells: Cells, heights: ArrayLike) -> None:
        painter.stacks(cells, np.minimum(heights, floor.headroom), "rubble")

    corners = in_every_heap(CORRIDOR_HALF, CORRIDOR_HALF)
    peak = below(floor.draws(painter.key("heap"), corners), _TALLEST_HEAP + 1)
    pile(corners, peak)
    pile(in_every_heap(1, CORRIDOR_HALF), peak - 1)
    pile(in_every_heap(CORRIDOR_HALF, 1), (peak + 1) // 2)
    pile(in_every_heap(1, 1), peak - 2)

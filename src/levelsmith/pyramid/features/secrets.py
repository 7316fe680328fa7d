"""Sealed shortcuts: real passages, each walled up with a thin panel."""

import numpy as np

from levelsmith.pyramid.features.galleries import DOOR_HALF, carve_links
from levelsmith.pyramid.floors import maze
from levelsmith.pyramid.floors.layout import Floor
from levelsmith.pyramid.phases import floor_feature
from levelsmith.pyramid.props.slabs import panel
from levelsmith.voxel.box import FACINGS, Box
from levelsmith.voxel.painting.painter import Painter


@floor_feature("interior", when=lambda settings: settings.floors.secret_passages)
def secret_passages(floor: Floor, painter: Painter) -> None:
    carve_links(floor, painter, maze.SECRET, DOOR_HALF, floor.headroom)
    halfway = floor.plan.cell_pitch // 2
    for links, (dx, dz) in zip(floor.links, ((1, 0), (0, 1)), strict=True):
        panels = floor.middles(links == maze.SECRET) + np.array([dx * halfway, 0, dz * halfway])
        across = range(-DOOR_HALF, DOOR_HALF + 1)
        cells = np.array([(a * dz, y, a * dx) for a in across for y in range(floor.headroom)])
        painter.props(panel(painter.palette), panels[:, None] + cells, FACINGS.index((dx, dz)))
        for x, y, z in panels.tolist():
            painter.mark("secret_passage", (x - dx, y, z - dz), floor=floor.index, facing=(dx, dz))
            top = y + floor.headroom - 1
            across_x, across_z = DOOR_HALF * dz, DOOR_HALF * dx
            wall = Box.spanning((x - across_x, y, z - across_z), (x + across_x, top, z + across_z))
            painter.gate(wall, paint=None)

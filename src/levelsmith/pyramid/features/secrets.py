"""Sealed shortcuts: real passages, each walled up with a thin panel."""

from levelsmith.pyramid.features.galleries import DOOR_HALF, carve_links
from levelsmith.pyramid.floors import maze
from levelsmith.pyramid.floors.layout import Floor
from levelsmith.pyramid.phases import floor_feature
from levelsmith.pyramid.props.slabs import panel
from levelsmith.voxel.box import FACINGS, ORIGIN, Box, cells_from, stepped
from levelsmith.voxel.painting.painter import Painter


@floor_feature("interior", when=lambda settings: settings.floors.secret_passages)
def secret_passages(floor: Floor, painter: Painter) -> None:
    carve_links(floor, painter, maze.SECRET, DOOR_HALF, floor.headroom)
    halfway = floor.plan.cell_pitch // 2
    for turn, starts in floor.links_of(maze.SECRET):
        wall = Box.doorway(stepped(ORIGIN, turn, halfway), turn, DOOR_HALF, floor.headroom)
        painter.props(panel(painter.palette), cells_from(starts, wall.cells()), turn)
        for start in starts.tolist():
            in_front = stepped(start, turn, halfway - 1)
            painter.mark("secret_passage", in_front, floor=floor.index, facing=FACINGS[turn])
            painter.gate(wall.moved(start), paint=None)

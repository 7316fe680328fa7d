"""Wall torches in the corridors, rooms, stairs and landmarks."""

from levelsmith.pyramid.features.descent import LANDING
from levelsmith.pyramid.features.entrance import hall_box, plaza_box
from levelsmith.pyramid.features.stairs import STAIR_HALF
from levelsmith.pyramid.floors.layout import Floor
from levelsmith.pyramid.floors.wall_runs import along_corridors
from levelsmith.pyramid.phases import feature, floor_feature
from levelsmith.pyramid.plan import switchback
from levelsmith.pyramid.settings import Settings, Torches
from levelsmith.pyramid.site import Site
from levelsmith.voxel.box import FACINGS, Box, stepped
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.painting.strides import Spacing, around_boxes

# A torch hangs over a walker's head, wherever the ceiling allows.
TORCH_HEIGHT = 2


def _is_lit(settings: Settings) -> bool:
    return settings.torches.enabled


def _spacing(settings: Torches) -> Spacing:
    jitter = round((settings.spacing_max - settings.spacing_min) * (1 - settings.density))
    return Spacing(settings.spacing_min, jitter)


@floor_feature("lights", when=_is_lit)
def corridor_torches(floor: Floor, painter: Painter) -> None:
    key, spacing = painter.key("run", floor.index), _spacing(floor.settings.torches)
    cells, turns = along_corridors(floor, TORCH_HEIGHT, key, spacing)
    painter.hang("torch", cells, turns)


def _line_walls(painter: Painter, settings: Torches, boxes: list[Box], key: int) -> None:
    """Hang torches around the inside of each box. One at a doorway has no wall and is left out."""
    cells, turns = around_boxes(boxes, TORCH_HEIGHT, key, _spacing(settings))
    painter.hang("torch", cells, turns)


@floor_feature("lights", when=_is_lit)
def room_torches(floor: Floor, painter: Painter) -> None:
    boxes = [room.box for room in floor.rooms]
    _line_walls(painter, floor.settings.torches, boxes, painter.key("walls", floor.index))


@floor_feature("lights", when=_is_lit)
def stair_torches(floor: Floor, painter: Painter) -> None:
    """One halfway up each stair."""
    for stair in floor.stairs:
        (x0, y, z0), (x1, _, z1) = floor.middle(*stair.foot), floor.middle(*stair.head)
        halfway = (x0 + x1) // 2, y + floor.plan.pitch // 2 + 1, (z0 + z1) // 2
        across = stair.turn + 1
        painter.hang("torch", stepped(halfway, across, -STAIR_HALF), across)


@feature("lights", when=_is_lit)
def landmark_torches(site: Site, painter: Painter) -> None:
    plan = site.plan
    boxes = [hall_box(plan), plaza_box(plan), plan.burial_chamber]
    _line_walls(painter, site.settings.torches, boxes, painter.key("walls"))
    for stair in (switchback.descent(plan), switchback.crypt_stair(plan)):
        for side, y in stair.landings:
            x, z = side * (LANDING + STAIR_HALF), stair.row * plan.cell_pitch + 2
            painter.hang("torch", plan.at(x, y + 1 + TORCH_HEIGHT, z), FACINGS.index((-side, 0)))

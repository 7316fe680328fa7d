"""Wall torches in the corridors, rooms, stairs and landmarks."""

import numpy as np

from levelsmith.pyramid.features.descent import LANDING
from levelsmith.pyramid.features.entrance import hall_box, plaza_box
from levelsmith.pyramid.features.stairs import STAIR_HALF
from levelsmith.pyramid.floors.layout import Floor
from levelsmith.pyramid.floors.wall_runs import (
    TORCH_HEIGHT,
    along_corridors,
    around_boxes,
    spacing_of,
)
from levelsmith.pyramid.phases import feature, floor_feature
from levelsmith.pyramid.plan import switchback
from levelsmith.pyramid.settings import Settings, Torches
from levelsmith.pyramid.site import Site
from levelsmith.voxel.box import FACINGS, Box
from levelsmith.voxel.painting.painter import Painter


def _is_lit(settings: Settings) -> bool:
    return settings.torches.enabled


@floor_feature("lights", when=_is_lit)
def corridor_torches(floor: Floor, painter: Painter) -> None:
    x, y, z = floor.middle(-floor.radius, -floor.radius)
    corner = x, y + min(TORCH_HEIGHT, floor.headroom - 1), z
    key, spacing = painter.key("run", floor.index), spacing_of(floor.settings.torches)
    torches = along_corridors(floor.links, corner, floor.plan.cell_pitch, key, spacing)
    painter.hang("torch", torches[:, :3], torches[:, 3])


def _line_walls(painter: Painter, settings: Torches, boxes: list[Box], key: int) -> None:
    """Hang torches around the inside of each box. Those at a doorway find no wall, and drop."""
    corners = np.array([(*lo, *hi) for lo, hi in boxes], np.int64).reshape(-1, 6)
    torches = around_boxes(corners, key, spacing_of(settings))
    painter.hang("torch", torches[:, :3], torches[:, 3])


@floor_feature("lights", when=_is_lit)
def room_torches(floor: Floor, painter: Painter) -> None:
    boxes = [room.box for room in floor.rooms]
    _line_walls(painter, floor.settings.torches, boxes, painter.key("walls", floor.index))


@floor_feature("lights", when=_is_lit)
def stair_torches(floor: Floor, painter: Painter) -> None:
    """One halfway up each stair."""
    for stair in floor.stairs:
        (x0, y, z0), (x1, _, z1) = floor.middle(*stair.foot), floor.middle(*stair.head)
        turn = stair.turn + 1
        dx, dz = FACINGS[turn % 4]
        x, z = (x0 + x1) // 2 - dx * STAIR_HALF, (z0 + z1) // 2 - dz * STAIR_HALF
        painter.hang("torch", (x, y + floor.plan.pitch // 2 + 1, z), turn)


@feature("lights", when=_is_lit)
def landmark_torches(site: Site, painter: Painter) -> None:
    plan = site.plan
    boxes = [hall_box(plan), plaza_box(plan), plan.burial_chamber]
    _line_walls(painter, site.settings.torches, boxes, painter.key("walls"))
    for stair in (switchback.descent(plan), switchback.crypt_stair(plan)):
        for side, y in stair.landings:
            x, z = side * (LANDING + STAIR_HALF), stair.row * plan.cell_pitch + 2
            painter.hang("torch", plan.at(x, y + 1 + TORCH_HEIGHT, z), FACINGS.index((-side, 0)))

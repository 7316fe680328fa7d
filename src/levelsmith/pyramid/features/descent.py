"""The switchbacks: from the plaza to the top floor, and from the lowest to the burial chamber."""

import itertools

from levelsmith.pyramid.features.stairs import STAIR_HALF, flight, passage, stair_headroom
from levelsmith.pyramid.phases import feature
from levelsmith.pyramid.plan import Plan, switchback
from levelsmith.pyramid.plan.switchback import EAST_SIDE, FLIGHT_RUN, WEST_SIDE, Switchback
from levelsmith.pyramid.site import Site
from levelsmith.voxel.box import FACINGS
from levelsmith.voxel.painting.painter import Painter

# From the middle of a switchback to the middle of a lane, and of a landing.
_LANE = STAIR_HALF + 1
LANDING = FLIGHT_RUN // 2 + STAIR_HALF + 1


@feature("interior")
def descent(site: Site, painter: Painter) -> None:
    plan, stair = site.plan, switchback.descent(site.plan)
    _carve_switchback(plan, painter, stair)
    _join_maze(plan, painter, stair, *stair.landings[-1])
    side, y = stair.landings[-1]
    foot = plan.at(side * LANDING, y + 1, 0)
    painter.mark("descent", plan.at(WEST_SIDE * LANDING, stair.top_y + 1, 0), foot=foot)


@feature("interior")
def crypt_stair(site: Site, painter: Painter) -> None:
    plan, stair = site.plan, switchback.crypt_stair(site.plan)
    _carve_switchback(plan, painter, stair)
    _join_maze(plan, painter, stair, *stair.landings[0])
    (side, y), z = stair.landings[-1], stair.row * plan.cell_pitch
    x = side * LANDING
    to_chamber = plan.box((x - STAIR_HALF, y, z), (x + STAIR_HALF, y, 0))
    passage(painter, to_chamber, stair_headroom(plan))
    top = plan.at(WEST_SIDE * LANDING, stair.top_y + 1, z)
    painter.mark("stair", plan.at(x, y + 1, z), floor=-1, top=top)


def _carve_switchback(plan: Plan, painter: Painter, stair: Switchback) -> None:
    z, headroom = stair.row * plan.cell_pitch, stair_headroom(plan)
    for side, y in stair.landings:
        x, across = side * LANDING, _LANE + STAIR_HALF
        landing = plan.box((x - STAIR_HALF, y, z - across), (x + STAIR_HALF, y, z + across))
        passage(painter, landing, headroom)
    for (_, upper_y), (side, y) in itertools.pairwise(stair.landings):
        first = plan.at(side * (FLIGHT_RUN // 2), y, z + (_LANE if side == EAST_SIDE else -_LANE))
        flight(painter, first, FACINGS.index((-side, 0)), FLIGHT_RUN, upper_y - y, headroom)


def _join_maze(plan: Plan, painter: Painter, stair: Switchback, side: int, y: int) -> None:
    """Lead from a landing to the mouth that its floor keeps for it, two cells from the axis."""
    z, mouth = stair.row * plan.cell_pitch, 2 * plan.cell_pitch
    paving = plan.box((side * LANDING, y, z - STAIR_HALF), (side * mouth, y, z + STAIR_HALF))
    passage(painter, paving, min(stair_headroom(plan), plan.pitch - 2))

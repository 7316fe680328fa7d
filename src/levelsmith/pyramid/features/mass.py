"""The solid body: three strata with dithered boundaries, under a casing of dressed limestone."""

from levelsmith.pyramid.phases import feature
from levelsmith.pyramid.plan import Plan
from levelsmith.pyramid.site import Site
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.painting.rules import Paint, fill

CASING_DEPTHS = range(3)
# Dunes can lie well below the datum on one face, where bare sandstone would otherwise show.
CASING_BELOW_GROUND = 16

_DITHERED_LAYERS = 5
_CAPSTONE_LAYERS = 3


def paint_body(
    plan: Plan, painter: Painter, bottom: int, top: int, paint: Paint, depths: range | None = None
) -> None:
    """Paint the body, or a skin of it, from layer `bottom` up to but not including `top`."""
    apex = plan.at(0, plan.apex_y, 0)
    painter.frustum(plan.section(bottom, top), apex, plan.half_width, paint, depths)


@feature("mass")
def strata(site: Site, painter: Painter) -> None:
    plan = site.plan
    buried = plan.ground_y - plan.base_y
    rock_y, sandstone_y = plan.base_y + buried * 2 // 5, plan.base_y + buried * 7 // 10
    paint_body(plan, painter, plan.foundation_y, rock_y, "granite")
    paint_body(plan, painter, rock_y, sandstone_y, "rock")
    paint_body(plan, painter, sandstone_y, plan.apex_y + 1, "sandstone")
    for start, stone in ((rock_y, "rock"), (sandstone_y, "sandstone")):
        for below in range(1, _DITHERED_LAYERS + 1):
            thinning = fill(stone, chance=1 - below / (_DITHERED_LAYERS + 1))
            paint_body(plan, painter, start - below, start - below + 1, thinning)


@feature("mass")
def casing(site: Site, painter: Painter) -> None:
    plan, top = site.plan, site.plan.apex_y + 1
    paint_body(plan, painter, plan.ground_y - CASING_BELOW_GROUND, top, "casing", CASING_DEPTHS)
    paint_body(plan, painter, top - _CAPSTONE_LAYERS, top, "capstone")

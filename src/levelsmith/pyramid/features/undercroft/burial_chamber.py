"""The burial chamber under the lowest floor: a corbelled hall with a dais of basalt."""

from levelsmith.pyramid.phases import feature
from levelsmith.pyramid.plan import Plan
from levelsmith.pyramid.site import Site
from levelsmith.voxel.box import Box
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.painting.rules import CARVE

_CORBELS = 3


def dais(plan: Plan) -> Box:
    return plan.box((-3, plan.chamber_y + 1, -2), (3, plan.chamber_y + 1, 2))


@feature("interior")
def burial_chamber(site: Site, painter: Painter) -> None:
    plan, chamber = site.plan, site.plan.burial_chamber
    bottom, top = chamber.lo[1], chamber.hi[1]
    painter.box(chamber.grown(1, 0, 1).layers(bottom - 1, bottom), "paving")
    for corbel in range(_CORBELS + 1):
        painter.box(chamber.grown(0, 0, -corbel).layers(bottom, top - _CORBELS + corbel), CARVE)
    painter.box(dais(plan), "basalt")
    painter.mark("burial_chamber", plan.at(0, bottom, 5))

"""The apron before the portico, and the ramp or cutting that joins it to the sand."""

import numpy as np
from numpy.typing import ArrayLike

from levelsmith.pyramid.phases import feature
from levelsmith.pyramid.site import Site
from levelsmith.voxel.box import Box
from levelsmith.voxel.painting.footprint import Footprint
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.painting.rules import CARVE


@feature("entrance")
def approach(site: Site, painter: Painter) -> None:
    _level(site, painter, site.plan.apron, site.plan.ground_y)
    for leg in site.plan.causeway:
        _level(site, painter, leg.box, leg.column_levels)


def _level(site: Site, painter: Painter, footprint: Box, levels: ArrayLike) -> None:
    """Bank the ground up to the levels or cut it down to them, and pave it."""
    plan = site.plan
    x0, _, z0 = footprint.lo
    ground = site.terrain.heights(footprint)
    paving = np.broadcast_to(levels, ground.shape)
    # The bank rests on the buried face where that is higher, and never enters the body.
    south = z0 + Footprint(footprint).z - plan.center[1]
    over_face = np.where(south <= plan.half_width, plan.apex_y - south + 1, ground)
    painter.columns(x0, z0, np.maximum(ground, over_face), paving, "masonry")
    painter.columns(x0, z0, paving, paving + 1, "paving")
    painter.columns(x0, z0, paving + 1, ground + 1, CARVE)

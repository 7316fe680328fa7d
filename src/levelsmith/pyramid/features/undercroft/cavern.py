"""The cavern east of the burial chamber, with its still lake and its pool of lava."""

import functools

import numpy as np

from levelsmith.core.randomness import below, decision_key, happens, mix, odds
from levelsmith.pyramid.features.stairs import passage
from levelsmith.pyramid.phases import feature
from levelsmith.pyramid.site import Site
from levelsmith.voxel.box import Box
from levelsmith.voxel.painting.footprint import Footprint, Oval, PerColumn, fullest_row
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.painting.rules import CARVE, replace

# The tunnel from the burial chamber runs east along this line, south of the axis.
TUNNEL_Z = 4

_RIM = 1000
# Lobes pull an edge in to no less than three quarters of its radius.
_LOBE_SIZE, _DEEPEST_LOBE = 6, 70
_LEAST_HEADROOM = 3
_DRIPSTONE_ODDS = odds(0.4)


_DOME, _LAKE, _LAVA = Oval(0, 0, 100, 100), Oval(16, -22, 56, 48), Oval(-10, 52, 40, 20)


def _reach(site: Site, oval: Oval) -> PerColumn:
    """How far out in an oval each column lies: 0 in its middle, and `_RIM` at its ragged edge."""
    return _ragged_oval(site.key, site.plan.cavern, oval)


# The cavern and its pools ask for the same three ovals, one after the other.
@functools.lru_cache(maxsize=3)
def _ragged_oval(key: int, cavern: Box, oval: Oval) -> PerColumn:
    columns, edge_key = Footprint(cavern), decision_key(key, "cavern.edge", oval.x)
    lobes = columns.smooth_noise(edge_key, _LOBE_SIZE, _DEEPEST_LOBE)
    return columns.squared_distances(oval) * (100 + lobes) // 1000


def _pool_depths(site: Site, oval: Oval) -> PerColumn:
    """One cell deep at the shore and two further out, so that a dry pool can be climbed out of."""
    reach = _reach(site, oval)
    return np.where(reach < _RIM // 2, 2, np.where(reach < _RIM, 1, 0))


def _dripstone_lengths(painter: Painter, columns: Footprint) -> PerColumn:
    """Dripstones keep to every third column, so no ring of them can close on anyone."""
    draws = mix(painter.key("dripstone", columns.z), columns.x)
    drips = (columns.x % 3 == 1) & (columns.z % 3 == 1) & happens(draws, _DRIPSTONE_ODDS)
    return np.where(drips, 1 + below(draws, 3), 0)


@feature("interior")
def cavern(site: Site, painter: Painter) -> None:
    plan = site.plan
    (x0, bottom, z0), (x1, top, _) = plan.cavern
    reach = _reach(site, _DOME)
    dripstones = _dripstone_lengths(painter, Footprint(plan.cavern))
    dome = top - (top - bottom - _LEAST_HEADROOM + 1) * reach**2 // _RIM**2
    roof = np.maximum(dome - dripstones, bottom + _LEAST_HEADROOM)
    depths = _pool_depths(site, _LAKE) + _pool_depths(site, _LAVA)
    in_a_pool = depths > 0
    scorched = _reach(site, _LAVA) < 2 * _RIM
    near_the_wall = reach > _RIM * 7 // 10
    stalagmites = np.where(near_the_wall & ~scorched, dripstones, 0)
    floor = np.where(in_a_pool, bottom - depths, bottom + stalagmites)
    painter.columns(x0, z0, bottom - 3, bottom, "basalt", where=scorched)
    painter.columns(x0, z0, floor, roof, CARVE, where=(reach < _RIM) | in_a_pool)
    wall, middle = plan.burial_chamber.hi[0] - plan.center[0], (x0 + x1) // 2 - plan.center[0]
    y = plan.chamber_y
    painter.box(plan.box((wall, y + 1, TUNNEL_Z - 1), (middle, y + 3, TUNNEL_Z + 1)), CARVE)
    passage(painter, plan.box((wall, y, TUNNEL_Z - 1), (wall + 5, y, TUNNEL_Z + 1)), 4)


def _fill_pool(site: Site, painter: Painter, oval: Oval, fluid: str, kind: str) -> None:
    """Fill a pool level with its bank, and mark the shore that faces the cavern's middle."""
    x0, bottom, z0 = site.plan.cavern.lo
    depths = _pool_depths(site, oval)
    painter.columns(x0, z0, bottom - depths, bottom, replace("air", fluid))
    row, wet = fullest_row(depths)
    shore = wet.start - 1 if oval.x > 0 else wet.stop
    painter.mark(kind, (x0 + shore, bottom, z0 + row))


@feature("fluids", when=lambda settings: settings.fluids.lake)
def lake(site: Site, painter: Painter) -> None:
    _fill_pool(site, painter, _LAKE, "water", "lake")


@feature("fluids", when=lambda settings: settings.fluids.lava)
def lava(site: Site, painter: Painter) -> None:
    _fill_pool(site, painter, _LAVA, "lava", "lava")

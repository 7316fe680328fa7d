"""The cavern east of the burial chamber, with its still lake and its pool of lava."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.randomness import below, decision_key, happens, mix, odds
from levelsmith.pyramid.feature import feature
from levelsmith.pyramid.features.stairs import passage
from levelsmith.pyramid.site import Site
from levelsmith.voxel.painter import Painter
from levelsmith.voxel.rules import CARVE, replace

Field = NDArray[np.int64]

# The tunnel from the burial chamber runs east along this line, south of the axis.
TUNNEL_Z = 4

_RIM = 1000
_RAGGED = 110
_LEAST_HEADROOM = 3
_DRIPSTONE_ODDS = odds(0.4)


class _Oval(NamedTuple):
    """A middle and two radii, in hundredths of the cavern's own radii."""

    x: int
    z: int
    across: int
    along: int


_DOME, _LAKE, _LAVA = _Oval(0, 0, 100, 100), _Oval(22, -27, 50, 42), _Oval(-12, 57, 36, 19)


def _reach(site: Site, oval: _Oval) -> Field:
    """For each [z, x] column of the cavern: 0 in the oval's middle, `_RIM` at its ragged edge."""
    _, depth, width = site.plan.cavern.shape
    x, z = np.arange(width), np.arange(depth)[:, None]
    u = ((2 * x + 1 - width) * 100 - oval.x * width) * 100 // (oval.across * width)
    v = ((2 * z + 1 - depth) * 100 - oval.z * depth) * 100 // (oval.along * depth)
    lumps = mix(decision_key(site.key, "cavern.edge", oval.x, z // 3), x // 3)
    return np.asarray((u * u + v * v) // 10 + below(lumps, _RAGGED), np.int64)


def _pool_depths(site: Site, oval: _Oval) -> Field:
    """One cell deep at the shore and two further out, so that a dry pool can be climbed out of."""
    reach = _reach(site, oval)
    return (reach < _RIM).astype(np.int64) + (reach < _RIM // 2)


@feature("interior")
def cavern(site: Site, painter: Painter) -> None:
    plan = site.plan
    (x0, bottom, z0), (x1, top, z1) = plan.cavern
    reach, x, z = _reach(site, _DOME), np.arange(x1 - x0), np.arange(z1 - z0)[:, None]
    roof = top - (top - bottom - _LEAST_HEADROOM + 1) * reach**2 // _RIM**2
    # Dripstones keep to every third column, so no ring of them can close on anyone.
    draws = mix(painter.key("dripstone", z), x)
    drips = (x % 3 == 1) & (z % 3 == 1) & happens(draws, _DRIPSTONE_ODDS)
    length = drips * (1 + below(draws, 3))
    roof = np.maximum(roof - length, bottom + _LEAST_HEADROOM)
    floor = bottom + length * (reach > _RIM * 7 // 10)
    floor -= _pool_depths(site, _LAKE) + _pool_depths(site, _LAVA)
    scorched = _reach(site, _LAVA) < 2 * _RIM
    painter.columns(x0, z0, bottom - 3, np.where(scorched, bottom, bottom - 3), "basalt")
    painter.columns(x0, z0, floor, np.where(reach < _RIM, roof, floor), CARVE)
    wall, middle = plan.burial_chamber.hi[0] - plan.center[0], (x0 + x1) // 2 - plan.center[0]
    y = plan.chamber_y
    painter.box(plan.box((wall, y + 1, TUNNEL_Z - 1), (middle, y + 3, TUNNEL_Z + 1)), CARVE)
    passage(painter, plan.box((wall, y, TUNNEL_Z - 1), (wall + 5, y, TUNNEL_Z + 1)), 4)


def _fill_pool(site: Site, painter: Painter, oval: _Oval, fluid: str, kind: str) -> None:
    """Fill a pool level with its bank, and mark the shore that faces the cavern's middle."""
    x0, bottom, z0 = site.plan.cavern.lo
    depths = _pool_depths(site, oval)
    painter.columns(x0, z0, bottom - depths, bottom, replace("air", fluid))
    row = int(depths.sum(axis=1).argmax())
    wet = np.flatnonzero(depths[row])
    shore = wet[0] - 1 if oval.x > 0 else wet[-1] + 1
    painter.mark(kind, (x0 + int(shore), bottom, z0 + row))


@feature("fluids", when=lambda settings: settings.fluids.lake)
def lake(site: Site, painter: Painter) -> None:
    _fill_pool(site, painter, _LAKE, "water", "lake")


@feature("fluids", when=lambda settings: settings.fluids.lava)
def lava(site: Site, painter: Painter) -> None:
    _fill_pool(site, painter, _LAVA, "lava", "lava")

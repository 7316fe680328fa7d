"""The cavern east of the burial chamber, with its still lake and its pool of lava."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.randomness import below, decision_key, happens, mix, odds
from levelsmith.pyramid.features.stairs import passage
from levelsmith.pyramid.phases import feature
from levelsmith.pyramid.site import Site
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.painting.rules import CARVE, replace

Field = NDArray[np.int64]

# The tunnel from the burial chamber runs east along this line, south of the axis.
TUNNEL_Z = 4

_RIM = 1000
# Lobes pull an edge in to no less than three quarters of its radius.
_LOBE_SIZE, _DEEPEST_LOBE = 6, 70
_LEAST_HEADROOM = 3
_DRIPSTONE_ODDS = odds(0.4)


class _Oval(NamedTuple):
    """A middle and two radii, in hundredths of the cavern's own radii."""

    x: int
    z: int
    across: int
    along: int


_DOME, _LAKE, _LAVA = _Oval(0, 0, 100, 100), _Oval(16, -22, 56, 48), _Oval(-10, 52, 40, 20)


def _reach(site: Site, oval: _Oval) -> Field:
    """For each [z, x] column of the cavern: 0 in the oval's middle, `_RIM` at its ragged edge."""
    return _ragged_oval(site.key, *site.plan.cavern.shape[1:], oval)


# The cavern and its pools ask for the same three ovals, one after the other.
@functools.lru_cache(maxsize=3)
def _ragged_oval(key: int, depth: int, width: int, oval: _Oval) -> Field:
    x, z = np.arange(width), np.arange(depth)[:, None]
    u = ((2 * x + 1 - width) * 100 - oval.x * width) * 100 // (oval.across * width)
    v = ((2 * z + 1 - depth) * 100 - oval.z * depth) * 100 // (oval.along * depth)
    lobes = _lobes(decision_key(key, "cavern.edge", oval.x), x, z)
    return np.asarray((u * u + v * v) * (100 + lobes) // 1000, np.int64)


def _lobes(key: int, x: Field, z: Field) -> Field:
    """Smooth noise from 0 to `_DEEPEST_LOBE`: random values on a lattice, blended between."""
    (column, east), (row, south) = np.divmod(x, _LOBE_SIZE), np.divmod(z, _LOBE_SIZE)
    draws = mix(mix(key, np.arange(row.max() + 2)[:, None]), np.arange(column.max() + 2))
    lattice = below(draws, _DEEPEST_LOBE + 1)
    rows = lattice[:, column] * (_LOBE_SIZE - east) + lattice[:, column + 1] * east
    blended = rows[row[:, 0]] * (_LOBE_SIZE - south) + rows[row[:, 0] + 1] * south
    return np.asarray(blended // _LOBE_SIZE**2, np.int64)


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
    depths = _pool_depths(site, _LAKE) + _pool_depths(site, _LAVA)
    scorched = _reach(site, _LAVA) < 2 * _RIM
    stalagmites = length * ((reach > _RIM * 7 // 10) & ~scorched)
    floor = bottom + np.where(depths, -depths, stalagmites)
    painter.columns(x0, z0, bottom - 3, np.where(scorched, bottom, bottom - 3), "basalt")
    hollow = (reach < _RIM) | (floor < bottom)
    painter.columns(x0, z0, floor, np.where(hollow, roof, floor), CARVE)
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

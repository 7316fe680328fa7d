"""The river grotto: a serpentine course between two banks, its bridge, and the portal to it."""

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.randomness import below, decision_key, mix
from levelsmith.pyramid.features.stairs import passage
from levelsmith.pyramid.phases import feature
from levelsmith.pyramid.settings import Settings
from levelsmith.pyramid.site import Site
from levelsmith.voxel.painting.footprint import Footprint, PerColumn
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.painting.rules import CARVE, replace

# From the middle of the stream to the last water, and to the last of the bank.
WATER_HALF, BANK_HALF = 3, 8
BRIDGE_HALF = 2
BRIDGE_REACH = WATER_HALF + 2

_BEND_LENGTHS = range(20, 30)
_END_TAPER = 6


def has_river(settings: Settings) -> bool:
    return settings.river.enabled


def course(site: Site) -> NDArray[np.int64]:
    """The z of the middle of the stream, for each x of the grotto. Each bend is a parabola."""
    (x0, _, z0), (x1, _, z1) = site.plan.grotto
    key = decision_key(site.key, "river.course")
    length = _BEND_LENGTHS[below(key, len(_BEND_LENGTHS))]
    bend, along = np.divmod(np.arange(x0, x1) - site.plan.center[0], length)
    swing = (z1 - z0) // 2 - BANK_HALF
    # This is 4 * swing * t * (1 - t) for t = along / length, rounded to the nearest cell.
    offset = (8 * swing * along * (length - along) + length**2) // (2 * length**2)
    swings_south = (bend + key % 2) % 2 == 1
    return np.asarray((z0 + z1) // 2 + np.where(swings_south, offset, -offset), np.int64)


def crossing(site: Site) -> int:
    """How far south of the axis the bridge stands: the stream is midway between its bends there."""
    (_, _, z0), (_, _, z1) = site.plan.grotto
    return (z0 + z1) // 2 - site.plan.center[1]


def _off_stream(site: Site) -> PerColumn:
    """How far each column of the grotto lies from the middle of the stream."""
    grotto = site.plan.grotto
    return abs(grotto.lo[2] + Footprint(grotto).z - course(site))


def _bed(site: Site, off_stream: PerColumn) -> PerColumn:
    """The lowest open layer of each column. The channel shelves, so it can be climbed out of."""
    return site.plan.chamber_y + 1 - np.clip(WATER_HALF + 1 - off_stream, 0, 2)


@feature("river", when=has_river)
def grotto(site: Site, painter: Painter) -> None:
    (x0, bottom, z0), (_, top, _) = site.plan.grotto
    columns, off_stream = Footprint(site.plan.grotto), _off_stream(site)
    bed = _bed(site, off_stream)
    # The roof is an arch over the stream. It is rough in squares of two, and sinks at both ends.
    arch = off_stream**2 // 18
    rough = below(mix(painter.key("roof", columns.z // 2), columns.x // 2), 2)
    taper = np.maximum(_END_TAPER - columns.from_west_or_east, 0) // 2
    roof = np.maximum(top - arch - rough - taper, bottom + 3)
    painter.columns(x0, z0, bed - 1, bottom, "basalt", where=off_stream <= WATER_HALF + 1)
    painter.columns(x0, z0, bed, roof, CARVE, where=off_stream <= BANK_HALF)


@feature("river", when=has_river)
def bridge(site: Site, painter: Painter) -> None:
    plan, z = site.plan, crossing(site)
    deck = plan.chamber_y + 1
    span = plan.box((-BRIDGE_HALF, deck, z - BRIDGE_REACH), (BRIDGE_HALF, deck, z + BRIDGE_REACH))
    painter.box(span, "masonry")
    painter.box(span.grown(-1, 0, 0), "paving")
    for x in (-BRIDGE_HALF, BRIDGE_HALF):
        painter.box(
            plan.box((x, deck + 1, z - WATER_HALF), (x, deck + 1, z + WATER_HALF)), "casing"
        )
    painter.mark("bridge", plan.at(0, deck + 1, z))


@feature("river", when=has_river)
def portal(site: Site, painter: Painter) -> None:
    plan, y = site.plan, site.plan.chamber_y
    wall = plan.burial_chamber.lo[2] - 1 - plan.center[1]
    painter.box(plan.box((-2, y + 1, wall), (2, y + 5, wall)), "casing_band")
    passage(painter, plan.box((-1, y, wall), (1, y, crossing(site) + BRIDGE_REACH + 1)), 4)


@feature("fluids", when=has_river)
def river_water(site: Site, painter: Painter) -> None:
    x0, bank, z0 = site.plan.grotto.lo
    painter.columns(x0, z0, _bed(site, _off_stream(site)), bank, replace("air", "water"))

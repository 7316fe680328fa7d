"""Helpers for dressing landmarks, the places that occur once and lie about the axis."""

from collections.abc import Iterable

from levelsmith.pyramid.features.dressing.looks import Look
from levelsmith.pyramid.features.dressing.paintwork import frieze
from levelsmith.pyramid.features.dressing.spots import Arrangement, columns_of, furnish, moved
from levelsmith.pyramid.site import Site
from levelsmith.voxel.box import EAST, WEST, Box
from levelsmith.voxel.painting.painter import Painter

# The sign of x on each side of the axis, and the turn that faces the axis from there.
FLANKS = ((-1, EAST), (1, WEST))


def set_out(site: Site, painter: Painter, look: Look, place: Arrangement, y: int) -> None:
    """Furnish an arrangement whose middle is on the axis, and whose lowest open layer is `y`."""
    spots = place.spots()
    draws = painter.key("spot", *columns_of(spots))
    furnish(painter, site.settings.decor, look, moved(spots, site.plan.at(0, y, 0)), draws)


def paint_friezes(site: Site, painter: Painter, look: Look, boxes: Iterable[Box]) -> None:
    if site.settings.decor.friezes:
        for box in boxes:
            painter.box(box, frieze(look))

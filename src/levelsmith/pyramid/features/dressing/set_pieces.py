"""What the places that occur once have in common: an arrangement about the axis, and paint."""

from collections.abc import Iterable

import numpy as np

from levelsmith.pyramid.features.dressing.looks import Look
from levelsmith.pyramid.features.dressing.paintwork import frieze
from levelsmith.pyramid.features.dressing.spots import EAST, WEST, Arrangement, furnish
from levelsmith.pyramid.site import Site
from levelsmith.voxel.box import Box
from levelsmith.voxel.painting.painter import Painter

# The sign of x on each side of the axis, and the turn that faces the axis from there.
FLANKS = ((-1, EAST), (1, WEST))


def set_out(site: Site, painter: Painter, look: Look, place: Arrangement, y: int) -> None:
    """Furnish an arrangement whose middle is on the axis, and whose lowest open layer is `y`."""
    spots = place.spots()
    draws = painter.key("spot", spots[:, 0], spots[:, 2])
    spots += np.array([*site.plan.at(0, y, 0), 0, 0, 0])
    furnish(painter, site.settings.decor, look, spots, draws)


def paint_friezes(site: Site, painter: Painter, look: Look, boxes: Iterable[Box]) -> None:
    if site.settings.decor.friezes:
        for box in boxes:
            painter.box(box, frieze(look))

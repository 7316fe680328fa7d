"""Seats: the cells of a build that can take a pickup, a marker or a creature."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.themes.hand_made.mockup import SIDES, Mask, Mockup, shifted
from levelsmith.voxel.box import Cells

Flags = NDArray[np.bool_]


class Seats(NamedTuple):
    """Each array has a row for each seat."""

    cells: Cells
    distance: NDArray[np.int64]
    """How many steps it lies from the nearest way in."""
    is_bare: Flags
    """Whether nothing of the build is there, not even a carpet, and its floor is a whole block."""
    is_roomy: Flags
    """Whether there is floor on all four sides of it."""
    is_aside: Flags
    """Whether it lies by a wall, where a chest would be in nobody's way."""


def seats_in(mockup: Mockup, cells: Cells, distances: NDArray[np.int32], chosen: Mask) -> Seats:
    """Those of the walked `cells` that are dry floor and lie in `chosen`."""
    is_walked = mockup.mask_of(cells)
    is_air = mockup.where(lambda material: material.kind == "air")
    is_firm = mockup.where(lambda material: material.firm)
    is_floor = is_walked & mockup.is_floor
    beside = [shifted(is_floor, side) for side in SIDES]
    sides = np.sum(beside, axis=0)
    # Two open sides are one stretch of floor if the corner between them is open too.
    corners = np.sum(
        [
            beside[turn - 1] & beside[turn] & shifted(beside[turn], SIDES[turn - 1])
            for turn in range(4)
        ],
        axis=0,
    )
    # A step, a ladder or a door beside it might have no other way to it.
    leads_on = shifted(is_walked, (0, 1, 0)) | shifted(is_walked, (0, -1, 0)) | is_walked & ~is_air
    is_aside = (sides < len(SIDES)) & (sides - corners == 1)
    is_aside &= ~np.any([shifted(leads_on, side) for side in SIDES], axis=0)
    x, y, z = (cells - mockup.box.lo).T
    is_seat = (chosen & is_floor)[y, z, x]
    at = y[is_seat], z[is_seat], x[is_seat]
    return Seats(
        cells[is_seat],
        distances[is_seat].astype(np.int64),
        (is_air & shifted(is_air, (0, 1, 0)) & shifted(is_firm, (0, -1, 0)))[at],
        sides[at] == len(SIDES),
        is_aside[at],
    )

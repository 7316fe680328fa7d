"""Rocks: a banded outcrop, with boulders lying around it."""

import numpy as np

from levelsmith.voxel.box import Box, turned
from levelsmith.voxel.desert.patch import Patch
from levelsmith.voxel.painting.rules import replace

_BOULDER_OFFSET = 8
_SEAM_SPACING = 3


def rocks(patch: Patch) -> None:
    radius = patch.pick(3, 5, "radius")
    height = patch.pick(radius - 1, 2 * radius, "height")
    _crag(patch, 0, 0, radius, height)
    for side in range(4):
        # Each keeps to its side, a cell from the rest, so that together they close nothing in.
        if size := patch.pick(0, 2, "boulder", side):
            aside = patch.pick(-3, 6, "aside", side)
            _crag(patch, *turned(_BOULDER_OFFSET, aside, side), size, size)
    ground = int(patch.ground[patch.half, patch.half])
    x, _, z = patch.at(0, 0, 0)
    outcrop = Box((x - radius, 0, z - radius), (x + radius + 1, 1, z + radius + 1))
    for y in range(ground + 2, ground + height, _SEAM_SPACING):
        patch.painter.box(outcrop.layer(y), replace("outcrop", "outcrop_seam"))


def _crag(patch: Patch, dx: int, dz: int, radius: int, height: int) -> None:
    """A steep cone with a slanting top. It has no overhang, and no hollow to be caught in."""
    east = np.arange(1 - radius, radius + 1)
    south = east[:, None]
    draw = patch.draw("shape", dx, dz)
    skew, tilt_x, tilt_z = draw % 3 - 1, (draw >> 8) % 5 - 2, (draw >> 16) % 5 - 2
    # The axis runs between four columns, so distances from it are counted in half cells.
    halves_east, halves_south = 2 * east - 1, 2 * south - 1
    squared = halves_east**2 + halves_south**2 + skew * halves_east * halves_south // 2
    inside_rim = 2 * radius + 0.5 - np.sqrt(squared)
    cone = np.ceil(inside_rim * (height + 1) / (radius + 1)).astype(np.int64)
    slanting_top = height + (tilt_x * east + tilt_z * south) // 4
    rise = np.minimum(cone, slanting_top)
    ground = patch.ground[patch.half + dz + south, patch.half + dx + east]
    x, _, z = patch.at(dx + 1 - radius, 0, dz + 1 - radius)
    top = ground[radius, radius] + 1 + rise
    patch.painter.columns(x, z, ground + 1, top, "outcrop", where=rise > 0)

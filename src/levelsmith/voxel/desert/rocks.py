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
        patch.painter.box(outcrop.layers(y, y + 1), replace("outcrop", "outcrop_seam"))


def _crag(patch: Patch, dx: int, dz: int, radius: int, height: int) -> None:
    """A steep cone with a slanting top. It has no overhang, and no hollow to be caught in."""
    across = np.arange(1 - radius, radius + 1)
    along = across[:, None]
    draw = patch.draw("shape", dx, dz)
    skew, tilt_x, tilt_z = draw % 3 - 1, (draw >> 8) % 5 - 2, (draw >> 16) % 5 - 2
    u, v = 2 * across - 1, 2 * along - 1
    inside = 2 * radius + 0.5 - np.sqrt(u * u + v * v + skew * u * v // 2)
    sides = np.ceil(inside * (height + 1) / (radius + 1)).astype(np.int64)
    rise = np.minimum(sides, height + (tilt_x * across + tilt_z * along) // 4)
    ground = patch.ground[patch.half + dz + along, patch.half + dx + across]
    x, _, z = patch.at(dx + 1 - radius, 0, dz + 1 - radius)
    top = np.where(rise > 0, ground[radius, radius] + 1 + rise, ground)
    patch.painter.columns(x, z, ground + 1, top, "outcrop")

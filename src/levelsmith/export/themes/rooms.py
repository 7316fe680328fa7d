"""Pictures of one room."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from levelsmith.export import eye
from levelsmith.export.eye.renderer import EYE_HEIGHT
from levelsmith.export.isometric import Direction, render
from levelsmith.export.themes.cards import Size, mounted
from levelsmith.voxel.box import Cell
from levelsmith.voxel.region import Region

_GROUND = "#121118"
_EYE, _SUN = Direction(28, 44), Direction(65, 64)
_MARGIN = 24
# The depth and width of the open floor that the eye needs before it.
_CLEAR_VIEW = 4, 3
# A picture of this width needs only one ray a pixel.
_SHARP_ENOUGH = 1200
# How high the near walls, the floor just behind them, and all the rest are cut, over the floor.
_CUTS = 0, 2, 4


class ShownRoom(NamedTuple):
    name: str
    remark: str
    region: Region
    """The room, its shell, and one more cell of rock all round."""
    doorway: Cell
    """Where one stands in its south wall."""


def from_the_doorway(room: ShownRoom, size: Size) -> Image.Image:
    """As a player sees it who has just come in."""
    place = np.add(_first_clear_view(room), (0.5, EYE_HEIGHT, 0.6))
    (west, _, north), (east, _, _) = room.region.box
    direction = (west + east) / 2 - place[0], 0, north - place[2]
    samples = 2 if size[0] < _SHARP_ENOUGH else 1
    return eye.render(room.region, place.tolist(), direction, size, samples=samples)


def _first_clear_view(room: ShownRoom) -> Cell:
    """Just inside the doorway, or farther in if a wall is ahead, as on the way into a build."""
    (x, y, z), (west, bottom, north) = room.doorway, room.region.origin
    at_eye_level = room.region.voxels[y + 1 - bottom]
    is_open = room.region.palette.firm[at_eye_level] == 0
    is_clear = sliding_window_view(is_open, _CLEAR_VIEW).all(axis=(2, 3))
    depth, width = _CLEAR_VIEW
    is_air = at_eye_level[depth - 1 :, width // 2 : -(width // 2)] == 0
    rows, columns = np.nonzero(is_clear & is_air)
    if not len(rows):
        return x, y, z - 1
    xs, zs = columns + width // 2 + west, rows + depth - 1 + north
    nearest = np.argmin(abs(xs - x) + abs(zs - (z - 1)))
    return int(xs[nearest]), y, int(zs[nearest])


def cut_open(room: ShownRoom, size: Size) -> Image.Image:
    """From above, without its ceiling and its two near walls."""
    region, floor = room.region.part(room.region.box.grown(-1, -1, -1)), room.doorway[1]
    is_firm = region.palette.firm[region.voxels[floor + 1 - region.origin[1]]] > 0
    is_firm[-1] = True
    # Masonry is near if open floor lies to the north or west of it, and none the other way.
    is_near = np.zeros_like(is_firm)
    for axis in (0, 1):
        opens_before = (~is_firm).cumsum(axis)
        is_near |= is_firm & (opens_before > 0) & (opens_before == opens_before.take([-1], axis))
    is_near[-1] = is_near[:, -1] = True
    beside_near = np.roll(is_near, -1, axis=0) | np.roll(is_near, -1, axis=1)
    ceiling = floor + np.select([is_near, beside_near & ~is_firm], _CUTS[:2], _CUTS[2])
    inner = size[0] - _MARGIN, size[1] - _MARGIN
    return mounted(render(region, inner, eye=_EYE, sun=_SUN, ceiling=ceiling), size, _GROUND)

"""Pictures of one room."""

from typing import NamedTuple

import numpy as np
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
    place = np.add(room.doorway, (0.5, EYE_HEIGHT, -0.4))
    (west, _, north), (east, _, _) = room.region.box
    direction = (west + east) / 2 - place[0], 0, north - place[2]
    samples = 2 if size[0] < _SHARP_ENOUGH else 1
    return eye.render(room.region, place.tolist(), direction, size, samples=samples)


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

"""From a region and an eye to a picture."""

import math
from collections.abc import Sequence

import numpy as np
from PIL import Image

from levelsmith.core.errors import InputError
from levelsmith.core.threads import side_by_side
from levelsmith.export.eye.scene import scene_of
from levelsmith.export.eye.shading import Shader
from levelsmith.export.isometric.renderer import SIDES
from levelsmith.voxel.box import Box
from levelsmith.voxel.region import Region

EYE_HEIGHT = 1.62
"""Of a player, over the floor."""

_SEEN_WITHIN = 56
_RAYS_AT_ONCE = 1 << 15


def render(
    region: Region,
    eye: Sequence[float],
    direction: Sequence[float],
    size: tuple[int, int],
    *,
    field_of_view: float = 90,
    samples: int = 2,
) -> Image.Image:
    """An RGB picture from the world point `eye` along `direction`, each (x, y, z).

    `field_of_view` is in degrees from left to right. Each pixel is the mean of `samples` squared.
    """
    region.validate()
    x, y, z = map(math.floor, eye)
    if not region.box.holds((x, y, z)):
        raise InputError(f"the eye at {tuple(eye)} is outside {region.box.lo} to {region.box.hi}")
    if any(side not in SIDES for side in size):
        raise InputError(f"a picture of {size} needs sides from {SIDES[0]} to {SIDES[-1]} pixels")
    if not (direction[0] or direction[2]):
        raise InputError(f"the direction {tuple(direction)} must lead to some side")
    near = Box.spanning((x, y, z), (x, y, z)).grown(*[_SEEN_WITHIN] * 3)
    # Daylight comes from far above, so the box reaches the region's top.
    box = near.layers(near.lo[1], region.box.hi[1]).overlap(region.box)
    shader = Shader(region.part(box), scene_of(region, box, (x, y, z)), np.subtract(eye, box.lo))
    width, height = (side * samples for side in size)
    forward = np.divide(direction, math.hypot(*direction))
    right = np.cross(forward, (0, 1, 0))
    right *= 2 * math.tan(math.radians(field_of_view) / 2) / width / np.linalg.norm(right)
    down = np.cross(forward, right)
    across = forward[:, None] + right[:, None] * (np.arange(width) + (1 - width) / 2)
    downward = down[:, None] * (np.arange(height) + (1 - height) / 2)
    pixels, step = np.empty((height, width, 3), np.uint8), max(_RAYS_AT_ONCE // width, 1)

    def draw_band(top: int) -> None:
        rows = slice(top, top + step)
        rays = np.add(across[:, None], downward[:, rows, None], dtype=np.float32).reshape(3, -1)
        rays /= np.sqrt((rays * rays).sum(axis=0))
        for channel, colors in enumerate(shader.colors(rays)):
            pixels[rows, :, channel] = 255 * colors.reshape(-1, width)

    side_by_side(draw_band, range(0, height, step))
    return Image.fromarray(pixels).reduce(samples)

"""The stones that hide a secret passage: a cell of wall, with a faint crack on both faces."""

import dataclasses
import functools

import numpy as np
from numpy.typing import NDArray

from levelsmith.voxel.colors import darkened
from levelsmith.voxel.materials import Material
from levelsmith.voxel.microvoxels import MICRO, Prop
from levelsmith.voxel.textures import texture

SECRET_HOST = "secret_panel"
# The crack's column in each row. It ends where it starts, so it runs on through the next cell.
_CRACK = (7, 7, 8, 9, 9, 10, 9, 8, 8, 7, 6, 5, 5, 6, 6, 7)
_CRACK_SHADE = 0.66
# A texel that is darker than this share of the mean is taken for a joint between stones.
_JOINT = 0.93
_MOST_COLORS = 12

Texels = NDArray[np.uint8]


def secret_host(stone: Material) -> Material:
    """It has the blocks of the stone."""
    return dataclasses.replace(
        stone, name=SECRET_HOST, resistance=1, host=True, screens=True, tags=(), texture=""
    )


@functools.lru_cache(64)
def secret_panel(wall: Material) -> Prop:
    texels = texture(wall)[:MICRO, :MICRO][::-1]
    face, colors = _in_few_colors(texels) if wall.texture else _in_two_shades(texels)
    face[np.arange(MICRO), _CRACK] = len(colors) + 1
    cells = np.ones((MICRO,) * 3, np.uint8)
    cells[:, 0] = cells[:, -1] = face
    colors = *colors, darkened(wall.color if wall.texture else colors[0], _CRACK_SHADE)
    return Prop(f"secret_{wall.name}", cells, colors, SECRET_HOST, support=None)


def _in_few_colors(texels: Texels) -> tuple[Texels, tuple[str, ...]]:
    """A wall's own image may have any colours, and two would give the secret away."""
    from PIL import Image

    few = Image.fromarray(texels).quantize(_MOST_COLORS)
    palette = np.array(few.getpalette(), np.uint8).reshape(-1, 3)
    return np.asarray(few) + 1, tuple("#" + bytes(color).hex() for color in palette)


def _in_two_shades(texels: Texels) -> tuple[Texels, tuple[str, ...]]:
    """The stones and the joints of a pattern, which so take few quads."""
    brightness = texels.sum(axis=2)
    is_joint = brightness < _JOINT * brightness.mean()
    stone = "#" + bytes(texels[~is_joint].mean(axis=0).astype(np.uint8)).hex()
    joint_shade = (
        brightness[is_joint].mean() / brightness[~is_joint].mean() if is_joint.any() else 1
    )
    return np.where(is_joint, 2, 1).astype(np.uint8), (stone, darkened(stone, joint_shade))

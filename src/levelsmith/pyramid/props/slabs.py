"""The two quarter-voxel slabs: a crumbling cover over a pit, and a panel over a secret passage."""

import functools
import itertools

import numpy as np
from numpy.typing import NDArray

from levelsmith.voxel.colors import darkened
from levelsmith.voxel.materials import Material, Palette
from levelsmith.voxel.microvoxels import MICRO, Prop

_THICKNESS = MICRO // 4
# Each crack is a run of (row, column) corners. Cracks line up from one slab to the next.
_CRACKS = (
    ((0, 5), (4, 5), (4, 8), (9, 8), (9, 5), (15, 5)),
    ((11, 0), (11, 5)),
    ((7, 8), (7, 12), (11, 12), (11, 15)),
)
_CRACK_SHADE = 0.62


def cover(palette: Palette) -> Prop:
    """A skin whose top is flush with the floor around it."""
    return _slab(palette.materials[palette.value("cracked_slab")], upright=False)


def panel(palette: Palette) -> Prop:
    """A partition across the middle of its cell."""
    return _slab(palette.materials[palette.value("secret_panel")], upright=True)


@functools.lru_cache(maxsize=64)
def _slab(material: Material, upright: bool) -> Prop:
    cells = np.zeros((MICRO,) * 3, np.uint8)
    if upright:
        start = (MICRO - _THICKNESS) // 2
        cells[:, start : start + _THICKNESS, :] = _cracked_face()[:, None, :]
    else:
        cells[-_THICKNESS:] = _cracked_face()
    colors = material.color, darkened(material.color, _CRACK_SHADE)
    return Prop(material.name, cells, colors, material.name, support=None)


def _cracked_face() -> NDArray[np.uint8]:
    face = np.ones((MICRO, MICRO), np.uint8)
    for crack in _CRACKS:
        for (r0, c0), (r1, c1) in itertools.pairwise(crack):
            face[min(r0, r1) : max(r0, r1) + 1, min(c0, c1) : max(c0, c1) + 1] = 2
    return face

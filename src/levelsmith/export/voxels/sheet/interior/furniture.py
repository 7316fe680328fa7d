"""Furniture on a map: each model as it looks from above, with a line of ink around it."""

import functools

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from levelsmith.export.voxels.sheet.ground import Mask
from levelsmith.export.voxels.sheet.interior.inking import FLOOR, WALL, Canvas
from levelsmith.export.voxels.sheet.interior.plans import DEEPEST, HIGHEST, Plan, columns_of
from levelsmith.export.voxels.sheet.maps import Window
from levelsmith.voxel.colors import rgb
from levelsmith.voxel.microvoxels import MICRO, Model
from levelsmith.voxel.region import Region

# What hangs higher over the ground than this, such as a chandelier, would only hide the floor.
_HIGHEST_SHOWN = 1
# How far colours fade towards the floor's, so that the signs of the quest stand out among them.
_FADE, _OUTLINE_STRENGTH = 0.25, 0.6


def draw_furniture(canvas: Canvas, region: Region, plan: Plan, window: Window) -> Mask:
    """Gives the cells of the window that it covers."""
    models, cells, numbers, turns = region.microvoxels
    slab, covered = plan.storey.slab, np.zeros(canvas.cells.shape[:2], bool)
    near = np.arange(*cells[:, 1].searchsorted((slab - DEEPEST, slab + HIGHEST + 3)))
    columns = columns_of(region, cells[near])
    height = cells[near, 1] - plan.feet[columns]
    for layer in range(_HIGHEST_SHOWN + 1):
        shown = near[plan.is_open[columns] & (height == layer)]
        looks = numbers[shown].astype(np.int64) * 4 + turns[shown]
        for look in np.unique(looks).tolist():
            x, z = (cells[shown[looks == look]][:, ::2] - window.lo).T
            colors, opacity = _from_above(models[look // 4], look % 4, canvas.scale)
            canvas.cells[z, x] = canvas.cells[z, x] * (1 - opacity) + colors * opacity
            covered[z, x] = True
    return covered


@functools.lru_cache(maxsize=1024)
def _from_above(
    model: Model, turn: int, scale: int
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """The colour and the opacity of each pixel of its cell."""
    from_top = model.turned(turn)[::-1]
    depth = (from_top != 0).argmax(axis=0)
    values = np.take_along_axis(from_top, depth[None], axis=0)[0]
    colors = np.array([rgb(FLOOR), *map(rgb, model.colors)], float)[values]
    colors += _FADE * (rgb(FLOOR) - colors)
    # A model may go on in the next cell, so the cell's own edge is not inked.
    around = np.pad(values != 0, 1, "edge")
    is_inner = around[:-2, 1:-1] & around[2:, 1:-1] & around[1:-1, :-2] & around[1:-1, 2:]
    colors[~is_inner] += _OUTLINE_STRENGTH * (rgb(WALL) - colors[~is_inner])
    sprite = Image.fromarray(np.dstack([colors, 255 * (values != 0)]).astype(np.uint8))
    method = Image.Resampling.BOX if scale <= MICRO else Image.Resampling.BILINEAR
    pixels = np.asarray(sprite.resize((scale, scale), method), np.float32)
    return pixels[..., :3], pixels[..., 3:] / np.float32(255)

"""The two views at the head of the sheet: from outside, and cut open."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from levelsmith.export.isometric import Direction, render
from levelsmith.export.voxels.sheet.levels import Level
from levelsmith.export.voxels.sheet.outline import Outline
from levelsmith.voxel.box import Box
from levelsmith.voxel.region import Region

_OUTSIDE_EYE, _OUTSIDE_SUN = Direction(30, 24), Direction(-48, 30)
_CUTAWAY_EYE, _CUTAWAY_SUN = Direction(42, 35), Direction(72, 46)
_ZENITH, _HORIZON = "#4f86bd", "#f6e3c2"
# Where the sky is palest, from 0 at the top of the picture to 255.
_HORIZON_LEVEL = 110
# The desert that is kept around the tip, in voxels, and where the skyline lies, in half-widths of
# the tip behind its axis.
_DESERT_AROUND, _SKYLINE = 8, 1.6
# Walls are cut this many layers over their slab: over the torches, and under the lowest ceiling.
_WALL_STUMP = 3
# The layers of ground that are kept under the base.
_PLINTH = 4
_MOST_TERRACES, _NARROWEST_TERRACE = 4, 20
# About this much of a floor's section, in from the face, is solid stone.
_SOLID_RIM = 24


def outside_view(region: Region, outline: Outline | None, size: tuple[int, int]) -> Image.Image:
    """The part of the monument that stands over the sand, or else the whole region."""
    if outline is None:
        return render(region, size)
    half = _tip_half(outline)
    near = region.part(outline.around(4 * half, outline.ground_y - 2 * half, region.box.hi[1]))
    east, south = outline.offsets(near.box)
    toward_x, _, toward_z = _OUTSIDE_EYE.axes[2]
    # The land ends on a line across the view, which makes a level skyline.
    beyond = east * toward_x + south * toward_z < -_SKYLINE * half
    ceiling = np.where(beyond, near.box.lo[1], near.box.hi[1])
    x, z = outline.center
    focus = [(x + dx, outline.ground_y, z + dz) for dx in (-half, half) for dz in (-half, half)]
    focus.append((x, outline.apex_y + half // 4, z))
    land = render(near, size, eye=_OUTSIDE_EYE, sun=_OUTSIDE_SUN, ceiling=ceiling, focus=focus)
    fade = Image.linear_gradient("L").resize(size)
    sky = ImageOps.colorize(fade, _ZENITH, _HORIZON, whitepoint=_HORIZON_LEVEL)
    return Image.alpha_composite(sky.convert("RGBA"), land)


def cutaway_view(
    region: Region, outline: Outline | None, levels: Sequence[Level], size: tuple[int, int]
) -> Image.Image:
    """The east half dug out in terraces, which step down southward from level to level."""
    if outline is None:
        ceiling = _plain_cut(region, [level.slab for level in levels if level.roofed])
    else:
        # What lies far behind the tip would only make the mazes smaller in the picture.
        near = outline.around(_tip_half(outline) + _DESERT_AROUND, outline.base_y, outline.apex_y)
        west, bottom, north = near.grown(0, _PLINTH, 0).lo
        north = min(north, outline.center[1] - outline.half_width // 2)
        region = region.part(Box((west, bottom, north), region.box.hi))
        ceiling = _monument_cut(region, outline)
    return render(region, size, eye=_CUTAWAY_EYE, sun=_CUTAWAY_SUN, ceiling=ceiling)


def _tip_half(outline: Outline) -> int:
    """Half the width of the monument where it meets the ground, and a little of that ground."""
    return min(outline.apex_y - outline.ground_y, outline.half_width) + _DESERT_AROUND // 2


def _monument_cut(region: Region, outline: Outline) -> NDArray[np.int64]:
    east, south = outline.offsets(region.box)
    slabs = outline.floors[::-1] or (outline.chamber_y,)
    top, lowest = (min(outline.apex_y - y, outline.half_width) for y in (slabs[0], slabs[-1]))
    start = -top * 2 // 3
    terraces = _terraces(slabs, south - start, lowest - _SOLID_RIM - start)
    dug = np.where(south < start, outline.apex_y + 1, terraces)
    return np.where(east > 0, np.minimum(dug, outline.tops(region.box)), region.box.hi[1])


def _plain_cut(region: Region, slabs: Sequence[int]) -> NDArray[np.int64]:
    _, depth, width = region.box.shape
    south, east = np.indices((depth, width))
    dug = (east >= width // 3) & (south >= depth // 5)
    terraces = _terraces(slabs, south - depth // 5, depth - depth // 5)
    return np.where(dug, terraces, region.box.hi[1])


def _terraces(slabs: Sequence[int], along: NDArray[np.int64], length: int) -> NDArray[np.int64]:
    """The ceiling over some of the slabs in turn, as `along` goes from 0 to `length`."""
    count = max(min(len(slabs), _MOST_TERRACES, length // _NARROWEST_TERRACE), 1)
    chosen = np.take(slabs, np.linspace(len(slabs) - 1, 0, count).round().astype(int)[::-1])
    terrace = (along * count // max(length, 1)).clip(0, count - 1)
    return np.asarray(chosen[terrace] + 1 + _WALL_STUMP)

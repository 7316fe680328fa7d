"""The views at the head of the sheet, which depend on what kind of level the region holds."""

import functools
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from levelsmith.export.isometric import Direction, render
from levelsmith.export.voxels.sheet.building import Building
from levelsmith.export.voxels.sheet.stack import evenly
from levelsmith.voxel.box import Box
from levelsmith.voxel.region import Region
from levelsmith.voxel.storeys import Storey

Size = tuple[int, int]

_OUTSIDE_EYE, _OUTSIDE_SUN = Direction(30, 24), Direction(-48, 30)
_CUTAWAY_EYE, _CUTAWAY_SUN = Direction(42, 35), Direction(72, 46)
_ZENITH, _HORIZON = "#4f86bd", "#f6e3c2"
# Where the sky is palest, from 0 at the top of the picture to 255.
_HORIZON_LEVEL = 110
# The land that is kept around a building, in voxels, and how far behind its middle the skyline
# lies, in halves of its width.
_LAND_AROUND, _SKYLINE = 4, 1.6
# Walls are cut this many layers over their slab: over the torches, and under the lowest ceiling.
_WALL_STUMP = 3
_MOST_TERRACES, _NARROWEST_TERRACE = 4, 20
# About this much of a storey's section, in from the building's face, is solid stone.
_SOLID_RIM = 24
# The share of the sheet's width that a view from outside takes beside a cutaway.
_OUTSIDE_SHARE = 0.4


class View(NamedTuple):
    caption: str
    share: float
    """Of the sheet's width."""
    draw: Callable[[Size], Image.Image]
    """Gives a picture of at most that size."""


def views_of_building(region: Region, building: Building, floors: Sequence[Storey]) -> list[View]:
    """From outside, and cut open down to these storeys."""
    outside = functools.partial(_from_outside, region, building)
    slabs = [each.slab for each in floors[::-1] if building.section(each.slab).any()]
    return _pair(outside, functools.partial(_dug_out, region, building, slabs) if slabs else None)


def views_of_region(region: Region, storeys: Sequence[Storey]) -> list[View]:
    """All of a region that holds no whole level, and a cutaway if anything in it is roofed."""
    slabs = [storey.slab for storey in storeys[::-1]]
    cutaway = functools.partial(_corner_cut, region, slabs) if slabs else None
    return _pair(functools.partial(render, region), cutaway)


def _pair(
    outside: Callable[[Size], Image.Image], cutaway: Callable[[Size], Image.Image] | None
) -> list[View]:
    if cutaway is None:
        return [View("From the south-east", 1, outside)]
    return [
        View("From the south-east", _OUTSIDE_SHARE, outside),
        View("The east side dug out, storey by storey", 1 - _OUTSIDE_SHARE, cutaway),
    ]


def _from_outside(region: Region, building: Building, size: Size) -> Image.Image:
    """The part of the building that stands over the land, against a sky."""
    tip = building.above(building.ground + 1).grown(_LAND_AROUND, 0, _LAND_AROUND)
    (west, _, north), (east, top, south) = tip
    half, (x, z) = max(tip.shape[1:]) // 2, _middle(tip)
    around = tip.grown(3 * half, 0, 3 * half).layers(building.ground - 2 * half, region.box.hi[1])
    near = region.part(around)
    eastward, southward = _offsets(near.box, x, z)
    toward_x, _, toward_z = _OUTSIDE_EYE.axes[2]
    # The land ends on a line across the view, which makes a level skyline.
    is_beyond = eastward * toward_x + southward * toward_z < -_SKYLINE * half
    ceiling = np.where(is_beyond, near.box.lo[1], near.box.hi[1])
    focus = [(cx, building.ground, cz) for cx in (west, east) for cz in (north, south)]
    focus.append((x, top + half // 4, z))
    land = render(near, size, eye=_OUTSIDE_EYE, sun=_OUTSIDE_SUN, ceiling=ceiling, focus=focus)
    fade = Image.linear_gradient("L").resize(size)
    sky = ImageOps.colorize(fade, _ZENITH, _HORIZON, whitepoint=_HORIZON_LEVEL)
    return Image.alpha_composite(sky.convert("RGBA"), land)


def _dug_out(region: Region, building: Building, slabs: Sequence[int], size: Size) -> Image.Image:
    """The east half, bared of land and cut in terraces that step down southward."""
    tip = building.above(building.ground + 1).grown(3 * _LAND_AROUND, 0, 3 * _LAND_AROUND)
    x, z = _middle(tip)
    first = z - (z - building.above(slabs[0]).lo[2]) * 2 // 3
    last = building.above(slabs[-1]).hi[2] - _SOLID_RIM
    eastward, past_first = _offsets(region.box, x, first)
    terraces = _terraces(slabs, past_first, last - first)
    dug = np.where(past_first < 0, building.tops, np.minimum(terraces, building.tops))
    ceiling = np.where(eastward > 0, dug, region.box.hi[1])
    # What lies far behind the tip would only make the floors smaller in the picture.
    north = min(tip.lo[2], first, (region.origin[2] + z) // 2)
    near = region.part(Box((tip.lo[0], region.origin[1], north), region.box.hi))
    ceiling = ceiling[near.box.slices(region.origin)[1:]]
    return render(near, size, eye=_CUTAWAY_EYE, sun=_CUTAWAY_SUN, ceiling=ceiling)


def _corner_cut(region: Region, slabs: Sequence[int], size: Size) -> Image.Image:
    _, depth, width = region.box.shape
    rows, columns = np.indices((depth, width))
    is_dug = (columns >= width // 3) & (rows >= depth // 5)
    terraces = _terraces(slabs, rows - depth // 5, depth - depth // 5)
    ceiling = np.where(is_dug, terraces, region.box.hi[1])
    return render(region, size, eye=_CUTAWAY_EYE, sun=_CUTAWAY_SUN, ceiling=ceiling)


def _terraces(slabs: Sequence[int], along: NDArray[np.int64], length: int) -> NDArray[np.int64]:
    """The ceiling over some of the slabs in turn, as `along` goes from 0 to `length`."""
    most = min(max(length // _NARROWEST_TERRACE, 1), _MOST_TERRACES)
    chosen = np.array(evenly(slabs[::-1], most)[::-1])
    terrace = (along * len(chosen) // max(length, 1)).clip(0, len(chosen) - 1)
    return np.asarray(chosen[terrace] + 1 + _WALL_STUMP)


def _middle(box: Box) -> tuple[int, int]:
    return (box.lo[0] + box.hi[0]) // 2, (box.lo[2] + box.hi[2]) // 2


def _offsets(box: Box, x: int, z: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """How far east and south of a world (x, z) each [z, x] column of the box lies."""
    rows, columns = np.indices(box.shape[1:], np.int64)
    return columns + (box.lo[0] - x), rows + (box.lo[2] - z)

"""A floor as a model on a table: its roof off, its near walls cut low, and its torches lit."""

import collections
import dataclasses
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from levelsmith.export.isometric import Direction, render
from levelsmith.export.voxels.sheet.building import terrain_in
from levelsmith.export.voxels.sheet.ground import Mask
from levelsmith.export.voxels.sheet.interior.level import Interior
from levelsmith.export.voxels.sheet.interior.plans import Plan, grown
from levelsmith.export.voxels.sheet.views import Size
from levelsmith.quest.looks import model_of
from levelsmith.voxel.box import Box, stepped
from levelsmith.voxel.light import light_of
from levelsmith.voxel.markers import Marker
from levelsmith.voxel.mesh_region import Instances, turn_of
from levelsmith.voxel.microvoxels import Microvoxels
from levelsmith.voxel.region import Region

_ELEVATION, _MOON = 43, Direction(-30, 60)
# The eye stands at whichever of these bearings shows the model largest.
_BEARINGS = (28, 62)
# The height of a wall that has a floor only behind it, on both sides, or only before it.
_NEAR_WALL, _SHARED_WALL, _FAR_WALL = 1, 2, 4
_PILLAR, _BASE = 3, 2


def cutaway(level: Interior, plan: Plan, is_shown: Mask, size: Size) -> Image.Image:
    """The shown columns of the plan, with their walls."""
    region = level.region
    if not is_shown.any():
        return Image.new("RGBA", (1, 1))
    rows, columns = np.nonzero(is_shown)
    (west, _, north), feet = region.origin, plan.feet[is_shown]
    lo = west + int(columns.min()) - 1, int(feet.min()) - _BASE, north + int(rows.min()) - 1
    far = west + int(columns.max()) + 1, int(feet.max()) + _FAR_WALL, north + int(rows.max()) + 1
    # Chandeliers hang over the cut, and still give their light.
    part = region.part(Box.spanning(lo, far).grown(0, _FAR_WALL, 0))
    footprint = part.box.slices(region.origin)[1:]
    model, ceiling = _carved(part, is_shown[footprint], plan.feet[footprint], plan.storey.slab + 1)
    eyes = [Direction(bearing, _ELEVATION) for bearing in _BEARINGS]
    points = np.column_stack([columns, feet, rows])
    eye = min(eyes, key=lambda each: (np.ptp(points @ each.axes[:2].T, axis=0) / size).max())
    pickups = list(_pickups(level, plan, is_shown))
    glow = light_of(part, sky_above=False).glow
    return render(model, size, eye=eye, sun=_MOON, ceiling=ceiling, glow=glow, extras=pickups)


def _carved(
    part: Region, is_open: Mask, feet: NDArray[np.int64], level: int
) -> tuple[Region, NDArray[np.int64]]:
    """Only the open columns and one cell of wall around them, on a thin base; and where to cut."""
    palette, is_wall = part.palette, grown(is_open) & ~is_open
    lowest, highest = feet.min() - 1, feet.max() + 1
    low = _around(np.where(is_open, feet, highest)).min(axis=0)
    beside = _around(np.where(is_open, feet, lowest))
    # The eye is in the south-east. A wall hides what is north and west of it.
    hides, backs = (beside[[0, 1, 3]] > lowest).any(axis=0), (beside[[5, 7]] > lowest).any(axis=0)
    height = np.select([hides & backs, hides], [_SHARED_WALL, _NEAR_WALL], _FAR_WALL)
    height[~hides & ~backs & (beside[8] == lowest)] = _NEAR_WALL
    height[(beside > lowest).sum(axis=0) == len(beside) - 1] = _PILLAR
    ground = beside.max(axis=0)
    # A stair that leads up has only kerbs, and no stair has a wall between itself and the eye.
    height[ground > level + 1] = _NEAR_WALL
    height[(abs(ground - level) > 1) & hides & ~backs] = 0
    top = np.where(is_open, feet, ground + height)
    heights = np.arange(part.box.lo[1], part.box.hi[1])[:, None, None]
    is_kept = (is_open | is_wall) & (heights >= low - _BASE) & (heights < top)
    voxels = part.voxels * is_kept
    is_rock = terrain_in(palette)[voxels] != 0
    masonry = voxels[is_wall & ~is_rock & (palette.firm[voxels] != 0)]
    stone = np.bincount(masonry if len(masonry) else voxels[is_rock], minlength=1).argmax()
    voxels[is_rock] = stone
    is_loose = palette.table(lambda each: each.host or each.kind == "ladder")[part.voxels] != 0
    is_loose &= is_open & (heights >= feet) & (heights < feet + _FAR_WALL)
    for y in range(1, len(voxels)):
        # What hung from the ceiling, or from a wall that was cut, goes with it.
        is_held = (voxels[y - 1] != 0) | _around(palette.firm[voxels[y]])[[1, 3]].any(axis=0)
        np.copyto(voxels[y], part.voxels[y], where=is_loose[y] & is_held)
    # A banner that has lost its upper half loses the lower one too.
    is_lost = (palette.table(lambda each: each.host)[part.voxels] != 0) & (voxels == 0)
    voxels[1:-1][is_loose[1:-1] & is_lost[2:] & (voxels[:-2] == 0)] = 0
    model = dataclasses.replace(part, voxels=voxels)
    torches = [marker for marker in part.markers if _still_hangs(model, is_open, marker)]
    models, cells, numbers, turns = part.microvoxels
    x, y, z = (cells - part.origin).T
    stays = voxels[y, z, x] != 0
    props = Microvoxels(models, cells[stays], numbers[stays], turns[stays])
    # The renderer darkens the top of a wall that it cuts, so each gets a layer for it to cut off.
    voxels = np.where(is_wall & (heights == top), stone, voxels).astype(np.uint8)
    ceiling = np.where(is_wall, top, part.box.hi[1])
    return Region.holding(part.box, voxels, palette, {}, torches, props), ceiling


def _around(values: NDArray[np.generic]) -> NDArray[np.int64]:
    """For each column, its own and its eight neighbours' values, from north-west to south-east."""
    padded, (depth, width) = np.pad(values, 1, "edge"), values.shape
    shifted = [padded[z : z + depth, x : x + width] for z, x in np.ndindex(3, 3)]
    return np.array(shifted, np.int64)


def _still_hangs(model: Region, is_open: Mask, marker: Marker) -> bool:
    if marker.kind != "torch" or (turn := turn_of(marker)) is None:
        return False
    wall = stepped(marker.position, turn, -1)
    is_backed = model.box.holds(wall) and model.material(wall).firm
    return is_backed and bool(is_open[model.index(marker.position)[1:]])


def _pickups(level: Interior, plan: Plan, is_shown: Mask) -> Iterator[Instances]:
    region, cells = level.region, collections.defaultdict(list)
    for pickup in level.stack.those_on(plan.storey, level.quest.pickups, lambda p: p.position):
        column = region.index(pickup.position)[1:]
        model = model_of(pickup, region)
        if model and is_shown[column] and plan.feet[column] == pickup.position[1]:
            cells[model].append(pickup.position)
    for model, places in cells.items():
        turns = np.zeros(len(places), np.uint8)
        yield Instances(model, (True,) * len(model.colors), np.array(places), turns)

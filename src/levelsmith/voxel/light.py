"""Light from the sky and from emitters, as a pure function of the voxels and torches around."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError
from levelsmith.core.kernels import jitable, lean_kernel
from levelsmith.voxel.box import Box, Cell, cells_within
from levelsmith.voxel.materials import Item, Material, Palette
from levelsmith.voxel.region import Region

REACH = 15
"""The brightest level. Light loses one level a step, so it is gone after this many."""

# A material's traits are the level of light that it gives, plus this bit if it stops light.
_STOPS = 16
# While light spreads, a wall counts as brighter than any level, so that none spreads into it.
_WALL = 255

LightLevels = NDArray[np.uint8]
Columns = NDArray[np.bool_]


class Light(NamedTuple):
    """The light in each cell of a box, indexed [y, z, x], in levels from 0 to `REACH`."""

    box: Box
    sky: LightLevels
    glow: LightLevels
    """From lava, embers, torches and whatever else gives light."""
    clear: NDArray[np.bool_]
    """Whether light passes through the cell. Both levels are 0 where it does not."""

    def at(self, cell: Cell) -> tuple[int, int]:
        """The sky and the glow in a world cell."""
        _, sky, glow, _ = self.part(Box.spanning(cell, cell))
        return int(sky.item()), int(glow.item())

    def part(self, box: Box) -> "Light":
        """The light in a box that lies within this one. It shares the arrays."""
        if self.box.overlap(box) != box:
            raise InputError(
                f"the light from {self.box.lo} to {self.box.hi} does not cover {box.lo} to {box.hi}"
            )
        cells = box.slices(self.box.lo)
        return Light(box, self.sky[cells], self.glow[cells], self.clear[cells])


def stops_light(material: Material) -> bool:
    """Cubes of solid and lava do, and models that screen their cell. Other props leave gaps."""
    return material.screens or (material.kind in ("solid", "lava") and not material.host)


def light_of(region: Region, sky_above: Columns | bool = True) -> Light:
    """The light in a region as its voxels and markers are now. None comes in at the sides.

    `sky_above`, indexed [z, x], says which columns see the sky from the region's top. Cells that
    have `REACH - 1` more of the region on every side get the light that they have in its world.
    """
    region.validate()
    voxels = np.require(region.voxels, requirements=("C", "W"))
    traits = _traits(region.palette)
    # A rim of wall saves the spreading a test for the edge.
    shape = [side + 2 for side in voxels.shape]
    sky, glow = np.full(shape, _WALL, np.uint8), np.full(shape, _WALL, np.uint8)
    columns = _columns(region, sky_above)
    has_sky = bool(columns.any())
    emitters = _lay_out(voxels, traits, columns, sky, glow)
    lamps = _lamps(region, glow)
    # No cell is queued twice in a channel, and pages that are never reached cost nothing.
    queue, sources = np.empty(sky.size, np.int32), np.empty((emitters + len(lamps), 2), np.int32)
    sources[emitters:] = lamps
    _spread(voxels, traits, sky.ravel(), glow.ravel(), has_sky, sources, emitters, queue)
    sky, glow = sky[1:-1, 1:-1, 1:-1], glow[1:-1, 1:-1, 1:-1]
    clear = sky != _WALL
    return Light(region.box, sky * clear, glow * clear, clear)


def sky_below(region: Region, sky_above: Columns | bool = True) -> Columns:
    """Which [z, x] columns still see the sky under the region: `sky_above` for the one below."""
    columns = _columns(region, sky_above)
    stops = _traits(region.palette) >= _STOPS
    for layer in region.voxels[::-1]:
        if not columns.any():
            break
        columns &= ~stops.take(layer)
    return columns


def _columns(region: Region, sky_above: Columns | bool) -> Columns:
    footprint = region.box.shape[1:]
    if np.shape(sky_above) not in ((), footprint):
        raise InputError(
            f"sky_above is {np.shape(sky_above)}; the region's columns are {footprint}"
        )
    return np.full(footprint, sky_above, bool)


@functools.lru_cache(16)
def _traits(palette: Palette) -> NDArray[np.uint8]:
    sources: list[Material | Item] = [*palette.materials, *palette.items]
    for source in sources:
        if source.light not in range(REACH + 1):
            raise InputError(
                f"the light of {source.name} is {source.light}; it must be from 0 to {REACH}"
            )
    return palette.table(lambda material: material.light + _STOPS * stops_light(material))


def _lamps(region: Region, glow: LightLevels) -> NDArray[np.int64]:
    """The place in `glow`, and the level, of each marker that shines and is not walled up."""
    levels = {item.name: item.light for item in region.palette.items if item.light}
    markers = region.markers if levels else []
    rows = [(*each.position, levels[each.kind]) for each in markers if each.kind in levels]
    table = np.array(rows, np.int64).reshape(-1, 4)
    table = table[cells_within(table[:, :3], region.box)]
    x, y, z = (table[:, :3] - region.origin + 1).T
    places = np.ravel_multi_index((y, z, x), glow.shape)
    return np.column_stack([places, table[:, 3]]).compress(glow[y, z, x] != _WALL, axis=0)


@lean_kernel
def _lay_out(
    voxels: NDArray[np.uint8],
    traits: NDArray[np.uint8],
    sunlit: Columns,
    sky: LightLevels,
    glow: LightLevels,
) -> int:
    """Clear the cells that light can enter, and let the sky fall. Counts the emitting voxels."""
    height, depth, width = voxels.shape
    emitters = 0
    for y in range(height - 1, -1, -1):
        for z in range(depth):
            values, columns = voxels[y, z], sunlit[z]
            sky_row, glow_row = sky[y + 1, z + 1, 1:], glow[y + 1, z + 1, 1:]
            for x in range(width):
                trait = traits[values[x]]
                emitters += trait % _STOPS != 0
                if trait >= _STOPS:
                    columns[x] = False
                else:
                    sky_row[x], glow_row[x] = REACH * columns[x], 0
    return emitters


@jitable
def _step(
    levels: LightLevels,
    layer: int,
    row: int,
    queue: NDArray[np.int32],
    first: int,
    end: int,
    level: int,
) -> int:
    """Raise the neighbours of the queue's cells to `level` and queue them. Returns the new end."""
    last = end
    for i in range(first, end):
        cell = queue[i]
        for beside in (cell - 1, cell + 1, cell - row, cell + row, cell - layer, cell + layer):
            if levels[beside] < level:
                levels[beside] = level
                queue[last] = beside
                last += 1
    return last


@lean_kernel
def _spread(
    voxels: NDArray[np.uint8],
    traits: NDArray[np.uint8],
    sky: LightLevels,
    glow: LightLevels,
    has_sky: bool,
    sources: NDArray[np.int32],
    emitters: int,
    queue: NDArray[np.int32],
) -> None:
    """Flood both channels, brightest level first. The first sources are left for the emitters."""
    height, depth, width = voxels.shape
    row, layer = width + 2, (depth + 2) * (width + 2)
    end = found = 0
    for y in range(height):
        for z in range(depth):
            start = (y + 1) * layer + (z + 1) * row + 1
            # Full sky already falls as far as it can, so its first step is sideways.
            for cell in range(start, start + width if has_sky else start):
                if sky[np.uint64(cell)] == 0 and (
                    (sky[np.uint64(cell - 1)] == REACH)
                    | (sky[np.uint64(cell + 1)] == REACH)
                    | (sky[np.uint64(cell - row)] == REACH)
                    | (sky[np.uint64(cell + row)] == REACH)
                ):
                    sky[cell], queue[end] = REACH - 1, cell
                    end += 1
            for x in range(width if found < emitters else 0):
                given = traits[voxels[y, z, x]] % _STOPS
                if given:
                    sources[found, 0], sources[found, 1] = start + x, given
                    found += 1
    first = 0
    for level in range(REACH - 2, 0, -1):
        first, end = end, _step(sky, layer, row, queue, first, end, level)
    first = end = 0
    for level in range(REACH, 0, -1):
        first, end = end, _step(glow, layer, row, queue, first, end, level)
        for i in range(len(sources)):
            cell = sources[i, 0]
            if sources[i, 1] == level and (glow[cell] < level or glow[cell] == _WALL):
                glow[cell] = max(glow[cell], level)
                queue[end] = cell
                end += 1

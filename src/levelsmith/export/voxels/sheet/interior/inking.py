"""A plan in ink on parchment: pale floors on a grid, bold walls, and hatching for the rock."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.export.voxels.sheet.ground import Colors, Mask
from levelsmith.export.voxels.sheet.interior.level import Interior
from levelsmith.export.voxels.sheet.interior.plans import Plan, columns_of, ground_values, grown
from levelsmith.export.voxels.sheet.legend import Legend
from levelsmith.export.voxels.sheet.maps import Window
from levelsmith.voxel.colors import rgb

PARCHMENT, WALL, FLOOR = "#dfd2b4", "#33291f", "#fbf6e9"
# Each by its label in the legend.
TINTS = {
    "Corridor": "#f0e6cd",
    "Water": "#8fc3dd",
    "Lava": "#f58a42",
    "Pit": "#7d7468",
    "Runs over or under": "#c3c4c6",
}
LEAST_SCALE_FOR_DETAIL = 6

_HATCH, _HATCHED_GROUND = "#8b7b61", "#d3c4a2"
# How much of its material's colour the floor of a room keeps.
_FLOOR_STRENGTH = 0.16
_GRID_SHADE, _SHADOW_SHADE, _LEDGE_SHADE, _SHADE_PER_LAYER = 0.93, 0.88, 0.45, 0.045
_PIT_DEPTH = 3
# Rock is hatched in squares of so many cells, whose strokes lean one way or another by turns.
_PATCH = 2


class Canvas(NamedTuple):
    """The pixels of a window, `scale` to the side of a cell."""

    pixels: Colors
    scale: int

    @property
    def cells(self) -> Colors:
        """The same pixels, as a square for each [z, x] of the window."""
        height, width, _ = self.pixels.shape
        shape = height // self.scale, self.scale, width // self.scale, self.scale, 3
        return self.pixels.reshape(shape).swapaxes(1, 2)

    def shade(self, where: Mask, rows: slice, columns: slice, share: float) -> None:
        """Darken the same part of each chosen cell."""
        part = self.cells[:, :, rows, columns]
        part[where] = part[where] * np.float32(share)


def inked(
    level: Interior, plan: Plan, window: Window, scale: int, legend: Legend, wash: Colors | None
) -> Canvas:
    """`wash`, indexed [z, x] over the region, tints each column of the floor where it is not 0."""
    origin = level.region.origin
    is_open, feet = window.cut(plan.is_open, origin), window.cut(plan.feet, origin)
    colors = window.cut(_column_colors(level, plan, legend, wash), origin)
    is_bare = (colors == 0).all(axis=2)
    colors[is_bare] = rgb(PARCHMENT)
    is_rock = grown(is_open, 2) & is_bare
    colors[is_rock] = rgb(_HATCHED_GROUND)
    canvas = Canvas(colors.repeat(scale, axis=0).repeat(scale, axis=1), scale)
    if scale >= LEAST_SCALE_FOR_DETAIL:
        _hatch(canvas, is_rock)
        canvas.shade(is_open, slice(1), slice(None), _GRID_SHADE)
        canvas.shade(is_open, slice(1, None), slice(1), _GRID_SHADE)
        _cast_shadows(canvas, is_open, feet)
    if scale > 1:
        _draw_ledges(canvas, is_open, feet)
    _draw_walls(canvas, is_open, window.cut(plan.mouths, origin))
    return canvas


def _column_colors(level: Interior, plan: Plan, legend: Legend, wash: Colors | None) -> Colors:
    """Black where there is neither floor nor way."""
    region, ground = level.region, ground_values(level.region, plan)
    materials = region.palette.materials
    own = np.array([rgb(each.color) for each in materials], np.float32)
    kinds = np.array([each.kind for each in materials])
    # Dark stone is lightened first, so that every floor stays pale and differs only in hue.
    pale = own * (215 / own.max(axis=1, keepdims=True).clip(1)) ** 0.7
    colors = pale * _FLOOR_STRENGTH + np.float32(1 - _FLOOR_STRENGTH) * np.array(rgb(FLOOR))
    colors = colors.astype(np.float32)[ground]
    depth = plan.storey.slab + 1 - plan.feet
    in_ways = np.zeros_like(plan.is_open)
    for way in level.ways_on(plan.storey):
        in_ways[columns_of(region, way.cells)] = True
    tints = {
        "Corridor": plan.is_open & ~plan.in_rooms,
        "Pit": plan.is_open & (depth >= _PIT_DEPTH) & ~plan.on_stairs,
        "Water": plan.is_open & (kinds == "water")[ground],
        "Lava": plan.is_open & (kinds == "lava")[ground],
        "Runs over or under": in_ways & ~plan.is_open,
    }
    tints["Pit"] &= ~tints["Water"] & ~tints["Lava"]
    for label, where in tints.items():
        colors[where] = rgb(TINTS[label])
        if where.any() and (wash is None or label != "Corridor"):
            legend.add_tint(label, TINTS[label])
    if wash is not None:
        washed = wash.any(axis=2) & ~tints["Water"] & ~tints["Lava"]
        colors[washed] = wash[washed]
    sunk = plan.is_open & (depth > 0) & ~tints["Lava"] & ~tints["Pit"]
    colors[sunk] *= 1 - _SHADE_PER_LAYER * depth[sunk, None].clip(max=8)
    colors[~plan.is_open & ~in_ways] = 0
    return np.asarray(colors, np.uint8)


def _hatch(canvas: Canvas, is_rock: Mask) -> None:
    z, x = np.nonzero(is_rock)
    leanings = (x // _PATCH + 2 * (z // _PATCH) + (z // _PATCH) * (x // _PATCH) // 3) % 4
    canvas.cells[z, x] = _hatchings(canvas.scale)[leanings, z % _PATCH, x % _PATCH]


@functools.cache
def _hatchings(scale: int) -> Colors:
    """For each of four leanings, the cells of a patch."""
    side = _PATCH * scale
    rows, columns = np.indices((side, side))
    spacing, patches = max(side / 4.5, 4), []
    for angle in np.radians([25, 115, 70, 160]):
        across = columns * round(np.cos(angle), 6) + rows * round(np.sin(angle), 6)
        ink = (1.1 - abs(across % spacing - spacing / 2)).clip(0, 1)[..., None]
        patches.append(ink * rgb(_HATCH) + (1 - ink) * rgb(_HATCHED_GROUND))
    return np.array(patches, np.uint8).reshape(4, _PATCH, scale, _PATCH, scale, 3).swapaxes(2, 3)


def _cast_shadows(canvas: Canvas, is_open: Mask, feet: NDArray[np.int64]) -> None:
    """Walls and ledges shade what lies just south and east of them."""
    heights, reach = np.where(is_open, feet, feet.max() + 1), canvas.scale // 3
    under_north, under_west = (is_open & (np.roll(heights, 1, axis) > heights) for axis in (0, 1))
    canvas.shade(under_north, slice(reach), slice(None), _SHADOW_SHADE)
    canvas.shade(under_west & under_north, slice(reach, None), slice(reach), _SHADOW_SHADE)
    canvas.shade(under_west & ~under_north, slice(None), slice(reach), _SHADOW_SHADE)


def _draw_ledges(canvas: Canvas, is_open: Mask, feet: NDArray[np.int64]) -> None:
    """A line wherever the ground changes its height, which also draws the steps of a stair."""
    north, west = (
        is_open & np.roll(is_open, 1, axis) & (np.roll(feet, 1, axis) != feet) for axis in (0, 1)
    )
    line = slice(1 + canvas.scale // 14)
    canvas.shade(north, line, slice(None), _LEDGE_SHADE)
    canvas.shade(west, slice(None), line, _LEDGE_SHADE)


def _draw_walls(canvas: Canvas, is_open: Mask, mouths: Mask) -> None:
    """A wall is inked for half a cell, so one between two rooms is solid."""
    half = (canvas.scale + 1) // 2
    parts = {-1: slice(-half, None), 0: slice(None), 1: slice(half)}
    for down, rows in parts.items():
        for across, columns in parts.items():
            beside = np.roll(is_open, (down, across), (0, 1)) & ~is_open & ~mouths
            canvas.cells[:, :, rows, columns][beside] = rgb(WALL)

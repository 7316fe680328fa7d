"""A mock-up: a build in plain surroundings, where it can be walked before any dungeon exists."""

import functools
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelsmith.voxel.box import FACINGS, Box, Cell, Cells
from levelsmith.voxel.materials import AIR, Material, Palette
from levelsmith.voxel.region import Region
from levelsmith.voxel.walking.walk import Walk

# Indexed [y, z, x].
Mask = NDArray[np.bool_]

HEADROOM = 3
"""The air that a walker needs over any floor in order to step up from it."""

_ROCK = Material("rock", "#808080")
_FILM = Material("film", "#808080", kind="passable")


class Mockup:
    """The build, with one cell all round and under it, and headroom over it.

    `ground` is the layer under which the surroundings are rock, and `ceiling` the layer from which
    they are rock again. Each mask of the mock-up has a cell for each of its own.
    """

    def __init__(self, build: Region, ground: int, ceiling: int | None = None) -> None:
        self.build = build.box
        (_, bottom, _), (_, top, _) = build.box
        self.box = build.box.grown(1, 0, 1).layers(bottom - 1, max(top, ceiling or top) + HEADROOM)
        # Colours do not matter here, and without them any build leaves room in the palette.
        plain = [_plain(material) for material in build.palette.materials]
        self._palette = Palette([_ROCK, _FILM, *plain])
        values = np.array([self._palette.value(each.name) for each in plain], np.uint8)
        self._voxels = np.zeros(self.box.shape, np.uint8)
        self._voxels[: ground - self.box.lo[1]] = self._palette.value(_ROCK.name)
        if ceiling is not None:
            self._voxels[:] = self._palette.value(_ROCK.name)
            self._voxels[build.box.layers(bottom, ceiling).slices(self.box.lo)] = 0
        self.within(self._voxels)[:] = values[build.voxels]
        self.region = Region(self.box, self._voxels, self._palette)

    def within(self, array: NDArray[Any]) -> NDArray[Any]:
        """The part of one of the mock-up's arrays that the build itself covers."""
        return array[self.build.slices(self.box.lo)]

    def fill(self, where: Mask) -> None:
        self._change(where, _ROCK)

    def carve(self, where: Mask) -> None:
        self._change(where, AIR)

    def drain(self, where: Mask) -> None:
        """Make water into something that one walks through, and that need not be held."""
        self._change(where, _FILM)

    def where(self, test: Callable[[Material], bool]) -> Mask:
        return self._palette.table(test)[self._voxels] > 0

    @functools.cached_property
    def is_solid(self) -> Mask:
        return self.where(lambda material: material.kind == "solid")

    @functools.cached_property
    def is_open(self) -> Mask:
        """Where a body fits and stays dry."""
        return self.where(lambda material: material.kind in ("air", "passable", "ladder"))

    @functools.cached_property
    def is_floor(self) -> Mask:
        """Where one can stand on something solid with dry feet, whether or not one gets there."""
        bears = self.where(lambda material: material.kind == "solid" and not material.tall)
        return shifted(bears, (0, -1, 0)) & self.is_open & shifted(self.is_open, (0, 1, 0))

    @functools.cached_property
    def is_indoors(self) -> Mask:
        """Under a roof, with a wall or a lintel of the build in each direction."""
        is_own = self.is_solid & self.mask_of(self.build)
        walls = shifted(is_own, (0, 1, 0)) | shifted(is_own, (0, 2, 0)) | shifted(is_own, (0, 3, 0))
        is_indoors = np.logical_or.accumulate(is_own[::-1])[::-1].copy()
        for axis in (1, 2):
            before: NDArray[np.int64] = np.cumsum(walls, axis) - walls
            after = walls.sum(axis, keepdims=True) - before - walls
            is_indoors &= (before > 0) & (after > 0)
        return np.asarray(is_indoors)

    def walk(self, start: Cell) -> Walk:
        return Walk(self.region, start)

    def at(self, mask: Mask, cell: Cell) -> bool:
        return self.box.holds(cell) and bool(mask[self.region.index(cell)])

    def cells_of(self, mask: Mask) -> list[Cell]:
        return [(x, y, z) for x, y, z in (np.argwhere(mask)[:, [2, 0, 1]] + self.box.lo).tolist()]

    def mask_of(self, cells: Cells | Box) -> Mask:
        mask = np.zeros(self.box.shape, np.bool_)
        if isinstance(cells, Box):
            mask[cells.slices(self.box.lo)] = True
        else:
            x, y, z = (cells - self.box.lo).T
            mask[y, z, x] = True
        return mask

    def _change(self, where: Mask, material: Material) -> None:
        self._voxels[where] = self._palette.value(material.name)
        for name in ("is_solid", "is_open", "is_floor", "is_indoors"):
            vars(self).pop(name, None)


SIDES = tuple((dx, 0, dz) for dx, dz in FACINGS)


def shifted(mask: Mask, step: Cell) -> Mask:
    """For each cell, the mask's value one step on. Past the edge it is false."""
    dx, dy, dz = step
    steps = list(zip((dy, dz, dx), mask.shape, strict=True))
    moved = np.zeros_like(mask)
    to = tuple(slice(max(-along, 0), side - max(along, 0)) for along, side in steps)
    moved[to] = mask[tuple(slice(max(along, 0), side + min(along, 0)) for along, side in steps)]
    return moved


def _plain(material: Material) -> Material:
    """All that a walker and the light make of a material."""
    if material.kind == "air":
        return AIR
    traits = ("kind", "tall", "host", "crumbles", "screens", "light")
    values = {trait: getattr(material, trait) for trait in traits}
    return replace(_ROCK, name=" ".join(map(str, values.values())), **values)

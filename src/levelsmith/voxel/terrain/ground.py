"""Terrain: a height for every column, and the sand and stone beneath it."""

import contextlib
import math
import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, ValidationError, ValidatorFunctionWrapHandler, field_validator

from levelsmith.core.caching import cached_method
from levelsmith.core.errors import InputError
from levelsmith.core.kernels import lean_kernel
from levelsmith.core.settings import SettingsModel
from levelsmith.voxel.box import Box
from levelsmith.voxel.materials import Material, Palette

Heights = NDArray[np.int64]

SAND = Material("sand", "#e6c78c", "sand", resistance=1, tags=("terrain",))
HARDPAN = Material("hardpan", "#c29a63", "grain", resistance=2, tags=("terrain",))
BEDROCK = Material("bedrock", "#8a6f55", "layers", resistance=5, tags=("terrain",))

HIGHEST_TERRAIN = 1_000_000
_SAND_DEPTH = 5
_HARDPAN_DEPTH = 24
_TILE = 32
_TILES_KEPT = 8192


class TerrainSettings(SettingsModel):
    level: int = Field(
        0,
        ge=-100_000,
        le=100_000,
        description="The height of the lowest troughs, or of black in a heightmap.",
    )
    dune_height: int = Field(
        10, ge=0, le=48, description="How far the tallest crests rise. Higher dunes are wider too."
    )
    heightmap: str | None = Field(
        None, description="A grey image, elevation TIFF or RAW file to use in place of dunes."
    )
    heightmap_height: int = Field(
        48, ge=0, le=4096, description="How far white in the heightmap lies above black."
    )
    heightmap_range: tuple[float, float] | None = Field(
        None,
        description="The heightmap's values that count as black and white, such as [200, 800]. "
        "Unset, elevations run from their lowest to their highest.",
    )
    heightmap_scale: int = Field(
        1, ge=1, le=256, description="How many cells each pixel of the heightmap spans."
    )
    bottom: int | None = Field(
        None,
        ge=-HIGHEST_TERRAIN,
        le=HIGHEST_TERRAIN,
        description="The lowest layer of ground. Unset, the ground goes down for ever.",
    )

    @field_validator("heightmap", mode="before")
    @classmethod
    def _path_as_text(cls, path: object) -> object:
        return os.fspath(path) if isinstance(path, os.PathLike) else path or None

    @field_validator("heightmap_range", mode="wrap")
    @classmethod
    def _low_then_high(cls, given: object, as_pair: ValidatorFunctionWrapHandler) -> object:
        with contextlib.suppress(ValidationError):
            ends = as_pair(given)
            if ends is None or 0 < ends[1] - ends[0] < math.inf:
                return ends
        raise ValueError("it must be a low value and a higher one, as in [200, 800]")


class Terrain(ABC):
    """The ground that a world's details stand on."""

    materials: tuple[Material, Material, Material] = (SAND, HARDPAN, BEDROCK)
    """From the surface down."""
    bottom: int | None = None
    """The lowest layer that holds ground; None if it goes down for ever."""
    about: Mapping[str, str] = {}
    """What outputs should record of it, beyond the settings."""

    @abstractmethod
    def heights(self, box: Box) -> Heights:
        """The y of the top voxel of each column under the box, as a new [z, x] array."""

    def height(self, x: int, z: int) -> int:
        return int(self.heights(Box((x, 0, z), (x + 1, 1, z + 1)))[0, 0])

    def lowest(self, box: Box) -> int:
        """A height that no column under the box lies below."""
        return int(self.heights(box).min())

    def voxels(self, box: Box, palette: Palette) -> NDArray[np.uint8]:
        """The bare ground in a box."""
        voxels = np.empty(box.shape, np.uint8)
        surface, middle, deep = (palette.value(each.name) for each in self.materials)
        tops = self.heights(box).astype(np.int32).ravel()
        _fill_ground(voxels.reshape(-1, len(tops)), tops, box.lo[1], surface, middle, deep)
        if self.bottom is not None:
            voxels[: max(self.bottom - box.lo[1], 0)] = 0
        return voxels


class HeightFunction(Terrain):
    """Terrain from any function `height(x, z)`, which must always answer the same for a column.

    It is called with integers or, if `arrays` is true, with NumPy arrays of them, which is faster.
    """

    def __init__(
        self, height: Callable[[Any, Any], Any], *, arrays: bool = False, bottom: int | None = None
    ) -> None:
        self._height = height if arrays else np.frompyfunc(height, 2, 1)
        self.bottom = bottom
        self._tile = cached_method(self._sample_tile, _TILES_KEPT)

    def heights(self, box: Box) -> Heights:
        (x0, _, z0), (x1, _, z1) = box
        across = range(x0 // _TILE, (x1 - 1) // _TILE + 1)
        down = range(z0 // _TILE, (z1 - 1) // _TILE + 1)
        tiles = np.vstack([np.hstack([self._tile(x, z) for x in across]) for z in down])
        return tiles[z0 % _TILE :, x0 % _TILE :][: z1 - z0, : x1 - x0].astype(np.int64)

    def _sample_tile(self, tile_x: int, tile_z: int) -> NDArray[np.int32]:
        x, z = np.meshgrid(np.arange(_TILE) + tile_x * _TILE, np.arange(_TILE) + tile_z * _TILE)
        answers = np.broadcast_to(self._height(x, z), x.shape)
        heights = np.floor(answers.astype(np.float64))
        bad = ~(np.abs(heights) <= HIGHEST_TERRAIN)
        if bad.any():
            raise InputError(
                f"the terrain's height at x={x[bad][0]}, z={z[bad][0]} is {answers[bad][0]}; "
                f"it must be a number within {HIGHEST_TERRAIN:,} of 0"
            )
        return heights.astype(np.int32)


@lean_kernel
def _fill_ground(
    voxels: NDArray[np.uint8],
    tops: NDArray[np.int32],
    first_y: int,
    surface: int,
    middle: int,
    deep: int,
) -> None:
    """Fill voxels that are indexed [layer, column]. Narrow numbers let it do many at a time."""
    layers, columns = voxels.shape
    lowest = highest = tops[0]
    for column in range(columns):
        lowest, highest = min(lowest, tops[column]), max(highest, tops[column])
    for layer in range(layers):
        y = first_y + layer
        if y > highest or y <= lowest - _HARDPAN_DEPTH:
            uniform = 0 if y > highest else deep
            for column in range(columns):
                voxels[layer, column] = uniform
            continue
        for column in range(columns):
            depth = np.int32(tops[column] - y)
            ground = surface if depth < _SAND_DEPTH else middle if depth < _HARDPAN_DEPTH else deep
            voxels[layer, column] = 0 if depth < 0 else ground

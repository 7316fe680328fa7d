"""The tiles of floors, walls and shadows, cut from the materials' textures."""

import functools
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from levelsmith.export.voxels.tiled.columns import Columns, beside
from levelsmith.export.voxels.tiled.crossings import Numbers
from levelsmith.export.voxels.tiled.planes import NOWHERE
from levelsmith.export.voxels.tiled.shapes import TILE
from levelsmith.export.voxels.tiled.tileset import Pixels, Tileset
from levelsmith.voxel.colors import rgb
from levelsmith.voxel.materials import Palette
from levelsmith.voxel.textures import texture

# A material's tiles repeat after so many, each way.
_REPEAT = 4
# A wall shows its face to the south, under a top that is so many pixels deep there.
_TOP_OVER_A_FACE = 4
_TOP, _RIM, _FACE = 0.34, 0.85, np.linspace(0.92, 0.6, TILE - _TOP_OVER_A_FACE)
_TOP_COLOR = np.array([170, 155, 160])
_SHADOW_COLOR = (14, 10, 24)
_SHADOW_FROM_NORTH, _SHADOW_FROM_SIDE = (120, 85, 55, 30, 12), (85, 45, 15)
_DARKER_BY_LAYER, _MOST_LAYERS_DARKER = 26, 7
_GAP = 0.12
_BAR = np.array([_GAP, 1.0, 0.62, _GAP])
_RAILS = np.array([0.4, 1.15, 0.8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1.15, 0.8, 0.4])
_NORTH, _SOUTH, _WEST, _EAST = (-1, 0), (1, 0), (0, -1), (0, 1)


class Masonry:
    def __init__(self, palette: Palette, tileset: Tileset) -> None:
        self._materials, self._tileset = palette.materials, tileset
        self._texture = functools.cache(lambda value: texture(palette.materials[value]))

    def ground(self, columns: Columns) -> Numbers:
        z, x = _places_in_pattern(columns)
        shown = columns.is_floor & (columns.material != 0)
        return _gids(shown, [columns.material, z, x], self._floor)

    def walls(self, columns: Columns, where: NDArray[np.bool_]) -> Numbers:
        _, x = _places_in_pattern(columns)
        open_sides = [beside(columns.is_floor, *side) for side in (_NORTH, _SOUTH, _WEST, _EAST)]
        return _gids(where, [columns.material, x * open_sides[1], *open_sides], self._wall)

    def shadows(self, columns: Columns) -> Numbers:
        """Walls and higher ground cast them, which is how stairs and ledges are seen."""
        tops = np.where(columns.is_wall, -NOWHERE, columns.floors)
        higher = [beside(tops, *side, NOWHERE) > tops for side in (_NORTH, _SOUTH, _WEST, _EAST)]
        depth = (columns.heights - columns.floors).clip(0, _MOST_LAYERS_DARKER)
        return _gids(columns.is_floor, [depth, *higher], self._shadow)

    def bars(self, color: str) -> int:
        """A grille in the colour of the item that opens it."""
        z, x = np.indices((TILE, TILE))
        light = np.maximum(_BAR[x % len(_BAR)], _RAILS[z])
        pixels = np.dstack([light[..., None] * rgb(color), np.where(light > _GAP, 255, 200)])
        return self._tileset.gid(pixels.clip(0, 255).astype(np.uint8), "gate")

    def _floor(self, value: int, z: int, x: int) -> int:
        return self._tileset.gid(self._part(value, z, x), self._materials[value].name)

    def _wall(self, value: int, x: int, north: int, south: int, west: int, east: int) -> int:
        part = self._part(value, 0, x).astype(float)
        light = np.full((TILE, TILE), _TOP)
        top = light[:_TOP_OVER_A_FACE] if south else light
        for is_open, rim in (
            (north, top[:1]),
            (south, top[-1:]),
            (west, top[:, :1]),
            (east, top[:, -1:]),
        ):
            if is_open:
                rim[:] = _RIM
        # The top is nearly plain, so that floors stand out from it.
        part[: len(top)] += 0.7 * (_TOP_COLOR - part[: len(top)])
        if south:
            light[_TOP_OVER_A_FACE:] = _FACE[:, None]
        pixels = (part * light[..., None]).astype(np.uint8)
        return self._tileset.gid(pixels, self._materials[value].name)

    def _shadow(self, depth: int, north: int, south: int, west: int, east: int) -> int:
        alpha = np.full((TILE, TILE), depth * _DARKER_BY_LAYER)
        for is_higher, from_that_side, fading in (
            (north, alpha, _SHADOW_FROM_NORTH),
            (south, alpha[::-1], _SHADOW_FROM_SIDE[1:]),
            (west, alpha.T, _SHADOW_FROM_SIDE),
            (east, alpha.T[::-1], _SHADOW_FROM_SIDE),
        ):
            if is_higher:
                strip = from_that_side[: len(fading)]
                strip += (255 - strip) * np.array(fading)[:, None] // 255
        color = np.full((TILE, TILE, 3), _SHADOW_COLOR)
        return self._tileset.gid(np.dstack([color, alpha]).astype(np.uint8))

    def _part(self, value: int, z: int, x: int) -> Pixels:
        return self._texture(value)[z * TILE : (z + 1) * TILE, x * TILE : (x + 1) * TILE]


def _places_in_pattern(columns: Columns) -> list[NDArray[np.uint8]]:
    """Each column's row and column among the tiles that a material repeats."""
    z, x = ((np.arange(side) % _REPEAT).astype(np.uint8) for side in columns.heights.shape)
    return list(np.broadcast_arrays(z[:, None], x))


def _gids(
    shown: NDArray[np.bool_], traits: list[NDArray[np.generic]], gid_of: Callable[..., int]
) -> Numbers:
    """A layer of tiles. `gid_of` is asked once for each combination of the traits."""
    gids = np.zeros(shown.shape, np.int64)
    if shown.any():
        rows = np.array([trait[shown] for trait in traits], np.int64)
        sides = tuple((rows.max(axis=1) + 1).tolist())
        kind_of = np.ravel_multi_index(tuple(rows), sides)
        gid_of_kind = np.bincount(kind_of)
        kinds = np.flatnonzero(gid_of_kind)
        each = np.transpose(np.unravel_index(kinds, sides)).tolist()
        gid_of_kind[kinds] = [gid_of(*kind) for kind in each]
        gids[shown] = gid_of_kind[kind_of]
    return gids

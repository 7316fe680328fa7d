"""The skyline: how high the world stands in each column, as it was generated."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.caching import cached_method
from levelsmith.voxel.box import Box, Cell, cube_at
from levelsmith.voxel.world import World

TILE = 32

_TILES_KEPT = 512


class _Tile(NamedTuple):
    """Both are indexed [z, x]."""

    tops: NDArray[np.int64]
    """The height of the highest firm voxel."""
    terrain: NDArray[np.int64]


class Skyline:
    """It is read from the voxels within the world's bounds, and from the terrain beyond them."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._tile = cached_method(self._scan, _TILES_KEPT)

    def top(self, x: int, z: int) -> int:
        return int(self._tile(x // TILE, z // TILE).tops[z % TILE, x % TILE])

    def highest_in(self, tile_x: int, tile_z: int) -> int:
        return int(self._tile(tile_x, tile_z).tops.max())

    def is_open_country(self, cell: Cell) -> bool:
        """Whether a cell lies over terrain on which nothing was built."""
        x, y, z = cell
        terrain = self._tile(x // TILE, z // TILE).terrain[z % TILE, x % TILE]
        return bool(y > terrain == self.top(x, z))

    def _scan(self, tile_x: int, tile_z: int) -> _Tile:
        """Look down from the top of the bounds, a slab at a time, until every column is stopped."""
        world, footprint = self._world, cube_at((tile_x, 0, tile_z), TILE)
        terrain = world.terrain.heights(footprint)
        bottom, ceiling = world.bounds.lo[1], world.bounds.hi[1]
        tops = terrain.copy()
        if not footprint.layers(bottom, ceiling).meets(world.bounds):
            return _Tile(tops, terrain)
        unstopped = terrain < ceiling
        for above in range(ceiling, bottom, -TILE):
            if not unstopped.any():
                break
            is_firm = self._firm_from_the_top(footprint.layers(above - TILE, above))
            stopped = unstopped & is_firm.any(axis=0)
            tops[stopped] = above - 1 - is_firm.argmax(axis=0)[stopped]
            unstopped &= ~stopped
        return _Tile(tops, terrain)

    def _firm_from_the_top(self, slab: Box) -> NDArray[np.uint8]:
        return np.take(self._world.palette.firm, self._world.region(*slab).voxels[::-1])

"""What each column of a level holds at the height of a plane: a floor, a wall or nothing."""

from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from levelsmith.export.voxels.tiled.crossings import Numbers
from levelsmith.export.voxels.tiled.planes import NOWHERE, Plane
from levelsmith.voxel.region import Region

# A pool or a pit is shown as far as this from where one can stand, and as far down.
_FURTHEST_SEEN, _DEEPEST_SEEN = 8, 10
_AROUND = ((-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1))

Value = TypeVar("Value", bound=np.generic)


class Columns(NamedTuple):
    """Each is by [z, x]. Layers count from the region's corner."""

    heights: Numbers
    """The layer from which a column is looked at, or `NOWHERE` if it is not shown."""
    is_wall: NDArray[np.bool_]
    material: NDArray[np.uint8]
    """The voxel value of the wall's face, or of the floor. It is air over a bottomless pit."""
    floors: Numbers
    """The layer over the floor."""

    @property
    def is_floor(self) -> NDArray[np.bool_]:
        return np.asarray((self.heights != NOWHERE) & ~self.is_wall)

    def with_walls(self, where: NDArray[np.bool_]) -> "Columns":
        """The same with more walls, each of the material of the nearest one."""
        material, is_wall = self.material.copy(), self.is_wall.copy()
        for dz, dx in _AROUND[:4] * _FURTHEST_SEEN:
            if not (where & ~is_wall).any():
                break
            joins = where & ~is_wall & beside(is_wall, dz, dx)
            material[joins] = beside(material, dz, dx)[joins]
            is_wall |= joins
        return self._replace(material=material, is_wall=is_wall | where)


def beside(grid: NDArray[Value], dz: int, dx: int, outside: int = 0) -> NDArray[Value]:
    """For each column, the value of the one so far south and east of it."""
    padded = np.full((grid.shape[0] + 2, grid.shape[1] + 2), outside, grid.dtype)
    padded[1:-1, 1:-1] = grid
    return padded[1 + dz : 1 + dz + grid.shape[0], 1 + dx : 1 + dx + grid.shape[1]]


def columns_of(region: Region, plane: Plane) -> Columns:
    """A plane may cover little of its level, so only the columns that it shows are looked at."""
    voxels, firm = region.voxels, region.palette.firm.astype(bool)

    def at(layers: Numbers, z: Numbers, x: Numbers) -> NDArray[np.uint8]:
        return np.asarray(voxels[layers.clip(0, len(voxels) - 1), z, x])

    # The rim has a height, so the view never spreads onto it.
    rimmed = np.pad(plane.heights, 1)
    heights, is_wall = rimmed[1:-1, 1:-1], np.zeros(plane.heights.shape, bool)
    z, x = np.nonzero(plane.is_open)
    for _ in range(_FURTHEST_SEEN):
        seen = []
        for dz, dx in _AROUND:
            is_new = rimmed[z + 1 - dz, x + 1 - dx] == NOWHERE
            from_z, from_x = z[is_new], x[is_new]
            heights[from_z - dz, from_x - dx] = heights[from_z, from_x]
            seen.append((from_z - dz, from_x - dx))
        z, x = np.concatenate(seen, axis=1)
        is_wall[z, x] = stops = firm[at(heights[z, x] + 1, z, x)]
        z, x = z[~stops], x[~stops]

    material, floors = np.zeros(heights.shape, np.uint8), heights - _DEEPEST_SEEN
    is_floor = region.palette.table(
        lambda each: each.kind in ("water", "lava") or each.firm or each.crumbles
    ).astype(bool)
    z, x = np.nonzero(heights != NOWHERE)
    for depth in range(_DEEPEST_SEEN + 1):
        layers = heights[z, x] - depth
        values = at(layers, z, x)
        found = is_floor[values]
        if depth == 0:
            # What is solid where one stands is a gate, and the floor lies under it.
            found &= ~(plane.is_open[z, x] & firm[values])
        material[z[found], x[found]], floors[z[found], x[found]] = values[found], layers[found] + 1
        z, x = z[~found], x[~found]
    z, x = np.nonzero(is_wall)
    material[z, x] = at(heights[z, x] + 1, z, x)
    return Columns(heights, is_wall, material, floors)

"""A level that is entered from the open air, told apart from the land around it by its voxels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.quest import LevelWorld
from levelsmith.voxel.box import FACINGS, Box, Cell
from levelsmith.voxel.materials import Palette
from levelsmith.voxel.region import Region
from levelsmith.voxel.scanning.relief import column_tops
from levelsmith.voxel.storeys import Storey

# A start under a porch this deep still counts as outdoors.
_DEEPEST_PORCH = 12
# What rises less than this over the ground is a hatch or a kerb, and not worth a view.
_LEAST_RISE = 6


class Building(NamedTuple):
    box: Box
    """That of its region."""
    ground: int
    """The y of the layer on which the quest starts."""
    tops: NDArray[np.int64]
    """For each [z, x], the y just over the building. Beside it, that is the y of its base."""

    def section(self, y: int) -> NDArray[np.bool_]:
        """The columns in which it reaches this layer."""
        return self.tops > y

    def above(self, y: int) -> Box:
        """The box around all of it from this layer up, which it must reach."""
        rows, columns = np.nonzero(self.section(y))
        west, _, north = self.box.lo
        lo = west + int(columns.min()), y, north + int(rows.min())
        far = west + int(columns.max()), int(self.tops.max()) - 1, north + int(rows.max())
        return Box.spanning(lo, far)


def building_of(region: Region, storeys: Sequence[Storey], start: Cell) -> Building | None:
    """None if there are no storeys, if the quest starts indoors, or if nothing rises."""
    roofs = roofs_of(region)
    if not storeys or not _is_outdoors(region, start, roofs):
        return None
    # A column is built from the lowest storey up to its first terrain. Whatever stands on that
    # terrain, such as a palm or a ruin, belongs to the land.
    top = region.box.hi[1]
    upside_down = region.part(region.box.layers(storeys[0].bottom, top)).voxels[::-1]
    terrain_bottoms = top - column_tops(upside_down, terrain_in(region.palette))
    tops, ground = np.minimum(roofs, terrain_bottoms), start[1] - 1
    return Building(region.box, ground, tops) if tops.max() > ground + _LEAST_RISE else None


def starts_outdoors(world: LevelWorld) -> bool:
    """It paints only the few columns around the start."""
    start = world.quest.start
    near = Box.spanning(start, start).grown(_DEEPEST_PORCH, 0, _DEEPEST_PORCH)
    region = world.region(*near.layers(start[1], max(world.bounds.hi[1], start[1] + 2)))
    return _is_outdoors(region, start, roofs_of(region))


def roofs_of(region: Region) -> NDArray[np.int64]:
    """For each [z, x], the y from which nothing firm is overhead."""
    return column_tops(region.voxels, region.palette.firm) + region.origin[1]


def terrain_in(palette: Palette) -> NDArray[np.uint8]:
    """1 for each voxel value that is terrain."""
    return palette.table(lambda material: "terrain" in material.tags)


def _is_outdoors(region: Region, start: Cell, roofs: NDArray[np.int64]) -> bool:
    """Whether a few steps in a straight line lead from the start to under the sky."""
    x, feet, z = start
    for dx, dz in FACINGS:
        for steps in range(_DEEPEST_PORCH):
            head = x + dx * steps, feet + 1, z + dz * steps
            if not region.box.holds(head) or region.material(head).firm:
                break
            if roofs[region.index(head)[1:]] <= head[1]:
                return True
    return False

"""Questions about a region's cells that several parts of a script ask."""

from collections.abc import Callable

import numpy as np

from levelsmith.quest import Quest
from levelsmith.voxel.box import Box, Cell
from levelsmith.voxel.materials import AIR, Material
from levelsmith.voxel.region import Region

# The next floor is far, however thin the slab between.
_WEIGHT_OF_HEIGHT = 8
_BATCH = 2**18


def material_at(region: Region, cell: Cell) -> Material:
    """All around the region is air."""
    return region.material(cell) if region.box.holds(cell) else AIR


def kinds_in(region: Region, box: Box) -> dict[Cell, str]:
    """The kind of `material_at` each cell of a box that meets the region."""
    inside, materials = region.box.overlap(box), region.palette.materials
    values = region.voxels[inside.slices(region.origin)].transpose(2, 0, 1).ravel().tolist()
    kinds: dict[Cell, str] = dict.fromkeys(box.cells(), AIR.kind)
    kinds.update(zip(inside.cells(), (materials[value].kind for value in values), strict=True))
    return kinds


def cells_of(region: Region, is_wanted: Callable[[Material], bool]) -> list[Cell]:
    """Each cell whose material is wanted, from the bottom up."""
    values = np.flatnonzero(region.palette.table(is_wanted)).tolist()
    if not values:
        return []
    # Few materials are ever wanted, and comparing is far quicker than looking each voxel up. A
    # batch stays in the processor's cache from one material to the next.
    voxels = region.voxels.reshape(-1)
    found = np.concatenate(
        [
            np.flatnonzero(voxels[start : start + _BATCH] == value) + start
            for start in range(0, len(voxels), _BATCH)
            for value in values
        ]
    )
    y, z, x = np.unravel_index(np.sort(found), region.box.shape)
    return [(x, y, z) for x, y, z in (np.column_stack([x, y, z]) + region.origin).tolist()]


def depth_of(cell: Cell, quest: Quest) -> float:
    """How far into the level a cell lies, from 0 at the start to 1 at the goal."""

    def distance(end: Cell) -> int:
        dx, dy, dz = (abs(a - b) for a, b in zip(cell, end, strict=True))
        return dx + dz + _WEIGHT_OF_HEIGHT * dy

    behind, ahead = distance(quest.start), distance(quest.goal)
    return round(behind / max(behind + ahead, 1), 3)

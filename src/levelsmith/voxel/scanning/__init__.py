"""Questions about many cells of a finished region at once."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import lean_kernel
from levelsmith.voxel.box import Cell
from levelsmith.voxel.box import Cells as Cells
from levelsmith.voxel.materials import Material
from levelsmith.voxel.region import Region

MaterialTest = Callable[[Material], bool]

# A region is searched in parts of this size, each of which stays in the processor's cache while it
# is compared with one value after another.
_VOXELS_AT_A_TIME = 2**18


def cells_of(region: Region, wanted: MaterialTest) -> Cells:
    """The cell of every voxel whose material passes the test."""
    values = [value for value, each in enumerate(region.palette.materials) if wanted(each)]
    voxels = region.voxels.ravel()
    found = [np.zeros(0, np.int64)]
    for start in range(0, len(voxels), _VOXELS_AT_A_TIME):
        part = voxels[start : start + _VOXELS_AT_A_TIME]
        # Most parts hold none of them, which a search of their bytes finds out the quickest.
        held = filter(part.tobytes().__contains__, values)
        found += [start + np.flatnonzero(part == value) for value in held]
    y, z, x = np.unravel_index(np.concatenate(found), region.voxels.shape)
    return np.asarray(np.column_stack([x, y, z]) + region.origin, np.int64)


def cells_lacking(region: Region, table: NDArray[np.uint8], lo: Cells, hi: Cells) -> Cells:
    """Search many boxes for the cells whose voxel value has 0 in `table`.

    Each box runs from a row of `lo` up to the same row of `hi`. What lies outside the region is not
    searched.
    """
    starts, ends = (np.clip(each, *region.box) - region.origin for each in (lo, hi))
    found = np.empty((np.prod(ends - starts, axis=1).sum(), 3), np.int64)
    count = _list_lacking(np.ascontiguousarray(region.voxels), table, starts, ends, found)
    return np.asarray(found[:count] + region.origin, np.int64)


@lean_kernel
def _list_lacking(
    voxels: NDArray[np.uint8], table: NDArray[np.uint8], lo: Cells, hi: Cells, found: Cells
) -> int:
    count = 0
    for box in range(len(lo)):
        for y in range(lo[box, 1], hi[box, 1]):
            for z in range(lo[box, 2], hi[box, 2]):
                for x in range(lo[box, 0], hi[box, 0]):
                    if not table[voxels[y, z, x]]:
                        found[count, 0], found[count, 1], found[count, 2] = x, y, z
                        count += 1
    return count


def holds_at(
    region: Region, test: MaterialTest, cells: Cells, steps: Sequence[Cell]
) -> NDArray[np.bool_]:
    """Whether the voxel at each step from each cell passes the test, indexed [step, cell].

    The answer is False where the step leads out of the region.
    """
    at = cells + np.array(steps)[:, None] - region.origin
    height, depth, width = region.voxels.shape
    is_inside = ((at >= 0) & (at < (width, height, depth))).all(axis=2)
    # A cell outside is looked up at (0, 0, 0) so that the index is valid. Its answer is not used.
    x, y, z = np.moveaxis(at * is_inside[..., None], 2, 0)
    return np.asarray(is_inside & (region.palette.table(test)[region.voxels[y, z, x]] != 0), bool)

"""The lie of the land in finished voxels: how high each column stands."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from levelsmith.core.kernels import lean_kernel


def column_tops(
    voxels: NDArray[np.uint8], counted: NDArray[np.uint8], ceiling: NDArray[np.int64] | None = None
) -> NDArray[np.int64]:
    """For each [z, x] column, the layer just over its highest voxel that counts, or 0 if none does.

    `counted` says for each voxel value whether it counts. Voxels from a column's `ceiling` up never
    do.
    """
    layers, depth, width = voxels.shape
    limits = np.full((depth, width), layers if ceiling is None else ceiling, np.int64)
    tops = limits.clip(0, layers)
    # One type for each argument means one compilation.
    flat, table = (np.require(each, np.uint8, ("C", "W")).ravel() for each in (voxels, counted))
    _lower_to_tops(flat, table, tops.ravel())
    return tops


@lean_kernel
def _lower_to_tops(
    voxels: NDArray[np.uint8], counted: NDArray[np.uint8], tops: NDArray[np.int64]
) -> None:
    for column in range(len(tops)):
        top = tops[column]
        while top and not counted[voxels[np.uint64((top - 1) * len(tops) + column)]]:
            top -= 1
        tops[column] = top


def smoothed(heights: NDArray[np.int64], reach: int) -> NDArray[np.float64]:
    """Each height averaged with those within `reach`. Heights at the edge repeat beyond it."""
    # From running sums along both axes, the sum over any square takes only its four corners.
    sums = np.pad(heights, (reach + 1, reach), "edge").cumsum(axis=0).cumsum(axis=1)
    side = 2 * reach + 1
    total = sums[side:, side:] - sums[:-side, side:] - sums[side:, :-side] + sums[:-side, :-side]
    return np.ascontiguousarray(total / side**2)


def sunshine_on(heights: NDArray[np.float64], sun: ArrayLike) -> NDArray[np.float64]:
    """How squarely each column's slope faces the unit vector `sun`, from 0 to 1."""
    padded = np.pad(heights, 1, "edge")
    eastward_slope = (padded[1:-1, 2:] - padded[1:-1, :-2]) / 2
    southward_slope = (padded[2:, 1:-1] - padded[:-2, 1:-1]) / 2
    normals = np.stack([-eastward_slope, np.ones_like(eastward_slope), -southward_slope], axis=2)
    return np.asarray((normals @ np.asarray(sun) / np.linalg.norm(normals, axis=2)).clip(0))

"""The lie of the land in finished voxels: how high each column stands."""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def column_tops(
    voxels: NDArray[np.uint8], counted: NDArray[np.uint8], ceiling: NDArray[np.int64] | None = None
) -> NDArray[np.int64]:
    """For each [z, x], the layer just over its highest counted voxel under `ceiling`, or 0.

    `counted` is indexed by voxel value.
    """
    layers, depth, width = voxels.shape
    tops = np.zeros(depth * width, np.int64)
    limits = np.broadcast_to(layers if ceiling is None else ceiling, (depth, width)).ravel()
    searching = np.arange(depth * width)
    for y in reversed(range(layers)):
        found = (counted[voxels[y].ravel()[searching]] != 0) & (y < limits[searching])
        tops[searching[found]] = y + 1
        searching = searching[~found]
    return tops.reshape(depth, width)


def smoothed(heights: NDArray[np.int64], reach: int) -> NDArray[np.float64]:
    """Heights averaged over the columns within `reach`; the edge goes on as it ends."""
    sums = np.pad(heights, (reach + 1, reach), "edge").cumsum(axis=0).cumsum(axis=1)
    side = 2 * reach + 1
    total = sums[side:, side:] - sums[:-side, side:] - sums[side:, :-side] + sums[:-side, :-side]
    return np.ascontiguousarray(total / side**2)


def sunshine_on(heights: NDArray[np.float64], sun: ArrayLike) -> NDArray[np.float64]:
    """How squarely each column's slope faces the unit vector `sun`, from 0 to 1."""
    padded = np.pad(heights, 1, "edge")
    east, south = padded[1:-1, 2:] - padded[1:-1, :-2], padded[2:, 1:-1] - padded[:-2, 1:-1]
    normals = np.stack([-east / 2, np.ones_like(east), -south / 2], axis=2)
    return np.asarray((normals @ np.asarray(sun) / np.linalg.norm(normals, axis=2)).clip(0))

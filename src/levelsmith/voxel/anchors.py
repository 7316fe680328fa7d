"""Anchored things as rows of integers, and the kernel that tests them against the masonry."""

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import kernel
from levelsmith.voxel.operations import LAYER, X0, Y0, Z0, Table

# After the box (one cell) and the layer: the step to the cell that must be firm, or zeros; the
# material to write, or 0 for a thing that only hangs there; which thing it is; and its turn.
SUPPORT_X, SUPPORT_Y, SUPPORT_Z, HOST, THING, TURN = range(7, 13)
ANCHOR_COLUMNS = 13

# How far a support may lie from the cell that needs it.
ANCHOR_REACH = (1, 2, 1)


@kernel
def place_anchors(
    voxels: NDArray[np.uint8],
    origin: tuple[int, int, int],
    bottom: int,
    top: int,
    last_layer: int,
    anchors: Table,
    rows: Table,
    firm: NDArray[np.uint8],
) -> Table:
    """Place each of the rows whose cell is air and whose support is firm. Returns those rows.

    A host is never firm, so one thing can cost another only its own cell.
    """
    ox, oy, oz = origin
    height, depth, width = voxels.shape
    placed = np.empty(len(rows), np.int64)
    count = 0
    for row in rows:
        anchor = anchors[row]
        x, y, z = anchor[X0] - ox, anchor[Y0] - oy, anchor[Z0] - oz
        if not (0 <= x < width and 0 <= z < depth and bottom <= anchor[Y0] < top):
            continue
        sx, sy, sz = x + anchor[SUPPORT_X], y + anchor[SUPPORT_Y], z + anchor[SUPPORT_Z]
        if not (0 <= sx < width and 0 <= sy < height and 0 <= sz < depth):
            continue
        supported = (sx == x and sy == y and sz == z) or firm[voxels[sy, sz, sx]] != 0
        if supported and voxels[y, z, x] == 0 and anchor[LAYER] <= last_layer:
            voxels[y, z, x] = anchor[HOST]
            placed[count] = row
            count += 1
    return placed[:count]

"""Paint operations as rows of integers, and the one kernel that paints them.

Every operation is pointwise: a voxel's new value depends on its position, its old value and the
row alone. So any box can be painted by itself, and no two boxes can disagree.
"""

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import inlined, jitable, kernel
from levelsmith.core.randomness import CERTAIN, happens, mix
from levelsmith.voxel.box import Cell

Table = NDArray[np.int64]

# Every table of rows starts with the box that a row touches and the layer that it belongs to.
X0, Y0, Z0, X1, Y1, Z1, LAYER = range(7)
# CHANGE picks a table from old value to new. FILL is its one result, or -1 if it has several.
CHANGE, FILL, THRESHOLD, SALT, SHAPE, GROWN, DATA = range(7, 14)
# Six parameters follow, whose meaning is the shape's.
PARAMETERS = 14
COLUMNS = 20

BOX, FRUSTUM, RAMP, ELLIPSOID, HEIGHTS, STAMP = range(6)

ELLIPSOID_UNIT = 1 << 24
_SHORT_RUN = 12


@jitable
def section_half(apex_y: int, half_width: int, y: int) -> int:
    """The half-width at `y` of a square pyramid of 45 degrees, capped; negative above the apex."""
    return min(apex_y - y, half_width)


@inlined
def _covers(op: Table, data: Table, x: int, y: int, z: int) -> bool:
    """Whether a cell of the operation's box is in its shape."""
    a, b, c = op[PARAMETERS], op[PARAMETERS + 1], op[PARAMETERS + 2]
    d, e, f = op[PARAMETERS + 3], op[PARAMETERS + 4], op[PARAMETERS + 5]
    shape = op[SHAPE]
    if shape == FRUSTUM:
        return bool(e <= section_half(b, d, y) - max(abs(x - a), abs(z - c)) < f)
    if shape == RAMP:
        return bool(d <= y - (a * x + b * z + c) < e)
    if shape == ELLIPSOID:
        u, v, w = (2 * x - a) * d, (2 * y - b) * e, (2 * z - c) * f
        return bool(u * u + v * v + w * w <= ELLIPSOID_UNIT * ELLIPSOID_UNIT)
    if shape == HEIGHTS:
        column = op[DATA] + 2 * ((z - c) * d + x - a)
        return bool(data[column] <= y < data[column + 1])
    if shape == STAMP:
        return bool(data[op[DATA] + ((y - b) * e + z - c) * d + x - a] == f)
    return True


@jitable
def _covers_nearby(op: Table, data: Table, x: int, y: int, z: int) -> bool:
    """`_covers` for a shape grown by 0 or 1 cells, whose box has grown with it."""
    grown = op[GROWN]
    if not grown:
        return _covers(op, data, x, y, z)
    for ny in range(max(y - grown, op[Y0] + grown), min(y + grown + 1, op[Y1] - grown)):
        for nz in range(max(z - grown, op[Z0] + grown), min(z + grown + 1, op[Z1] - grown)):
            for nx in range(max(x - grown, op[X0] + grown), min(x + grown + 1, op[X1] - grown)):
                if _covers(op, data, nx, ny, nz):
                    return True
    return False


@jitable
def _paint_run(
    run: NDArray[np.uint8], op: Table, change: NDArray[np.uint8], x: int, y: int, z: int
) -> None:
    """Apply the operation's rule to a run of voxels along x that starts at (x, y, z)."""
    threshold, fill = op[THRESHOLD], op[FILL]
    if threshold < CERTAIN:
        key = mix(mix(op[SALT], y), z)
        for i in range(len(run)):
            changed = change[run[i]]
            run[i] = changed if happens(mix(key, x + i), threshold) else run[i]
    elif fill >= 0:
        for i in range(len(run)):
            run[i] = fill
    else:
        for i in range(len(run)):
            run[i] = change[run[i]]


@kernel
def paint_operations(
    voxels: NDArray[np.uint8],
    origin: Cell,
    bottom: int,
    top: int,
    last_layer: int,
    ops: Table,
    bin_starts: Table,
    bin_rows: Table,
    bin_spans: NDArray[np.int32],
    first_z: int,
    bin_depth: int,
    changes: NDArray[np.uint8],
    data: Table,
) -> None:
    """Paint layers `bottom` to `top` of the voxels with the operations binned over them."""
    ox, _, oz = origin
    _, depth, width = voxels.shape
    end_bin = min((oz + depth - 1 - first_z) // bin_depth + 1, len(bin_starts) - 1)
    for bin_ in range(max((oz - first_z) // bin_depth, 0), end_bin):
        north = max(first_z + bin_ * bin_depth, oz)
        south = min(first_z + (bin_ + 1) * bin_depth, oz + depth)
        for entry in range(bin_starts[bin_], bin_starts[bin_ + 1]):
            x0, x1 = max(bin_spans[entry, 0], ox), min(bin_spans[entry, 1], ox + width)
            y0, y1 = max(bin_spans[entry, 2], bottom), min(bin_spans[entry, 3], top)
            row = bin_rows[entry]
            if x0 < x1 and y0 < y1 and ops[row, LAYER] <= last_layer:
                lo = x0, y0, max(ops[row, Z0], north)
                hi = x1, y1, min(ops[row, Z1], south)
                _paint_box(voxels, origin, lo, hi, ops, row, changes, data)


@jitable
def _paint_box(
    voxels: NDArray[np.uint8],
    origin: Cell,
    lo: Cell,
    hi: Cell,
    ops: Table,
    row: int,
    changes: NDArray[np.uint8],
    data: Table,
) -> None:
    """Paint the part of one operation that lies between two corners."""
    (ox, oy, oz), (x0, y0, z0), (x1, y1, z1) = origin, lo, hi
    op = ops[row]
    change = changes[op[CHANGE]]
    # Nearly all operations are plain boxes a few cells wide, whose cost is in starting each run.
    plain = op[SHAPE] == BOX and op[THRESHOLD] == CERTAIN and x1 - x0 < _SHORT_RUN
    for y in range(y0, y1):
        layer = voxels[np.uintp(y - oy)]
        if plain:
            for x in range(x0 - ox, x1 - ox):
                for z in range(z0 - oz, z1 - oz):
                    layer[np.uintp(z), np.uintp(x)] = change[layer[np.uintp(z), np.uintp(x)]]
        else:
            for z in range(z0, z1):
                _paint_row(layer[np.uintp(z - oz)], op, change, data, ox, x0, x1, y, z)


@inlined
def _paint_row(
    row: NDArray[np.uint8],
    op: Table,
    change: NDArray[np.uint8],
    data: Table,
    ox: int,
    x0: int,
    x1: int,
    y: int,
    z: int,
) -> None:
    """Find the runs that the shape covers in one row of voxels, from `x0` to `x1`."""
    x = x0
    while x < x1:
        if op[SHAPE] == BOX:
            start, end, x = x0, x1, x1
        elif op[SHAPE] == FRUSTUM and not op[GROWN]:
            start, end, x = _frustum_run(op, x, x1, y, z)
        else:
            while x < x1 and not _covers_nearby(op, data, x, y, z):
                x += 1
            start = x
            while x < x1 and _covers_nearby(op, data, x, y, z):
                x += 1
            end = x
        if start < end:
            _paint_run(row[start - ox : end - ox], op, change, start, y, z)


@jitable
def _frustum_run(op: Table, x: int, x1: int, y: int, z: int) -> tuple[int, int, int]:
    """The next run of a frustum from `x` on, and where to look for the one after."""
    axis, off_axis = op[PARAMETERS], abs(z - op[PARAMETERS + 2])
    half = section_half(op[PARAMETERS + 1], op[PARAMETERS + 3], y)
    outer, hollow = half - op[PARAMETERS + 4], half - op[PARAMETERS + 5]
    if off_axis > outer:
        return x1, x1, x1
    if off_axis <= hollow and x < axis - hollow:
        return max(x, axis - outer), min(x1, axis - hollow), axis
    start = axis + hollow + 1 if off_axis <= hollow else axis - outer
    return max(x, start), min(x1, axis + outer + 1), x1

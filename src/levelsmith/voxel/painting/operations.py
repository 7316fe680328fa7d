"""Paint operations as rows of integers, and the one kernel that paints them.

Every operation is pointwise: a voxel's new value depends on its position, its old value and the
row alone. So any box can be painted by itself, and no two boxes can disagree.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import inlined, jitable, kernel
from levelsmith.core.randomness import CERTAIN, happens, mix
from levelsmith.voxel.box import Cell

Table = NDArray[np.int64]

# An operation's row starts with the box that it touches and the layer of paint that it belongs to.
# Each feature has a layer, and lower layers are painted first.
X0, Y0, Z0, X1, Y1, Z1, LAYER = range(7)
# Its rule and its shape follow:
#   CHANGE     the number of the table that gives the new voxel value for each old one
#   FILL       the new value if that is the same for every old one, or else -1
#   THRESHOLD  the odds that a voxel is painted at all
#   SALT       the key from which that is drawn
#   SHAPE      which of the shapes below it has
#   GROWN      1 if the shape is grown by a cell on every side, or else 0
#   DATA       where its numbers start in the drawing's data, if the shape has any
CHANGE, FILL, THRESHOLD, SALT, SHAPE, GROWN, DATA = range(7, 14)
# Six parameters end the row. `_covers` names them for each shape.
PARAMETERS = 14
COLUMNS = 20

BOX, FRUSTUM, RAMP, ELLIPSOID, HEIGHTS, STAMP, PASTE = range(7)

# A bin keeps a compact copy of each row's range along x and y, which is called its span.
Spans = NDArray[np.int32]
SPAN_X0, SPAN_X1, SPAN_Y0, SPAN_Y1 = range(4)

# An ellipsoid is scaled to a sphere of this radius, so that it can be tested in integers.
ELLIPSOID_UNIT = 1 << 24
# A box narrower than this is painted voxel by voxel, and not in runs along x.
_SHORT_RUN = 12


class Frustum(NamedTuple):
    """A square pyramid of 45 degrees, whose sides run straight down once they are wide enough."""

    apex: Cell
    half_width: int
    bottom: int
    """Its lowest layer."""


@jitable
def section_half(apex_y: int, half_width: int, y: int) -> int:
    """The half-width at height `y` of a `Frustum`. It is negative above the apex."""
    return min(apex_y - y, half_width)


@inlined
def _parameters(op: Table) -> tuple[int, int, int, int, int, int]:
    at = PARAMETERS
    return op[at], op[at + 1], op[at + 2], op[at + 3], op[at + 4], op[at + 5]


@inlined
def _covers(op: Table, data: Table, x: int, y: int, z: int) -> bool:
    """Whether a cell of the operation's box is in its shape."""
    shape, parameters = op[SHAPE], _parameters(op)
    if shape == FRUSTUM:
        apex_x, apex_y, apex_z, half_width, first_depth, end_depth = parameters
        from_axis = max(abs(x - apex_x), abs(z - apex_z))
        return bool(first_depth <= section_half(apex_y, half_width, y) - from_axis < end_depth)
    if shape == RAMP:
        rise_along_x, rise_along_z, y_at_origin, lowest, end, _ = parameters
        step_y = y_at_origin + rise_along_x * x + rise_along_z * z
        return bool(lowest <= y - step_y < end)
    if shape == ELLIPSOID:
        # The middle is given doubled, since it may lie between two cells.
        middle_x, middle_y, middle_z, scale_x, scale_y, scale_z = parameters
        east = (2 * x - middle_x) * scale_x
        up = (2 * y - middle_y) * scale_y
        south = (2 * z - middle_z) * scale_z
        return bool(east * east + up * up + south * south <= ELLIPSOID_UNIT * ELLIPSOID_UNIT)
    if shape == HEIGHTS:
        # The data holds a bottom and a top for each column.
        x0, _, z0, width, _, _ = parameters
        column = op[DATA] + 2 * ((z - z0) * width + x - x0)
        return bool(data[column] <= y < data[column + 1])
    if shape == STAMP:
        x0, y0, z0, width, depth, value = parameters
        return bool(data[op[DATA] + ((y - y0) * depth + z - z0) * width + x - x0] == value)
    return True


@jitable
def _covers_nearby(op: Table, data: Table, x: int, y: int, z: int) -> bool:
    """Like `_covers`, but a grown shape also covers every cell that touches it.

    The box of a grown shape has grown too, so the search keeps to the box that it had before.
    """
    grown = op[GROWN]
    if not grown:
        return _covers(op, data, x, y, z)
    for near_y in range(max(y - grown, op[Y0] + grown), min(y + grown + 1, op[Y1] - grown)):
        for near_z in range(max(z - grown, op[Z0] + grown), min(z + grown + 1, op[Z1] - grown)):
            for near_x in range(max(x - grown, op[X0] + grown), min(x + grown + 1, op[X1] - grown)):
                if _covers(op, data, near_x, near_y, near_z):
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
    bin_spans: Spans,
    first_z: int,
    bin_depth: int,
    changes: NDArray[np.uint8],
    data: Table,
) -> None:
    """Paint the voxels from height `bottom` up to `top`, with the operations of the bins over them.

    The arguments from `bin_starts` to `first_z` are the fields of `Bins`.
    """
    origin_x, _, origin_z = origin
    _, depth, width = voxels.shape
    end_bin = min((origin_z + depth - 1 - first_z) // bin_depth + 1, len(bin_starts) - 1)
    for bin_ in range(max((origin_z - first_z) // bin_depth, 0), end_bin):
        north = max(first_z + bin_ * bin_depth, origin_z)
        south = min(first_z + (bin_ + 1) * bin_depth, origin_z + depth)
        for entry in range(bin_starts[bin_], bin_starts[bin_ + 1]):
            x0 = max(bin_spans[entry, SPAN_X0], origin_x)
            x1 = min(bin_spans[entry, SPAN_X1], origin_x + width)
            y0, y1 = max(bin_spans[entry, SPAN_Y0], bottom), min(bin_spans[entry, SPAN_Y1], top)
            row = bin_rows[entry]
            if x0 < x1 and y0 < y1 and ops[row, LAYER] <= last_layer:
                lo = x0, y0, max(ops[row, Z0], north)
                hi = x1, y1, min(ops[row, Z1], south)
                if ops[row, SHAPE] == PASTE:
                    _paste(voxels, origin, lo, hi, ops[row], data)
                else:
                    _paint_box(voxels, origin, lo, hi, ops, row, changes, data)


@jitable
def _paste(
    voxels: NDArray[np.uint8], origin: Cell, lo: Cell, hi: Cell, op: Table, data: Table
) -> None:
    """Copy the part of a pasted array that lies between two corners. Its data is packed bytes.

    Its last parameter is the value that is not copied, or -1.
    """
    (origin_x, origin_y, origin_z), (x0, y0, z0), (x1, y1, z1) = origin, lo, hi
    first_x, first_y, first_z, width, depth, skipped = _parameters(op)
    values = data[op[DATA] :].view(np.uint8)
    for y in range(y0, y1):
        for z in range(z0, z1):
            row = voxels[np.uintp(y - origin_y), np.uintp(z - origin_z)]
            start = ((y - first_y) * depth + z - first_z) * width - first_x
            for x in range(x0, x1):
                value, at = values[np.uintp(start + x)], np.uintp(x - origin_x)
                row[at] = row[at] if value == skipped else value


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
    (origin_x, origin_y, origin_z), (x0, y0, z0), (x1, y1, z1) = origin, lo, hi
    op = ops[row]
    change = changes[op[CHANGE]]
    # Nearly all operations are plain boxes a few cells wide. Setting up a run costs more than
    # painting so few voxels, so they get a loop of their own.
    plain = op[SHAPE] == BOX and op[THRESHOLD] == CERTAIN and x1 - x0 < _SHORT_RUN
    for y in range(y0, y1):
        # An unsigned index spares Numba the test for a negative one.
        layer = voxels[np.uintp(y - origin_y)]
        if plain:
            for x in range(x0 - origin_x, x1 - origin_x):
                for z in range(z0 - origin_z, z1 - origin_z):
                    layer[np.uintp(z), np.uintp(x)] = change[layer[np.uintp(z), np.uintp(x)]]
        else:
            for z in range(z0, z1):
                _paint_row(layer[np.uintp(z - origin_z)], op, change, data, origin_x, x0, x1, y, z)


@inlined
def _paint_row(
    row: NDArray[np.uint8],
    op: Table,
    change: NDArray[np.uint8],
    data: Table,
    origin_x: int,
    x0: int,
    x1: int,
    y: int,
    z: int,
) -> None:
    """Paint each run that the shape covers in one row of voxels, from `x0` up to `x1`."""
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
            _paint_run(row[start - origin_x : end - origin_x], op, change, start, y, z)


@jitable
def _frustum_run(op: Table, x: int, x1: int, y: int, z: int) -> tuple[int, int, int]:
    """The start and end of a frustum's next run from `x` on, and where to look for the one after.

    A row that crosses the hollow inside a skin has two runs, one on each side of the axis.
    """
    apex_x, apex_y, apex_z, half_width, first_depth, end_depth = _parameters(op)
    half = section_half(apex_y, half_width, y)
    outer_half, hollow_half = half - first_depth, half - end_depth
    from_axis = abs(z - apex_z)
    if from_axis > outer_half:
        return x1, x1, x1
    crosses_hollow = from_axis <= hollow_half
    if crosses_hollow and x < apex_x - hollow_half:
        return max(x, apex_x - outer_half), min(x1, apex_x - hollow_half), apex_x
    start = apex_x + hollow_half + 1 if crosses_hollow else apex_x - outer_half
    return max(x, start), min(x1, apex_x + outer_half + 1), x1


@kernel
def carves_outside(ops: Table, apex: Cell, half_width: int, bottom: int) -> Table:
    """The indices of the carves that, if grown by a cell, would reach out of a `Frustum`."""
    apex_x, apex_y, apex_z = apex
    found = np.empty(len(ops), np.int64)
    count = 0
    for row in range(len(ops)):
        if ops[row, FILL] == 0:
            reach_along_x = max(apex_x + 1 - ops[row, X0], ops[row, X1] - apex_x)
            reach_along_z = max(apex_z + 1 - ops[row, Z0], ops[row, Z1] - apex_z)
            # The frustum is narrowest in the layer just over the carve.
            narrowest = section_half(apex_y, half_width, ops[row, Y1])
            if ops[row, Y0] <= bottom or max(reach_along_x, reach_along_z) > narrowest:
                found[count] = row
                count += 1
    return found[:count]

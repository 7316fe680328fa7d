"""Paint operations as rows of integers, and the one kernel that paints strokes with them.

Every operation is pointwise: a voxel's new value depends on its position, its old value and the
row alone. So any box can be painted by itself, and no two boxes can disagree.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import inlined, jitable, lean_kernel
from levelsmith.core.randomness import CERTAIN, happens, mix
from levelsmith.voxel.box import CHUNK, Cell
from levelsmith.voxel.painting.strokes import LAYER, NUMBER, X0, X1, Y0, Y1, Z0, Z1, Strokes, Table

# An operation is a rule and a shape:
#   CHANGE     the number of the table that gives the new voxel value for each old one
#   FILL       the new value if that is the same for every old one, or else -1
#   THRESHOLD  the odds that a voxel is painted at all
#   SALT       the key from which that is drawn
#   SHAPE      which of the shapes below it has
#   GROWN      1 if the shape is grown by a cell on every side, or else 0
#   DATA       where its numbers start in the drawing's data, if the shape has any
CHANGE, FILL, THRESHOLD, SALT, SHAPE, GROWN, DATA = range(7)
# Six parameters end the row. `_covers` names them for each shape.
PARAMETERS = 7
COLUMNS = 13
Parameters = tuple[int, int, int, int, int, int]
# Part of a row of voxels: its first x, its end, its y and its z.
Span = tuple[int, int, int, int]

BOX, FRUSTUM, RAMP, ELLIPSOID, HEIGHTS, STAMP, PASTE = range(7)

# An ellipsoid is scaled to a sphere of this radius, so that it can be tested in integers.
ELLIPSOID_UNIT = 1 << 24
# A box narrower than this is painted voxel by voxel, and not in runs along x.
_SHORT_RUN = 12
_NEIGHBOURHOOD = 27

Voxels = NDArray[np.uint8]
# An unsigned index spares Numba the test for a negative one.
_at = np.uintp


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
def _covers(shape: int, parameters: Parameters, data: Table, start: int, cell: Cell) -> bool:
    """Whether a cell of a stroke's box is in its shape, whose data lies from `start` on."""
    x, y, z = cell
    if shape == HEIGHTS:
        # The data holds the bottom of each column, and then the top of each.
        x0, _, z0, width, depth, _ = parameters
        column = start + (z - z0) * width + x - x0
        return data[_at(column)] <= y < data[_at(column + width * depth)]  # type: ignore[no-any-return]
    if shape == ELLIPSOID:
        # The middle is given doubled, since it may lie between two cells.
        middle_x, middle_y, middle_z, scale_x, scale_y, scale_z = parameters
        east = (2 * x - middle_x) * scale_x
        up = (2 * y - middle_y) * scale_y
        south = (2 * z - middle_z) * scale_z
        return east * east + up * up + south * south <= ELLIPSOID_UNIT * ELLIPSOID_UNIT
    if shape == RAMP:
        rise_along_x, rise_along_z, y_at_origin, lowest, end, _ = parameters
        return lowest <= y - y_at_origin - rise_along_x * x - rise_along_z * z < end
    if shape == STAMP:
        x0, y0, z0, width, depth, value = parameters
        return data[_at(start + ((y - y0) * depth + z - z0) * width + x - x0)] == value  # type: ignore[no-any-return]
    apex_x, apex_y, apex_z, half_width, first_depth, end_depth = parameters
    from_axis = max(abs(x - apex_x), abs(z - apex_z))
    return first_depth <= section_half(apex_y, half_width, y) - from_axis < end_depth


@lean_kernel
def paint_strokes(
    voxels: Voxels,
    origin: Cell,
    bottom: int,
    top: int,
    last_layer: int,
    starts: Table,
    strokes: Strokes,
    first_z: int,
    operations: Table,
    changes: NDArray[np.uint8],
    data: Table,
    data_bytes: NDArray[np.uint8],
) -> None:
    """Paint the voxels from height `bottom` up to `top`, with the strokes of the bins over them.

    The arguments from `starts` to `first_z` are the fields of `Bins`.
    """
    origin_x, origin_y, origin_z = origin
    _, depth, width = voxels.shape
    end_bin = min((origin_z + depth - 1 - first_z) // CHUNK + 1, len(starts) - 1)
    for bin_ in range(max((origin_z - first_z) // CHUNK, 0), end_bin):
        north = max(first_z + bin_ * CHUNK, origin_z)
        south = min(first_z + (bin_ + 1) * CHUNK, origin_z + depth)
        for entry in range(starts[bin_], starts[bin_ + 1]):
            stroke = strokes[entry]
            x0, x1 = max(stroke[X0], origin_x), min(stroke[X1], origin_x + width)
            y0, y1 = max(stroke[Y0], bottom), min(stroke[Y1], top)
            if x0 >= x1 or y0 >= y1 or stroke[LAYER] > last_layer:
                continue
            z0, z1 = max(stroke[Z0], north), min(stroke[Z1], south)
            op = operations[stroke[NUMBER]]
            change, shape, threshold = changes[op[CHANGE]], op[SHAPE], op[THRESHOLD]

            # Nearly all strokes are plain boxes a few cells wide, for which runs would not pay.
            if shape == BOX and threshold == CERTAIN and x1 - x0 < _SHORT_RUN:
                for y in range(y0 - origin_y, y1 - origin_y):
                    for x in range(x0 - origin_x, x1 - origin_x):
                        for z in range(z0 - origin_z, z1 - origin_z):
                            cell = _at(y), _at(z), _at(x)
                            voxels[cell] = change[voxels[cell]]
                continue

            at = PARAMETERS
            parameters = op[at], op[at + 1], op[at + 2], op[at + 3], op[at + 4], op[at + 5]
            for y in range(y0, y1):
                layer_key, first, end = mix(op[SALT], y), z0, z1
                if shape == FRUSTUM:
                    # Its box is as wide as its lowest layer, so most rows higher up are empty.
                    _, apex_y, apex_z, half_width, first_depth, _ = parameters
                    half = section_half(apex_y, half_width, y) - first_depth + 2 * op[GROWN]
                    first, end = max(z0, apex_z - half), min(z1, apex_z + half + 1)
                for z in range(first, end):
                    row, key = voxels[_at(y - origin_y), _at(z - origin_z)], mix(layer_key, z)
                    span = x0, x1, y, z
                    if shape == PASTE:
                        _paste_row(row, origin_x, span, parameters, data_bytes, op[DATA])
                    elif shape == BOX or (shape == FRUSTUM and not op[GROWN]):
                        _paint_runs(row, origin_x, span, parameters, op, change, key)
                    else:
                        _paint_cells(row, origin_x, span, parameters, op, change, key, stroke, data)


@inlined
def _paste_row(
    row: Voxels, origin_x: int, span: Span, parameters: Parameters, values: Voxels, word: int
) -> None:
    x0, x1, y, z = span
    first_x, first_y, first_z, width, depth, skipped = parameters
    source = 8 * word + ((y - first_y) * depth + z - first_z) * width
    for x in range(x0, x1):
        value, here = values[_at(source + x - first_x)], _at(x - origin_x)
        row[here] = row[here] if value == skipped else value


@inlined
def _paint_runs(
    row: Voxels,
    origin_x: int,
    span: Span,
    parameters: Parameters,
    op: Table,
    change: Voxels,
    key: int,
) -> None:
    """Paint a row of a shape whose runs are known without a test of each cell."""
    next_x, x1, y, z = span
    shape, fill, threshold = op[SHAPE], op[FILL], op[THRESHOLD]
    while next_x < x1:
        start, end, next_x = _next_run(shape, parameters, next_x, x1, y, z)
        if fill >= 0 and threshold == CERTAIN:
            for x in range(start - origin_x, end - origin_x):
                row[_at(x)] = fill
            continue
        if fill >= 0:
            # With no table to look up, the processor can draw for several cells at a time.
            for x in range(start, end):
                here = _at(x - origin_x)
                row[here] = fill if happens(mix(key, x), threshold) else row[here]
            continue
        for x in range(start, end):
            old = row[_at(x - origin_x)]
            new = change[old]
            if new != old:
                row[_at(x - origin_x)] = new if happens(mix(key, x), threshold) else old


@inlined
def _paint_cells(
    row: Voxels,
    origin_x: int,
    span: Span,
    parameters: Parameters,
    op: Table,
    change: Voxels,
    key: int,
    stroke: Table,
    data: Table,
) -> None:
    x0, x1, y, z = span
    shape, threshold, grown, start = op[SHAPE], op[THRESHOLD], op[GROWN], op[DATA]
    for x in range(x0, x1):
        old = row[_at(x - origin_x)]
        if change[old] == old:
            continue
        if grown:
            is_covered = _touches(shape, parameters, data, start, (x, y, z), stroke)
        else:
            is_covered = _covers(shape, parameters, data, start, (x, y, z))
        if is_covered and happens(mix(key, x), threshold):
            row[_at(x - origin_x)] = change[old]


@inlined
def _touches(
    shape: int, parameters: Parameters, data: Table, start: int, cell: Cell, stroke: Table
) -> bool:
    """Whether a cell is in a shape or beside it. The stroke's box has grown by a cell already."""
    for near in range(_NEIGHBOURHOOD):
        x, y, z = cell[0] + near % 3 - 1, cell[1] + near // 9 - 1, cell[2] + near // 3 % 3 - 1
        if (
            stroke[X0] < x < stroke[X1] - 1
            and stroke[Y0] < y < stroke[Y1] - 1
            and stroke[Z0] < z < stroke[Z1] - 1
            and _covers(shape, parameters, data, start, (x, y, z))
        ):
            return True
    return False


@inlined
def _next_run(
    shape: int, parameters: Parameters, x: int, x1: int, y: int, z: int
) -> tuple[int, int, int]:
    """The start and end of a shape's next run from `x` on, and where to look for the one after.

    A row that crosses the hollow inside a frustum's skin has a run on each side of the axis.
    """
    if shape == BOX:
        return x, x1, x1
    apex_x, apex_y, apex_z, half_width, first_depth, end_depth = parameters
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


@lean_kernel
def carves_outside(
    strokes: Table, operations: Table, apex: Cell, half_width: int, bottom: int, found: Table
) -> int:
    """List the carves that, if grown by a cell, would reach out of a `Frustum`, and count them."""
    apex_x, apex_y, apex_z = apex
    count = 0
    for row in range(len(strokes)):
        if operations[strokes[row, NUMBER], FILL] == 0:
            reach_along_x = max(apex_x + 1 - strokes[row, X0], strokes[row, X1] - apex_x)
            reach_along_z = max(apex_z + 1 - strokes[row, Z0], strokes[row, Z1] - apex_z)
            # The frustum is narrowest in the layer just over the carve.
            narrowest = section_half(apex_y, half_width, strokes[row, Y1])
            if strokes[row, Y0] <= bottom or max(reach_along_x, reach_along_z) > narrowest:
                found[count] = row
                count += 1
    return count

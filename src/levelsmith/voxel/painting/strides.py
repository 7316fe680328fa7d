"""Places at uneven strides along walls, such as torches hang in."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from levelsmith.core.kernels import jitable, lean_kernel
from levelsmith.core.randomness import below, mix
from levelsmith.voxel.box import EAST, SOUTH, WEST, Box, Cells
from levelsmith.voxel.painting.strokes import X0, X1, Y0, Y1, Z0, Z1, Table
from levelsmith.voxel.painting.walls import Turns


class Spacing(NamedTuple):
    least: int
    """The shortest stride, in cells."""
    jitter: int
    """The most that a draw may add to it."""


@jitable
def stride(key: int, number: int, wall_length: int, least: int, jitter: int) -> int:
    """How far a place on a wall lies beyond the one before it.

    The first, number 0, lies only half a stride in, so that even a short wall has one.
    """
    cells = least + int(below(mix(key, number), jitter + 1))
    return cells if number else min(cells, wall_length) // 2


def around_boxes(
    boxes: Sequence[Box], height: int, key: int, spacing: Spacing
) -> tuple[Cells, Turns]:
    """Cells along the inside of each box's four walls, and the turn that faces out of each wall.

    They lie `height` cells over the box's lowest layer, or in its highest if it is too low.
    """
    corners = np.array([(*lo, *hi) for lo, hi in boxes], np.int64).reshape(-1, 6)
    perimeters = sum(2 * (abs(x1 - x0) + abs(z1 - z0)) for (x0, _, z0), (x1, _, z1) in boxes)
    # Each wall may have two more, since its strides are rounded and start early.
    most = perimeters // spacing.least + 8 * len(boxes)
    cells, turns = np.empty((most, 3), np.int64), np.empty(most, np.int64)
    count = _around_boxes(corners, height, key, *spacing, cells, turns)
    return cells[:count], turns[:count]


@lean_kernel
def _around_boxes(
    boxes: Table, height: int, key: int, least: int, jitter: int, cells: Cells, turns: Turns
) -> int:
    count = 0
    for wall in range(4 * len(boxes)):
        turn, box = wall // len(boxes), wall % len(boxes)
        x0, z0, x1, z1 = boxes[box, X0], boxes[box, Z0], boxes[box, X1], boxes[box, Z1]
        y = min(boxes[box, Y0] + height, boxes[box, Y1] - 1)
        runs_south = (turn == EAST) | (turn == WEST)
        length = z1 - z0 if runs_south else x1 - x0
        along = 0
        for number in range(length + 1):
            along += stride(mix(key, wall), number, length, least, jitter)
            if along >= length:
                break
            if runs_south:
                x, z = x0 if turn == EAST else x1 - 1, z0 + along
            else:
                x, z = x0 + along, z0 if turn == SOUTH else z1 - 1
            cells[count, 0], cells[count, 1], cells[count, 2], turns[count] = x, y, z, turn
            count += 1
    return count

"""Places at uneven strides along walls, such as torches hang in."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from levelsmith.core.kernels import jitable, kernel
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
    return _around_boxes(corners, height, key, *spacing)


@kernel
def _around_boxes(
    boxes: Table, height: int, key: int, least: int, jitter: int
) -> tuple[Cells, Turns]:
    most = count = 0
    for box in boxes:
        perimeter = 2 * (box[X1] - box[X0] + box[Z1] - box[Z0])
        # Each of the four walls may have two more, since its strides are rounded and start early.
        most += perimeter // least + 8
    cells, turns = np.empty((most, 3), np.int64), np.empty(most, np.int64)
    for turn in range(4):
        for index, box in enumerate(boxes):
            wall_key = mix(key, turn * len(boxes) + index)
            runs_south = turn in (EAST, WEST)
            length = box[Z1] - box[Z0] if runs_south else box[X1] - box[X0]
            y = min(box[Y0] + height, box[Y1] - 1)
            number = along = 0
            while (along := along + stride(wall_key, number, length, least, jitter)) < length:
                if runs_south:
                    x, z = box[X0] if turn == EAST else box[X1] - 1, box[Z0] + along
                else:
                    x, z = box[X0] + along, box[Z0] if turn == SOUTH else box[Z1] - 1
                cells[count, 0], cells[count, 1], cells[count, 2], turns[count] = x, y, z, turn
                count, number = count + 1, number + 1
    return cells[:count], turns[:count]

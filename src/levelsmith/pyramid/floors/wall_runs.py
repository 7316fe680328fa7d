"""Where torches hang: at a jittered stride along each straight run of wall.

Both kernels give a row of x, y, z and turn for each torch.
"""

import numpy as np

from levelsmith.core.kernels import jitable, kernel
from levelsmith.core.randomness import below, mix
from levelsmith.pyramid.floors.maze import INSIDE, OPEN, WALL, Grid
from levelsmith.pyramid.plan import CORRIDOR_HALF
from levelsmith.pyramid.settings import Torches
from levelsmith.voxel.box import Cell
from levelsmith.voxel.painting.operations import Table

# Over a walker's head, wherever the ceiling allows.
TORCH_HEIGHT = 2

# The least stride, and how much may be added to it.
Spacing = tuple[int, int]


def spacing_of(settings: Torches) -> Spacing:
    jitter = round((settings.spacing_max - settings.spacing_min) * (1 - settings.density))
    return settings.spacing_min, jitter


@jitable
def _stride(key: int, number: int, length: int, spacing: Spacing) -> int:
    """From one torch to the next. The first is half a stride in, so that a short run has one."""
    least, jitter = spacing
    stride = least + int(below(mix(key, number), jitter + 1))
    return stride if number else min(stride, length) // 2


@jitable
def _hang(torch: Table, x: int, y: int, z: int, turn: int) -> None:
    torch[0], torch[1], torch[2], torch[3] = x, y, z, turn


@kernel
def along_corridors(links: Grid, corner: Cell, step: int, key: int, spacing: Spacing) -> Table:
    """Each hangs on either side of its run, or on the side that has a wall there.

    `corner` is over the middle of the north-west cell, and cells lie `step` apart.
    """
    side, count = len(links[0]), 0
    torches = np.empty((links.size * (step // spacing[0] + 2), 4), np.int64)
    for southward in range(2):
        # The southward pass is the eastward one with rows and columns swapped.
        along = links[1].T if southward else links[0]
        across = links[0].T if southward else links[1]
        for row in range(side):
            first = 0
            for last in range(side):
                if along[row, last] == OPEN:
                    continue
                length = (last - first) * step + 2 * CORRIDOR_HALF + 1 if first < last else 0
                run_key, number, offset = mix(mix(key, southward), row * side + first), 0, 0
                while (offset := offset + _stride(run_key, number, length, spacing)) < length:
                    column, far = first + offset // step, mix(run_key, number) & 1
                    # A secret passage counts as an opening even where it is not drawn.
                    beside = across[row - 1 + far, column]
                    far ^= (
                        offset % step <= 2 * CORRIDOR_HALF and beside != WALL and beside != INSIDE
                    )
                    dx = first * step + offset - CORRIDOR_HALF
                    dz = row * step + (2 * far - 1) * CORRIDOR_HALF
                    dx, dz = (dz, dx) if southward else (dx, dz)
                    x, y, z = corner
                    _hang(torches[count], x + dx, y, z + dz, 2 * far + southward)
                    count, number = count + 1, number + 1
                first = last + 1
    return torches[:count]


@kernel
def around_boxes(corners: Table, key: int, spacing: Spacing) -> Table:
    """Along the north, west, south and east walls inside each row of x0, y0, z0, x1, y1, z1."""
    room = count = 0
    for box in corners:
        room += 2 * (box[3] - box[0] + box[5] - box[2]) // spacing[0] + 8
    torches = np.empty((room, 4), np.int64)
    for wall in range(4 * len(corners)):
        turn, box = wall // len(corners), corners[wall % len(corners)]
        x0, y0, z0, x1, y1, z1 = box[0], box[1], box[2], box[3], box[4], box[5]
        y, length = y0 + min(y1 - y0 - 1, TORCH_HEIGHT), z1 - z0 if turn % 2 else x1 - x0
        number = offset = 0
        while (offset := offset + _stride(mix(key, wall), number, length, spacing)) < length:
            if turn % 2:
                _hang(torches[count], x0 if turn == 1 else x1 - 1, y, z0 + offset, turn)
            else:
                _hang(torches[count], x0 + offset, y, z0 if turn == 0 else z1 - 1, turn)
            count, number = count + 1, number + 1
    return torches[:count]

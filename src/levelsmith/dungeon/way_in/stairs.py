"""The stairs in the well: landings in its corners, with a step between each two, round a newel."""

import functools
import itertools

import numpy as np
from numpy.typing import NDArray

from levelsmith.dungeon import layers
from levelsmith.dungeon.layout.tiles import HEADROOM, TILE
from levelsmith.dungeon.layout.well import (
    CORNERS,
    DROP_TO_A_LANDING,
    SIDE,
    TOP_LANDING,
    Well,
    landings_down_to,
)
from levelsmith.dungeon.passages.style import TORCH_HEIGHT, style_of
from levelsmith.themes import Theme
from levelsmith.voxel.box import EAST, NORTH, SOUTH, WEST, Box, Cells, stepped
from levelsmith.voxel.painting.painter import Painter

_AIR, _WALL, _LANDING, _STEP, _NEWEL = range(5)
# The way that each landing's torch faces: towards those who come down to it.
_TORCH_TURNS = SOUTH, WEST, NORTH, EAST


def winding_stairs(well: Well, theme: Theme, painter: Painter) -> None:
    style, (x, y, z) = style_of(theme), well.box.lo
    parts, torches = _stairs_down_to(y)
    names = "air", style.wall, style.floor, style.stair, theme.roles.pillar
    values = np.array([painter.palette.value(name) for name in names], np.uint8)
    painter.begin(layers.SHELL, "way_in")
    painter.paste((x - 1, y - 1, z - 1), values[parts])
    painter.begin(layers.FURNITURE, "way_in")
    painter.hang("torch", torches[:, :3] + (x, 0, z), torches[:, 3])


@functools.lru_cache(64)
def _stairs_down_to(bottom: int) -> tuple[NDArray[np.uint8], Cells]:
    """The parts of a well at x 0 and z 0 with its walls, and rows of its torches and turns."""
    box = Box((-1, bottom - 1, -1), (SIDE + 1, 0, SIDE + 1))
    parts = np.full(box.shape, _WALL, np.uint8)
    parts[1:, TILE, TILE] = _NEWEL

    def tread(footprint: Box, feet: int, part: int) -> None:
        feet = max(feet, bottom)
        parts[footprint.layer(feet - 1).slices(box.lo)] = part
        parts[footprint.layers(feet, feet + HEADROOM).slices(box.lo)] = _AIR

    torches = []
    corners = itertools.pairwise(itertools.cycle(CORNERS))
    for number in range(landings_down_to(bottom) + 1):
        (column, row), (next_column, next_row) = next(corners)
        feet = max(TOP_LANDING - DROP_TO_A_LANDING * number, bottom)
        middle = column * TILE + 1, feet + TORCH_HEIGHT, row * TILE + 1
        tread(Box.spanning(middle, middle).grown(1, 0, 1), feet, _LANDING)
        if feet > bottom:
            step = (column + next_column) * TILE // 2 + 1, 0, (row + next_row) * TILE // 2 + 1
            across = int(column == next_column), 0, int(row == next_row)
            tread(Box.spanning(step, step).grown(*across), feet - 1, _STEP)
        turn = _TORCH_TURNS[number % len(CORNERS)]
        torches.append((*stepped(middle, turn, -1), turn))
    for up in range(1, 1 - TOP_LANDING):
        tread(Box((0, 0, TILE - 2 + up), (TILE - 1, 0, TILE - 1 + up)), TOP_LANDING + up, _STEP)
    return parts, np.array(torches, np.int64)

"""Corridors: three cells wide and four high, with an arch between each two tiles."""

import numpy as np

from levelsmith.dungeon import layers
from levelsmith.dungeon.layout.parts import Parts
from levelsmith.dungeon.passages.stamping import Shape, paint_across
from levelsmith.themes import Theme
from levelsmith.voxel.box import Box, stepped
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.painting.rules import CARVE

HEIGHT = 4
TORCH_HEIGHT = 2
_TILES_TO_A_TORCH = 2


def corridors(parts: Parts, theme: Theme, painter: Painter) -> None:
    roles, middles = theme.roles, np.array([each.cell for each in parts.corridors], np.int64)
    painter.begin(layers.SHELL, "corridors")
    painter.repeat(Box((-2, -1, -2), (3, HEIGHT + 1, 3)), middles, roles.wall)
    painter.begin(layers.HOLLOW, "corridors")
    tile = Box((-1, 0, -1), (2, HEIGHT, 2))
    painter.repeat(tile.layer(-1), middles, roles.floor)
    painter.repeat(tile.layer(HEIGHT), middles, roles.ceiling)
    painter.repeat(tile, middles, CARVE)
    arch: Shape = [
        (Box((-2, 0, 0), (3, HEIGHT + 1, 1)), roles.trim),
        (Box((-1, -1, 0), (2, 0, 1)), roles.floor),
        (Box((-1, 0, 0), (2, HEIGHT - 1, 1)), CARVE),
        (Box((0, 0, 0), (1, HEIGHT, 1)), CARVE),
    ]
    paint_across(painter, parts.arches, arch)


def corridor_torches(parts: Parts, painter: Painter) -> None:
    """They hang to the right and to the left by turns, wherever that side has a wall."""
    cells, turns = [], []
    for number, ((x, y, z), heading) in enumerate(parts.corridors[::_TILES_TO_A_TORCH]):
        facing = (heading + (1 if number % 2 else 3)) % 4
        cells.append(stepped((x, y + TORCH_HEIGHT, z), facing, -1))
        turns.append(facing)
    painter.begin(layers.FURNITURE, "corridor_torches")
    painter.hang("torch", cells, turns)

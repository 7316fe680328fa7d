"""Stairs: a straight flight up one tier, in a sloping tunnel."""

from levelsmith.dungeon import layers
from levelsmith.dungeon.layout.parts import Parts
from levelsmith.dungeon.layout.tiles import TIER
from levelsmith.dungeon.passages.corridors import HEIGHT, TORCH_HEIGHT
from levelsmith.themes import Theme
from levelsmith.voxel.box import stepped
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.painting.rules import CARVE


def stairs(parts: Parts, theme: Theme, painter: Painter) -> None:
    first_steps = [(stepped(foot, turn, 1), turn) for foot, turn in parts.flights]
    painter.begin(layers.SHELL, "stairs")
    for first, turn in first_steps:
        painter.ramp(first, turn, TIER, 2, range(-1, HEIGHT + 2), theme.roles.wall)
    painter.begin(layers.HOLLOW, "stairs")
    for first, turn in first_steps:
        painter.ramp(first, turn, TIER, 1, range(1), theme.roles.stair)
        painter.ramp(first, turn, TIER, 1, range(1, HEIGHT + 1), CARVE)
    painter.begin(layers.FURNITURE, "stairs")
    cells, turns = [], []
    for first, turn in first_steps:
        x, y, z = stepped(first, turn, TIER // 2)
        turns.append((turn + 1) % 4)
        cells.append(stepped((x, y + TIER // 2 + 1 + TORCH_HEIGHT, z), turns[-1], -1))
    painter.hang("torch", cells, turns)

"""Stairs: a straight flight up one tier, in a sloping tunnel."""

from levelsmith.dungeon import layers
from levelsmith.dungeon.layout.parts import Parts
from levelsmith.dungeon.layout.tiles import TIER
from levelsmith.dungeon.passages.style import style_of
from levelsmith.themes import Theme
from levelsmith.voxel.box import stepped
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.painting.rules import CARVE

_HEIGHT = 4


def stairs(parts: Parts, theme: Theme, painter: Painter) -> None:
    style, table = style_of(theme), theme.definition.corridors
    first_steps = [(stepped(foot, turn, 1), turn) for foot, turn in parts.flights]
    painter.begin(layers.SHELL, "stairs")
    for first, turn in first_steps:
        painter.ramp(first, turn, TIER, 2, range(-1, _HEIGHT + 2), style.wall)
        if table.plinth:
            painter.ramp(first, turn, TIER, 2, range(1, 2), table.plinth)
    painter.begin(layers.HOLLOW, "stairs")
    for first, turn in first_steps:
        painter.ramp(first, turn, TIER, 1, range(1), style.stair)
        if table.runner:
            painter.ramp(first, turn, TIER, 0, range(1), table.runner)
        painter.ramp(first, turn, TIER, 1, range(1, _HEIGHT + 1), CARVE)

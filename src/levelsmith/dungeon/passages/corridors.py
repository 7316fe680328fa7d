"""Corridors: three cells wide, with the theme's cross-section, and frames between their tiles."""

import numpy as np

from levelsmith.dungeon import layers
from levelsmith.dungeon.layout.tiles import HEADROOM
from levelsmith.dungeon.passages.network import Network, left_of
from levelsmith.dungeon.passages.stamping import Shape, paint_across
from levelsmith.dungeon.passages.style import TORCH_HEIGHT, Heights, style_of
from levelsmith.themes import Theme
from levelsmith.voxel.box import Box
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.painting.rules import CARVE, Rule

_SHELL = Box((-2, -1, -2), (3, HEADROOM + 1, 3))
_TILE = Box((-1, 0, -1), (2, 1, 2))
_COLUMN = Box((0, 0, 0), (1, 1, 1))
_JOINT = Box((-1, 0, 0), (2, 1, 1))
_ROUGHNESS = 0.55


def corridors(network: Network, theme: Theme, painter: Painter) -> None:
    table, style = theme.definition.corridors, style_of(theme)
    sides, middle = style.section
    painter.begin(layers.SHELL, "corridors")
    painter.repeat(_SHELL, network.middles, style.wall)
    for height, material in ((0, table.plinth), (TORCH_HEIGHT, table.frieze)):
        if material:
            painter.repeat(_SHELL.layer(height), network.middles, material)
    painter.begin(layers.HOLLOW, "corridors")
    painter.repeat(_TILE.layer(-1), network.middles, style.floor)
    painter.repeat(_TILE.layers(sides, middle + 1), network.middles, style.ceiling)
    painter.repeat(_TILE.layers(0, sides), network.middles, CARVE)
    if middle > sides:
        ridge = np.concatenate([network.middles, network.arms])
        painter.repeat(_COLUMN.layers(sides, middle), ridge, CARVE)
    if table.section == "rough":
        painter.repeat(_TILE.layer(sides), network.middles, Rule("air", (), _ROUGHNESS))
    _joints(network, theme, painter)
    if table.runner:
        painter.repeat(_COLUMN.layer(-1), network.centre_line, table.runner)
    _wear(network, theme, painter)


def _joints(network: Network, theme: Theme, painter: Painter) -> None:
    table, style = theme.definition.corridors, style_of(theme)
    cells, turns = network.joints, network.joint_turns
    is_framed = (np.arange(len(cells)) % max(table.frames, 1) == 0) & bool(table.frames)
    top = style.section.middle + 1
    vault = _JOINT.layers(style.section.sides, top), style.ceiling
    frame = _JOINT.grown(1, 0, 0).layers(0, top), style.frame
    for chosen, masonry, heights in (
        (~is_framed, vault, style.section),
        (is_framed, frame, style.in_a_frame),
    ):
        shape = [masonry, (_JOINT.layer(-1), style.floor), *_opening(heights)]
        paint_across(painter, cells[chosen], turns[chosen], shape)
    if table.frame_prop:
        cells, turns = cells[is_framed], turns[is_framed]
        painter.props(theme.props[table.frame_prop], left_of(cells, turns), turns)


def _opening(heights: Heights) -> Shape:
    return [(_JOINT.layers(0, heights.sides), CARVE), (_COLUMN.layers(0, heights.middle), CARVE)]


def _wear(network: Network, theme: Theme, painter: Painter) -> None:
    wear, style = theme.definition.corridors.wear, style_of(theme)
    for box, material in ((_SHELL.layers(0, 3), style.wall), (_TILE.layer(-1), style.floor)):
        if wear and (worn := theme.definition.worn.get(material)):
            painter.repeat(box, network.middles, Rule(worn, (material,), wear))

"""Cards for a theme's props, gates and materials."""

import itertools

import numpy as np
from PIL import Image

from levelsmith.export.isometric import Direction, render
from levelsmith.export.themes.cards import Card, Size, card_width, mounted
from levelsmith.themes import Theme
from levelsmith.voxel import MICRO, Box, Palette, Prop, Region
from levelsmith.voxel.microvoxels import Microvoxels
from levelsmith.voxel.textures import TEXELS, texture

_GROUND = "#5d6472"
_KEY_COLORS = ("#d8342f", "#f6c62f", "#35a84c", "#8d3fd0", "#3466e0", "#f28522")
_EYE, _EYE_FOR_HANGING = Direction(28, 24), Direction(68, 18)
# How much of its card a prop of one cell fills, and a larger one.
_SMALL, _LARGE = 0.62, 0.9
_VOXELS_IN_A_SWATCH = 3


def prop_cards(theme: Theme) -> list[Card]:
    side, cards = card_width(9), []
    for name, table in theme.props.tables.items():
        facts = [" x ".join(map(str, table.size))]
        facts += [table.support] * (table.support in ("wall", "ceiling"))
        facts += [f"light {table.light}"] * bool(table.light)
        picture = _portrait(theme.props[name], theme, (side, side))
        cards.append(Card(name, ", ".join(facts), picture))
    return cards


def gate_cards(theme: Theme) -> list[Card]:
    size = card_width(7), card_width(7)
    gates = [
        Card(style, "gate", _portrait(theme.gate(color, style), theme, size))
        for style, color in zip(theme.definition.gates, itertools.cycle(_KEY_COLORS))
    ]
    return [*gates, Card("secret", "made from the wall", _portrait(theme.secret, theme, size))]


def material_cards(theme: Theme) -> list[Card]:
    side, cards = card_width(11), []
    for name, table in theme.definition.materials.items():
        shown = TEXELS * _VOXELS_IN_A_SWATCH
        pixels = Image.fromarray(texture(table.material(name))[:shown, :shown])
        uses = [role for role, material in theme.roles if material == name]
        uses += ["ground"] * (name in theme.definition.ground)
        swatch = pixels.resize((side, side), Image.Resampling.NEAREST)
        cards.append(Card(name, ", ".join(uses) or table.pattern, swatch))
    return cards


def _portrait(prop: Prop, theme: Theme, size: Size) -> Image.Image:
    share = _SMALL if max(prop.cells.shape) == MICRO else _LARGE
    eye = _EYE_FOR_HANGING if prop.support == "ceiling" else _EYE
    inner = round(size[0] * share), round(size[1] * share)
    return mounted(render(_alone(prop, theme), inner, eye=eye), size, _GROUND)


def _alone(prop: Prop, theme: Theme) -> Region:
    """A region that holds the prop and nothing else."""
    hosts = {piece.host for piece in prop.pieces}
    palette = Palette(each for each in theme.materials if each.name in hosts)
    cells = np.array([piece.offset for piece in prop.pieces])
    width, height, depth = (cells.max(axis=0) + 1).tolist()
    voxels = np.zeros((height, depth, width), np.uint8)
    for (x, y, z), _, host in prop.pieces:
        voxels[y, z, x] = palette.value(host)
    models, numbers = [piece.model for piece in prop.pieces], np.arange(len(cells), dtype=np.uint16)
    records = Microvoxels(models, cells, numbers, np.zeros(len(cells), np.uint8))
    box = Box((0, 0, 0), (width, height, depth))
    return Region.holding(box, voxels, palette, microvoxels=records)

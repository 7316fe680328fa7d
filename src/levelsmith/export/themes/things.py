"""Cards for a theme's props, gates, creatures and materials."""

import itertools
from collections.abc import Sequence

import numpy as np
from PIL import Image

from levelsmith.export.isometric import Direction, render
from levelsmith.export.themes.cards import Card, Size, card_width, mounted
from levelsmith.quest.creatures import Figure, bestiary_of
from levelsmith.quest.looks import pickup_model
from levelsmith.themes import Theme
from levelsmith.voxel import Box, Material, Palette, Prop, Region
from levelsmith.voxel.box import Cell
from levelsmith.voxel.microvoxels import Microvoxels, Model
from levelsmith.voxel.textures import TEXELS, texture

_GROUND = "#5d6472"
_KEY_COLORS = ("#d8342f", "#f6c62f", "#35a84c", "#8d3fd0", "#3466e0", "#f28522")
_EYE, _EYE_FOR_HANGING = Direction(28, 24), Direction(68, 18)
# How much of its card a prop of one cell fills, and a larger one.
_SMALL, _LARGE = 0.62, 0.9
_VOXELS_IN_A_SWATCH = 3
_PALETTE = Palette([Material("host", "#000000", host=True)])


def prop_cards(theme: Theme) -> list[Card]:
    side, cards = card_width(9), []
    for name, table in theme.props.tables.items():
        facts = [" x ".join(map(str, table.size))]
        facts += [table.support] * (table.support in ("wall", "ceiling"))
        facts += [f"light {table.light}"] * bool(table.light)
        picture = _portrait(theme.props[name], (side, side))
        cards.append(Card(name, ", ".join(facts), picture))
    return cards


def gate_cards(theme: Theme) -> list[Card]:
    size = card_width(8), card_width(8)
    gates = [
        Card(style, "gate", _portrait(theme.gate(color, style), size))
        for style, color in zip(theme.definition.gates, itertools.cycle(_KEY_COLORS))
    ]
    key = pickup_model("pedestal", _KEY_COLORS[0], theme.definition.key)
    if key:
        gates.append(
            Card("key", "on its pedestal", _portrait(Prop("key", key.cells, key.colors), size))
        )
    return [*gates, Card("secret", "made from the wall", _portrait(theme.secret, size))]


def creature_cards(theme: Theme) -> list[Card]:
    bestiary, cards = bestiary_of({"bestiary": theme.bestiary}), []
    for name, table in theme.definition.creatures.items():
        if table.weight:
            species = bestiary.species[name]
            remark = "health {}, depth {:g} to {:g}".format(species.health, *table.depth)
            cards.append(Card(name, remark, _standing(species.figure)))
    if bestiary.boss:
        cards.append(Card(bestiary.boss.name, "the boss", _standing(bestiary.boss)))
    return cards


def material_cards(theme: Theme) -> list[Card]:
    side, cards = card_width(11), []
    for name, table in theme.definition.materials.items():
        shown = TEXELS * _VOXELS_IN_A_SWATCH
        pixels = Image.fromarray(texture(table.material(name))[:shown, :shown])
        uses = [role for role, material in theme.roles if material == name]
        uses += ["ground"] * (name in theme.definition.ground)
        look = "its own image" if table.texture else table.pattern
        swatch = pixels.resize((side, side), Image.Resampling.NEAREST)
        cards.append(Card(name, ", ".join(uses) or look, swatch))
    return cards


def _portrait(prop: Prop, size: Size) -> Image.Image:
    eye = _EYE_FOR_HANGING if prop.support == "ceiling" else _EYE
    return _picture([(piece.offset, piece.model) for piece in prop.pieces], size, eye)


def _standing(figure: Figure) -> Image.Image:
    side = card_width(7)
    return _picture([(cell, model) for cell, model, _ in figure.at_rest], (side, side), _EYE)


def _picture(pieces: Sequence[tuple[Cell, Model]], size: Size, eye: Direction) -> Image.Image:
    cells = np.array([cell for cell, _ in pieces])
    cells -= cells.min(axis=0)
    box = Box((0, 0, 0), tuple((cells.max(axis=0) + 1).tolist()))
    voxels = np.zeros(box.shape, np.uint8)
    voxels[cells[:, 1], cells[:, 2], cells[:, 0]] = _PALETTE.value("host")
    models, numbers = [model for _, model in pieces], np.arange(len(cells), dtype=np.uint16)
    records = Microvoxels(models, cells, numbers, np.zeros(len(cells), np.uint8))
    region = Region.holding(box, voxels, _PALETTE, microvoxels=records)
    share = _SMALL if len(pieces) == 1 else _LARGE
    inner = round(size[0] * share), round(size[1] * share)
    return mounted(render(region, inner, eye=eye), size, _GROUND)

"""Columns, in three parts that stack to any height, and the obelisk."""

import functools

from levelsmith.voxel.microvoxels import Prop
from levelsmith.voxel.sculpture import Sculpture
from levelsmith.voxel.stock.colors import GOLD, LEAF, LIMESTONE, SHADOW, STONE
from levelsmith.voxel.stock.hues import Hue

_SHAFT = 6.5
_GRANITE = "#b9806a"
_INSCRIPTION = """
    .##. #..# .##. .... #### .... ##.. .### .##. .#.. .... #.#. .#.# .... .##. .##. #### .##.
    .##. .... #..# #### .... ###. ..#. ..## .... #### #..# .... .##. .##.
"""


def _foot(hue: Hue) -> Sculpture:
    it = Sculpture()
    it.box((0, 0, 0), (16, 2, 16), STONE)
    bands = [(_SHAFT, 3, hue.color), (_SHAFT, 1, GOLD)]
    it.tiers(2, [(7.5, 2, LIMESTONE), *bands, (_SHAFT, 8, LIMESTONE)])
    return it


@functools.cache
def column_base(hue: Hue) -> Prop:
    return _foot(hue).prop(f"column_base_{hue.name}")


@functools.cache
def column_shaft() -> Prop:
    it = Sculpture()
    it.tiers(0, [(_SHAFT, 1, STONE), (_SHAFT, 15, LIMESTONE)])
    return it.prop("column_shaft", support=None)


@functools.cache
def column_capital(hue: Hue) -> Prop:
    """An open papyrus flower, tied at the neck."""
    it = Sculpture()
    neck = [(_SHAFT, 3, hue.color), (_SHAFT, 1, GOLD), (_SHAFT, 4, LEAF)]
    it.tiers(0, [*neck, (7.5, 3, LEAF), (8.5, 2, GOLD)])
    it.box((0, 13, 0), (16, 16, 16), LIMESTONE)
    return it.prop(f"column_capital_{hue.name}", support=None)


@functools.cache
def column_stump(hue: Hue) -> Prop:
    it = _foot(hue)
    for lo in ((6, 14, 0), (0, 12, 8), (9, 10, 5), (7, 9, 10)):
        it.box(lo, (16, 16, 16), None)
    it.box((13, 2, 13), (16, 4, 16), LIMESTONE)
    return it.prop(f"column_stump_{hue.name}")


@functools.cache
def obelisk(hue: Hue) -> Prop:
    it = Sculpture(height=4)
    stone = [(8, 3, STONE), (7, 3, hue.color), (5, 14, _GRANITE), (4, 36, _GRANITE)]
    y = 0
    for half, height, color in [*stone, *((half, 2, GOLD) for half in (4, 3, 2, 1))]:
        it.box((8 - half, y, 8 - half), (8 + half, y + height, 8 + half), color)
        y += height
    for side in (4, 11):
        it.picture(_INSCRIPTION, {"#": "#6b3f33"}, (6, 22, side))
        it.profile(_INSCRIPTION, {"#": "#6b3f33"}, (side, 22, 6))
    it.box((3, 17, 3), (13, 18, 13), SHADOW)
    return it.prop(f"obelisk_{hue.name}", support=None)

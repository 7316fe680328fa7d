"""Altars and chests, as they were left and as the robbers left them."""

import functools

from levelsmith.voxel.microvoxels import Prop
from levelsmith.voxel.sculpture import Sculpture
from levelsmith.voxel.stock.colors import (
    BLACK,
    BRONZE,
    DARK_WOOD,
    GOLD,
    INKS,
    LEAF,
    LIMESTONE,
    LINEN,
    PALE_WOOD,
    RED,
    STONE,
    WOOD,
)
from levelsmith.voxel.stock.hues import Hue
from levelsmith.voxel.stock.signs import ANKH


def _table(hue: Hue) -> Sculpture:
    it = Sculpture(3, 2, 1)
    it.box((5, 0, 1), (43, 2, 15), STONE)
    it.box((8, 2, 3), (40, 8, 13), LIMESTONE)
    it.box((6, 8, 2), (42, 9, 14), hue.color)
    it.box((4, 9, 1), (44, 11, 15), LIMESTONE)
    return it


@functools.cache
def altar(hue: Hue) -> Prop:
    it = _table(hue)
    it.box((19, 4, 0), (29, 11, 16), hue.color)
    it.box((19, 3, 0), (29, 4, 16), GOLD)
    it.picture(ANKH, {"#": GOLD}, (19, 11, 6), depth=2)
    it.box((11, 11, 6), (17, 13, 12), BRONZE)
    it.box((12, 13, 7), (14, 15, 11), RED)
    it.box((14, 13, 8), (16, 15, 10), LEAF)
    for z in (5, 9):
        it.picture(".AAAA. AAAAAA", {"A": PALE_WOOD}, (31, 11, z), depth=3)
    for x in (6, 40):
        it.box((x, 11, 4), (x + 2, 14, 6), LINEN)
        it.picture("G. GR", INKS, (x, 14, 4), depth=2)
    return it.prop(f"altar_{hue.name}")


@functools.cache
def stripped_altar(hue: Hue) -> Prop:
    it = _table(hue)
    for lo in ((33, 8, 8), (37, 5, 4), (40, 8, 0)):
        it.box(lo, (48, 11, 16), None)
    it.box((42, 0, 9), (47, 3, 15), LIMESTONE)
    it.picture("T. TT TT", INKS, (23, 11, 6), depth=2)
    it.picture(".ZZZZ. ZZZZZZ", INKS, (11, 11, 6), depth=6)
    it.box((6, 11, 4), (8, 13, 6), LINEN)
    return it.prop(f"stripped_altar_{hue.name}")


def _trunk(bands: str) -> Sculpture:
    it = Sculpture()
    it.box((1, 0, 4), (8, 7, 14), WOOD)
    it.box((2, 0, 4), (4, 7, 14), bands)
    return it


@functools.cache
def chest(hue: Hue) -> Prop:
    it, lid = _trunk(GOLD), "...AAAA... .AAAAAAAA. AAAAAAAAAA AAAAAAAAAA"
    it.box((1, 6, 4), (8, 7, 14), DARK_WOOD)
    it.profile(lid, {"A": hue.color}, (1, 7, 4), width=7)
    it.profile(lid, {"A": GOLD}, (2, 7, 4), width=2)
    it.picture("GG GG GK GK GG", INKS, (6, 3, 14))
    it.mirror()
    return it.prop(f"chest_{hue.name}")


@functools.cache
def rifled_chest(hue: Hue) -> Prop:
    it = _trunk(BRONZE)
    it.box((2, 3, 5), (8, 7, 13), None)
    it.box((2, 2, 5), (8, 3, 13), BLACK)
    it.box((1, 7, 2), (8, 16, 4), hue.color)
    it.box((2, 7, 2), (4, 16, 4), BRONZE)
    it.box((4, 8, 3), (8, 15, 4), DARK_WOOD)
    it.box((7, 4, 14), (8, 7, 15), BRONZE)
    it.mirror()
    it.box((11, 0, 14), (13, 1, 16), GOLD)
    return it.prop(f"rifled_chest_{hue.name}")

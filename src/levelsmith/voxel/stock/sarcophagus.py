"""Sarcophagi: sealed under a gilded effigy, or opened on the mummy. The head lies north."""

import functools

from levelsmith.voxel.microvoxels import Prop
from levelsmith.voxel.sculpture import Sculpture
from levelsmith.voxel.stock.colors import BLACK, GOLD, INKS, LIMESTONE, SLATE, inks
from levelsmith.voxel.stock.hues import LAPIS, Hue

# Left halves, from above.
_EFFIGY = """
    ...GGG ..HHHH .GGGGG .HHHHH GGGGGG HHHHHH GGGGGG HHHHHH .GGGGG .HHHGG GGGGRR GGRRRR
    GGGGHH GGHHHH GGGGGG GGGGGG GGGGGG GGGGGG .GGGGG .HHHGW .GGGGK .GGGGW .HHHGW ..GGGK
    ..GGGW ..HHGK ..GGGW ..GGGW ..HHGK ...GGW ...GGG ...GGG ..GGGG ..GGGG ..GGGG
"""
_MASK = "HHH GGG WKG GGG GGG .GR ..G ..H ..H"
_MUMMY = """
    ..WW .WWW .TTT .WKW .WWW ..TT ..WW WWWW WWWW TTTT WWWW WWWW TTTT WWWW WWWW .TTT .WWW .WWW
    .TTT .WWW .WWW ..TT ..WW ..WW ..TT ..WW ..WW .WWW .WWW
"""


def _coffer(hue: Hue, stone: str) -> Sculpture:
    it = Sculpture(depth=3)
    it.box((0, 0, 4), (8, 2, 44), stone)
    it.box((1, 2, 5), (8, 8, 43), stone)
    it.box((1, 6, 5), (8, 7, 43), GOLD)
    for z in range(7, 42, 6):
        it.box((1, 2, z), (2, 5, z + 4), hue.color)
    for z in (5, 42):
        it.box((3, 2, z), (7, 5, z + 1), hue.color)
    return it


def _sealed(hue: Hue, stone: str) -> Sculpture:
    it = _coffer(hue, stone)
    it.box((0, 8, 4), (8, 9, 44), stone)
    it.plan(_EFFIGY, inks(hue), (2, 9, 6), height=3)
    it.plan(_MASK, inks(hue), (5, 12, 8), height=2)
    it.box((7, 14, 11), (8, 15, 13), GOLD)
    it.plan("....Z ..ZZZ ZZZ.. ZZ...", INKS, (3, 12, 20))
    it.box((5, 12, 39), (8, 15, 41), GOLD)
    it.mirror()
    return it


@functools.cache
def sarcophagus(hue: Hue) -> Prop:
    return _sealed(hue, LIMESTONE).prop(f"sarcophagus_{hue.name}")


@functools.cache
def opened_sarcophagus(hue: Hue) -> Prop:
    it = _coffer(hue, LIMESTONE)
    it.box((2, 5, 6), (8, 8, 42), None)
    it.box((2, 4, 6), (8, 5, 42), BLACK)
    it.plan(_MUMMY, INKS, (4, 5, 8), height=3)
    it.mirror()
    # What is left of the lid still covers the feet.
    it.plan("LLLLL LLLLLLLL " + "LLLLLLLLLLLLL " * 2 + ("L" * 16 + " ") * 3, INKS, (0, 8, 37), 2)
    return it.prop(f"opened_sarcophagus_{hue.name}")


@functools.cache
def royal_sarcophagus() -> Prop:
    it = Sculpture(3, 2, 5)
    it.paste(_sealed(LAPIS, SLATE), (8, 0, -8), scale=2)
    return it.prop("royal_sarcophagus")

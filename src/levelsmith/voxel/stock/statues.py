"""Statues of the five patrons. Each is sculpted as its left half, and mirrored."""

import functools
from collections.abc import Callable

from levelsmith.voxel.microvoxels import Prop
from levelsmith.voxel.sculpture import Sculpture
from levelsmith.voxel.stock.colors import (
    BLACK,
    BRONZE,
    GOLD,
    INKS,
    LIMESTONE,
    LINEN,
    RED,
    SKIN,
    SLATE,
    STONE,
    WOOD,
    inks,
)
from levelsmith.voxel.stock.hues import Hue

_HEADCLOTH = "...GGG ..HHHH .GGGGG .HHHHH GGGGGG HHHHHH GGGGGG .HHHHH"
_HOOD = """
    ....HHH ..HHHHH .HHHHHH HHHHHHH HHGGHZZ HHGGHGG HHHHHZZ HHHHHGG .HHHHZZ .HHHHGG ..HHHZZ
    ...HHGG ....HZZ
"""


def royal_head(hue: Hue, skin: str) -> Sculpture:
    """The left half of a head in a striped headcloth, with its chin at y=4."""
    it = Sculpture()
    it.picture(_HEADCLOTH, inks(hue), (2, 4, 5), depth=4)
    it.picture("GG HH GG HH", inks(hue), (3, 0, 8), depth=3)
    it.box((5, 4, 9), (8, 10, 11), skin)
    it.box((5, 9, 9), (8, 10, 11), GOLD)
    it.picture("WK", INKS, (5, 7, 10))
    it.box((7, 5, 11), (8, 7, 12), skin)
    it.box((7, 1, 10), (8, 4, 12), BLACK)
    it.box((7, 10, 9), (8, 12, 11), RED)
    return it


def _plinth(hue: Hue) -> Sculpture:
    it = Sculpture(height=2)
    it.box((2, 0, 2), (8, 2, 14), LIMESTONE)
    it.box((2, 0, 2), (8, 1, 14), hue.color)
    return it


def _standing(hue: Hue, skin: str) -> Sculpture:
    it = _plinth(hue)
    it.box((5, 2, 6), (7, 3, 12), skin)
    it.box((5, 3, 6), (7, 9, 9), skin)
    it.box((4, 9, 5), (8, 14, 10), LINEN)
    it.box((7, 9, 10), (8, 14, 11), hue.color)
    it.box((4, 14, 5), (8, 15, 10), GOLD)
    it.box((5, 15, 6), (8, 23, 9), skin)
    it.box((2, 18, 6), (8, 22, 9), skin)
    it.box((2, 12, 6), (4, 18, 9), skin)
    it.box((2, 14, 6), (4, 15, 9), GOLD)
    it.picture("GGH GGG .GG", inks(hue), (5, 19, 9))
    return it


def _pharaoh(hue: Hue) -> Sculpture:
    it = _standing(hue, SKIN)
    it.paste(royal_head(hue, SKIN), (0, 19, 0))
    return it


def _jackal(hue: Hue) -> Sculpture:
    it = _standing(hue, SLATE)
    it.box((4, 22, 4), (8, 26, 8), hue.color)
    it.box((5, 23, 6), (8, 28, 10), SLATE)
    it.box((6, 23, 10), (8, 26, 12), SLATE)
    it.box((7, 23, 12), (8, 25, 15), SLATE)
    it.box((7, 24, 15), (8, 25, 16), BLACK)
    it.box((5, 26, 9), (7, 27, 10), GOLD)
    it.picture("A. A. AG AG", {"A": SLATE, "G": GOLD}, (5, 28, 7), depth=2)
    return it


def _falcon(hue: Hue) -> Sculpture:
    it = _plinth(hue)
    side = """
        ......OOOO.. .....OOOOOO. .....OOOOWW. .....OOOWWW. .....OOOWWW. ....OOOWWWW.
        ....OOOWWWWW ...OOOOWWWWW ...OOOOWWWWW ...OOOOWWWWW ..OOOOOWWWWW ..OOOOOWWWW.
        ..OOOOOWWWW. .OOOOOOWWW.. .OOOOOOWW... .OOOO..WW... OOOO........ OOO......... OO..........
    """
    it.profile(side, INKS, (5, 3, 1), width=3)
    wing = "...HHHH ..HHHHH ..HHHHH .GGGGGG .HHHHHH .HHHHH. GGGGG.. HHHH... HHH.... HH....."
    it.profile(wing, inks(hue), (4, 6, 3))
    it.profile("G.. G.. G.. GGG", INKS, (5, 2, 9), width=2)
    it.profile("GG. GGG ..K", INKS, (7, 17, 12))
    it.box((5, 19, 10), (6, 20, 12), BLACK)
    it.box((5, 17, 10), (6, 19, 11), WOOD)
    it.picture("..RR .RRR RRRR RRRR RRRR RRRR .RRR ..GG", INKS, (4, 22, 8), depth=2)
    return it


def _cat(hue: Hue) -> Sculpture:
    it, fur = _plinth(hue), {"A": SLATE}
    it.profile(".AAAA. AAAAAA AAAAAA AAAAAA AAAAAA AAAAAAAA", fur, (3, 2, 3), width=5)
    back = "....AAAA ...AAAAA ...AAAAA ..AAAAAA ..AAAAAA .AAAAAAA .AAAAAAA AAAAAAAA AAAAAAA."
    it.profile(back, fur, (5, 8, 4), width=3)
    it.box((5, 2, 10), (7, 12, 12), SLATE)
    it.box((5, 2, 12), (7, 3, 14), SLATE)
    it.box((5, 16, 7), (8, 17, 13), GOLD)
    it.box((7, 14, 12), (8, 16, 13), hue.color)
    it.picture("A... AA.. AAA. AAAA AAAA AAAA AAAA AAAA .AAA", fur, (4, 17, 9), depth=4)
    it.box((4, 18, 7), (8, 23, 9), SLATE)
    it.picture(".G.. .... .VV. ....", INKS, (4, 20, 12))
    it.picture(".R WW", INKS, (6, 18, 13))
    it.box((7, 2, 1), (8, 4, 4), SLATE)
    it.box((7, 4, 1), (8, 12, 2), SLATE)
    return it


def _cobra(hue: Hue) -> Sculpture:
    it = _plinth(hue)
    it.tiers(2, [(6, 2, GOLD), (4, 1, BRONZE), (5, 2, GOLD)])
    it.profile("..GGG.. ...GGG. ....GGG ...GGG. .GGGG.. GGG.... GGG....", INKS, (6, 7, 4), width=2)
    it.picture(_HOOD, inks(hue), (1, 14, 7), depth=2)
    it.box((6, 14, 6), (8, 26, 7), GOLD)
    it.profile(".GGGGG. GGGGGGG GGGGGGG GGGGG.. GGG....", INKS, (6, 24, 7), width=2)
    it.box((6, 27, 11), (7, 28, 12), BLACK)
    it.profile("RRR. ..RR", INKS, (7, 24, 12))
    return it


_FIGURES: dict[str, Callable[[Hue], Sculpture]] = {
    "jackal": _jackal,
    "cobra": _cobra,
    "falcon": _falcon,
    "cat": _cat,
    "pharaoh": _pharaoh,
}
PATRONS = tuple(_FIGURES)


def _figure(patron: str, hue: Hue) -> Sculpture:
    it = _FIGURES[patron](hue)
    it.mirror()
    return it


@functools.cache
def statue(patron: str, hue: Hue) -> Prop:
    return _figure(patron, hue).prop(f"statue_{patron}_{hue.name}")


@functools.cache
def colossus(patron: str, hue: Hue) -> Prop:
    it = Sculpture(2, 4, 2)
    it.paste(_figure(patron, hue), (0, 0, 0), scale=2)
    return it.prop(f"colossus_{patron}_{hue.name}", support=None)


@functools.cache
def broken_statue(hue: Hue) -> Prop:
    """Snapped off across the chest, with one arm left."""
    it = _standing(hue, STONE)
    it.mirror()
    for x, y in ((0, 21), (6, 19), (8, 17), (10, 15), (12, 2)):
        it.box((x, y, 0), (16, 32, 16), None)
    it.box((10, 2, 11), (15, 4, 13), STONE)
    it.box((12, 2, 11), (13, 4, 13), GOLD)
    return it.prop(f"broken_statue_{hue.name}")

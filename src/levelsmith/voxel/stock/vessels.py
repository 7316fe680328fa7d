"""Pottery: vases and amphorae, whole and spoiled, and the four canopic jars."""

import functools

from levelsmith.voxel.microvoxels import Prop
from levelsmith.voxel.sculpture import Sculpture
from levelsmith.voxel.stock.colors import (
    BLACK,
    BLUE,
    CLAY,
    DARK_WOOD,
    GOLD,
    INKS,
    LIMESTONE,
    LINEN,
    inks,
)
from levelsmith.voxel.stock.hues import Hue

_HANDLE = "CCCC C... C... C... C... CC.."
# Each stopper is the left half of a face, and the side view of what juts from its middle.
_STOPPERS = {
    "human": (".BBB BBGG BGKG BGGG BBGG .B..", ". . . G . B"),
    "jackal": (".K.. .KK. .KKK .KGK .KKK .BKK", ".... .... .... KK.. KKKK KKK."),
    "falcon": ("..OO .OOO .OKW .OWW .OWW .BBW", ".. .. G. GG .G .."),
    "baboon": ("..TT .TTT TTKC TTCC TTCC TTTT", "... ... ... RRR CCC ..."),
}
CANOPIC_HEADS = tuple(_STOPPERS)


@functools.cache
def vase(hue: Hue) -> Prop:
    it, glaze = Sculpture(), hue.color
    belly = [(3, 1, GOLD), (4, 2, glaze), (5, 2, glaze), (5, 1, LINEN), (5, 2, glaze)]
    it.tiers(0, [*belly, (4, 1, glaze), (2, 4, glaze), (3, 1, GOLD)])
    it.box((7, 13, 7), (9, 14, 9), BLACK)
    return it.prop(f"vase_{hue.name}")


def _amphora() -> Sculpture:
    it = Sculpture()
    it.picture(_HANDLE, INKS, (2, 8, 7), depth=2)
    it.mirror()
    belly = [(2, 2, CLAY), (3, 2, CLAY), (4, 2, CLAY), (4, 1, BLACK), (4, 2, CLAY), (3, 1, CLAY)]
    it.tiers(0, [*belly, (2, 5, CLAY), (3, 1, LIMESTONE)])
    it.box((7, 15, 7), (9, 16, 9), BLACK)
    return it


@functools.cache
def amphora() -> Prop:
    return _amphora().prop("amphora")


@functools.cache
def toppled_amphora() -> Prop:
    it = _amphora()
    # The handle that it fell on has snapped off.
    it.box((0, 0, 0), (4, 16, 16), None)
    it.box((4, 10, 0), (6, 15, 16), None)
    it.topple()
    return it.prop("toppled_amphora")


@functools.cache
def broken_vase(hue: Hue) -> Prop:
    it, glaze = Sculpture(), hue.color
    it.tiers(0, [(3, 1, GOLD), (4, 2, glaze), (5, 2, glaze), (5, 1, LINEN), (5, 3, glaze)])
    it.tiers(2, [(3, 1, DARK_WOOD), (4, 6, None)])
    for lo in ((8, 7, 0), (5, 6, 8), (8, 4, 9)):
        it.box(lo, (16, 16, 16), None)
    it.plan("HH....... HHW....HH .......H.", inks(hue), (5, 0, 13))
    it.plan("GG HH H.", inks(hue), (14, 0, 7))
    return it.prop(f"broken_vase_{hue.name}")


@functools.cache
def canopic_jar(head: str) -> Prop:
    it = Sculpture()
    face, snout = _STOPPERS[head]
    it.tiers(0, [(3, 3, LINEN), (4, 3, LINEN), (5, 3, LINEN), (4, 1, GOLD)])
    it.box((7, 3, 11), (8, 6, 12), BLUE)
    it.box((7, 6, 12), (8, 8, 13), BLUE)
    it.picture(face, INKS, (4, 10, 8), depth=2)
    # The back of the head has the outline of the face, in the colour of its crown.
    crown = INKS[face.lstrip(".")[0]]
    it.picture(face, dict.fromkeys(INKS, crown), (4, 10, 6), depth=3)
    it.profile(snout, INKS, (7, 10, 10))
    it.mirror()
    return it.prop(f"canopic_jar_{head}")

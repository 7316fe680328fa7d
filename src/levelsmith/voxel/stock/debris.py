"""What lies about: fallen stones, potsherds, bones, and the robbers' timber."""

import functools

from levelsmith.voxel.microvoxels import Prop
from levelsmith.voxel.sculpture import Sculpture
from levelsmith.voxel.stock.colors import (
    BLACK,
    CLAY,
    DARK_WOOD,
    INKS,
    LIMESTONE,
    LINEN,
    PALE_WOOD,
    SHADOW,
    STONE,
    WOOD,
)

_SKULL = ".WWWWW. WWWWWWW WKKWKKW WKKWKKW WWWKWWW .WWWWW. .WKWKW."


@functools.cache
def fallen_stones() -> Prop:
    it = Sculpture()
    it.box((1, 0, 1), (10, 5, 8), STONE)
    it.box((9, 0, 4), (15, 4, 11), SHADOW)
    it.box((4, 4, 2), (12, 9, 7), LIMESTONE)
    it.box((10, 7, 5), (12, 9, 7), None)
    it.box((2, 0, 9), (7, 3, 13), LIMESTONE)
    it.box((6, 0, 7), (10, 4, 10), STONE)
    it.box((9, 0, 13), (12, 2, 15), STONE)
    it.box((14, 0, 13), (15, 1, 14), LIMESTONE)
    it.box((4, 0, 14), (6, 1, 16), SHADOW)
    return it.prop("fallen_stones")


@functools.cache
def potsherds() -> Prop:
    it = Sculpture()
    it.tiers(0, [(4, 2, CLAY), (2, 3, CLAY), (3, 1, CLAY)], axis=(6, 6))
    it.box((5, 5, 5), (7, 6, 7), BLACK)
    it.box((7, 0, 8), (10, 2, 10), None)
    it.plan("CCC. KKKK CCCC .CC.", INKS, (11, 0, 8))
    it.plan("CKC.....C CKCC...CC .KC......", INKS, (2, 0, 12))
    it.picture("CCCC C..C", INKS, (11, 0, 3), depth=2)
    return it.prop("potsherds", "litter")


@functools.cache
def bones() -> Prop:
    it = Sculpture()
    it.picture(_SKULL, dict.fromkeys("WK", LINEN), (2, 0, 2), depth=5)
    it.picture(_SKULL, INKS, (2, 0, 7))
    it.plan("WW......WW .WWWWWWWW. WW......WW", INKS, (2, 0, 12))
    it.plan("W.W WWW .W. .W. .W. .W. WWW W.W", INKS, (12, 0, 3))
    return it.prop("bones", "litter")


@functools.cache
def planks() -> Prop:
    it = Sculpture()
    for x, start, end in ((1, 1, 16), (6, 0, 14), (11, 2, 16)):
        it.box((x, 0, start), (x + 4, 1, end), WOOD)
        it.box((x + 1, 0, start + 3), (x + 2, 1, end), DARK_WOOD)
    for z, start, end in ((3, 0, 16), (9, 2, 15)):
        it.box((start, 1, z), (end, 2, z + 3), PALE_WOOD)
        it.plan("K.........K", INKS, (start + 1, 1, z + 1))
    return it.prop("planks", "litter")


@functools.cache
def shoring() -> Prop:
    """Boards nailed across two posts, to hold a wall back."""
    it = Sculpture(3, 2, 1)
    for x in (8, 36):
        it.box((x, 0, 0), (x + 4, 31, 2), DARK_WOOD)
    for y, start, end, color in ((3, 4, 45, WOOD), (24, 3, 43, WOOD)):
        it.box((start, y, 2), (end, y + 5, 3), color)
        it.picture("K" + "." * 27 + "K", INKS, (10, y + 2, 2))
    for step in range(7):
        x, y = 3 + 6 * step, 9 + 3 * step // 2
        it.box((x, y, 2), (x + 6, y + 5, 4), PALE_WOOD)
    return it.prop("shoring", "wall_art", "wall")

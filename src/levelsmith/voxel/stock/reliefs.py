"""Carvings that stand out from a wall: two stelae, and the winged sun that goes over a door."""

import functools

from levelsmith.voxel.microvoxels import Prop
from levelsmith.voxel.sculpture import Sculpture
from levelsmith.voxel.stock.colors import GOLD, LIMESTONE, RED, SHADOW, inks
from levelsmith.voxel.stock.hues import Hue
from levelsmith.voxel.stock.signs import ANKH, BIRD, SUN, WATER

# The signs of each stela, with the height of each.
_STELAE = {"ankh": ((ANKH, 11), (WATER, 7)), "bird": ((SUN, 22), (BIRD, 11), (WATER, 7))}
STELAE = tuple(_STELAE)


@functools.cache
def relief(stela: str, hue: Hue) -> Prop:
    it = Sculpture(height=2)
    it.box((1, 4, 0), (15, 28, 1), SHADOW)
    for x in (1, 14):
        it.box((x, 4, 0), (x + 1, 28, 2), LIMESTONE)
    it.box((0, 3, 0), (16, 5, 3), LIMESTONE)
    it.box((1, 27, 0), (15, 29, 2), hue.color)
    it.box((0, 29, 0), (16, 31, 3), LIMESTONE)
    for sign, y in _STELAE[stela]:
        it.picture(sign, {"#": LIMESTONE}, (3, y, 1))
    return it.prop(f"relief_{stela}_{hue.name}", "wall_art", "wall")


@functools.cache
def winged_sun(hue: Hue) -> Prop:
    it = Sculpture(width=5)
    for row, color in enumerate((GOLD, hue.color, GOLD, hue.color, RED)):
        it.box((1 + 6 * row, 11 - 2 * row, 0), (40, 13 - 2 * row, 1), color)
    sun = "...GGG .GGRRR .GRRRR GRRRRR GRRRRR GRRRRR GRRRRR GRRRRR GRRRRR .GRRRR .GGRRR ...GGG"
    it.picture(sun, inks(hue), (34, 2, 0), depth=3)
    it.mirror()
    return it.prop(f"winged_sun_{hue.name}", "wall_art", "wall")

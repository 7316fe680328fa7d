"""The colours that props share, and the letters that stand for them in text pictures."""

from levelsmith.voxel.stock.hues import CARNELIAN, LAPIS, Hue

BLACK = "#23212b"
SLATE = "#45434f"
LINEN = "#f4eedd"
PLASTER = "#ecdcb4"
LIMESTONE = "#dcc9a0"
STONE = "#b5a07a"
SHADOW = "#7d6a4e"
GOLD = "#f2c23a"
BRONZE = "#a8762b"
CLAY = "#bd6a3c"
SKIN = "#a9562f"
WOOD = "#8a5a32"
PALE_WOOD = "#b58550"
DARK_WOOD = "#54351f"
LEAF = "#4f9a3a"
DARK_LEAF = "#2f6a2c"
RED = CARNELIAN.color
BLUE = LAPIS.color

INKS = {
    "K": BLACK,
    "W": LINEN,
    "L": LIMESTONE,
    "T": STONE,
    "D": SHADOW,
    "G": GOLD,
    "Z": BRONZE,
    "C": CLAY,
    "S": SKIN,
    "O": WOOD,
    "V": LEAF,
    "N": DARK_LEAF,
    "R": RED,
    "B": BLUE,
}


def inks(hue: Hue) -> dict[str, str]:
    """The letters, with H for a floor's own colour."""
    return {**INKS, "H": hue.color}

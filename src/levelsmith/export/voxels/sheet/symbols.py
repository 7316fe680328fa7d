"""The symbols of the maps: their shapes, and which one stands for each kind of marker."""

import functools
import math
from typing import NamedTuple

from PIL import Image, ImageDraw

from levelsmith.export.voxels.sheet.lettering import INK

Shape = tuple[tuple[float, float], ...]

_SAMPLES = 4


def _star(points: int, waist: float) -> Shape:
    steps = ((math.pi * i / points, waist if i % 2 else 1) for i in range(2 * points))
    return tuple((math.sin(angle) * reach, -math.cos(angle) * reach) for angle, reach in steps)


DISC = _star(12, 1)
_DIAMOND = _star(2, 1)
_UP = ((0, -0.95), (0.95, 0.75), (-0.95, 0.75))
_DOWN = tuple((x, -y) for x, y in _UP)
_SQUARE = ((-0.7, -0.7), (0.7, -0.7), (0.7, 0.7), (-0.7, 0.7))
_CROSS = (
    (-0.85, -0.5), (-0.5, -0.85), (0, -0.35), (0.5, -0.85), (0.85, -0.5), (0.35, 0),
    (0.85, 0.5), (0.5, 0.85), (0, 0.35), (-0.5, 0.85), (-0.85, 0.5), (-0.35, 0),
)  # fmt: skip
_ARROW = ((0, -1), (0.9, 0), (0.35, 0), (0.35, 0.9), (-0.35, 0.9), (-0.35, 0), (-0.9, 0))
_ARROW_DOWN = tuple((x, -y) for x, y in _ARROW)
_COFFIN = ((-0.35, -1), (0.35, -1), (0.65, -0.45), (0.35, 1), (-0.35, 1), (-0.65, -0.45))
_DROP = ((0, -1), (0.7, 0.2), (0.6, 0.7), (0, 1), (-0.6, 0.7), (-0.7, 0.2))
_FLAME = ((0, -1), (0.3, -0.1), (0.7, -0.5), (0.7, 0.9), (-0.7, 0.9), (-0.7, -0.5), (-0.3, -0.1))
_ARCH = ((-1, 0.6), (-0.7, -0.5), (0.7, -0.5), (1, 0.6), (0.5, 0.6), (0, 0.1), (-0.5, 0.6))
_DOOR = ((-0.7, 0.9), (-0.7, -0.4), (-0.35, -0.9), (0.35, -0.9), (0.7, -0.4), (0.7, 0.9))
KEY = (
    (-1, -0.3), (-0.75, -0.55), (-0.35, -0.55), (-0.08, -0.2), (1, -0.2), (1, 0.55), (0.75, 0.55),
    (0.75, 0.2), (0.58, 0.2), (0.58, 0.48), (0.33, 0.48), (0.33, 0.2), (-0.08, 0.2), (-0.35, 0.55),
    (-0.75, 0.55), (-1, 0.3),
)  # fmt: skip
PADLOCK = (
    (-0.8, 0.95), (-0.8, -0.15), (-0.58, -0.15), (-0.58, -0.65), (-0.3, -1), (0.3, -1),
    (0.58, -0.65), (0.58, -0.15), (0.28, -0.15), (0.28, -0.55), (0.14, -0.7), (-0.14, -0.7),
    (-0.28, -0.55), (-0.28, -0.15), (0.8, -0.15), (0.8, 0.95),
)  # fmt: skip
LEVER = (
    (-0.9, 0.9), (-0.6, 0.35), (-0.2, 0.35), (0.25, -0.45), (0.15, -0.8), (0.5, -1), (0.85, -0.8),
    (0.85, -0.4), (0.55, -0.28), (0.2, 0.35), (0.6, 0.35), (0.9, 0.9),
)  # fmt: skip
GEM = ((-0.5, -0.7), (0.5, -0.7), (0.95, -0.2), (0, 0.9), (-0.95, -0.2))
_SKULL = (
    (-0.45, 0.95), (-0.45, 0.5), (-0.9, 0.25), (-0.9, -0.1), (-0.62, -0.1), (-0.62, 0.2),
    (-0.14, 0.2), (-0.14, -0.3), (-0.62, -0.3), (-0.62, -0.1), (-0.9, -0.1), (-0.9, -0.5),
    (-0.45, -0.95), (0.45, -0.95), (0.9, -0.5), (0.9, -0.1), (0.62, -0.1), (0.62, -0.3),
    (0.14, -0.3), (0.14, 0.2), (0.62, 0.2), (0.62, -0.1), (0.9, -0.1), (0.9, 0.25), (0.45, 0.5),
    (0.45, 0.95),
)  # fmt: skip
_BLOCKS = (
    (-1, -0.7), (1, -0.7), (1, 0), (0.33, 0), (0.33, 0.7), (-0.33, 0.7), (-0.33, 0), (-1, 0),
)  # fmt: skip
SHAPES_BY_SOURCE = {"lever": LEVER, "boss": _SKULL, "puzzle": _BLOCKS}
_STEPS = (
    (-1, 0.9), (-1, 0.3), (-0.35, 0.3), (-0.35, -0.3), (0.3, -0.3), (0.3, -0.9), (1, -0.9),
    (1, 0.9),
)  # fmt: skip
# One outline runs down the left rail, and out along each rung to the right rail and back.
_RUNGS = (
    (-0.65, -1), (-0.4, -1), (-0.4, -0.7), (0.4, -0.7), (0.4, -1), (0.65, -1), (0.65, 1), (0.4, 1),
    (0.4, -0.48), (-0.4, -0.48), (-0.4, -0.11), (0.4, -0.11), (0.4, 0.11), (-0.4, 0.11),
    (-0.4, 0.48), (0.4, 0.48), (0.4, 0.7), (-0.4, 0.7), (-0.4, 1), (-0.65, 1),
)  # fmt: skip
SWATCH = ((-0.8, -0.58), (0.8, -0.58), (0.8, 0.58), (-0.8, 0.58))
STROKE = ((-0.8, -0.13), (0.8, -0.13), (0.8, 0.13), (-0.8, 0.13))


class Symbol(NamedTuple):
    """Kinds differ in shape or size as well as in colour."""

    label: str
    shape: Shape
    color: str
    size: float = 1
    rim: str | None = INK
    """What comes in hundreds, such as a torch, has none."""


START = Symbol("Start", _ARROW, "#ffffff", 1.3)
GOAL = Symbol("Goal", _star(5, 0.5), "#ffd23f", 1.5)
# In the legend's order. Earlier ones are drawn over later ones.
SYMBOLS = {
    "entrance": Symbol("Entrance", _ARROW, "#ffffff", 1.3),
    "way_in": Symbol("Way in, on the surface", _DOOR, "#ffffff"),
    "plaza": Symbol("Plaza", _SQUARE, "#ffffff"),
    "descent": Symbol("Descent", _ARROW_DOWN, "#38b6ff", 1.3),
    "stair_down": Symbol("Stair down", _DOWN, "#38b6ff", 1.1),
    "stair": Symbol("Stair up", _UP, "#5fe07a", 1.1),
    "pit": Symbol("Drop-pit", _CROSS, "#ff5145", 0.85),
    "secret_passage": Symbol("Secret passage", _DIAMOND, "#f56bff", 0.8),
    "burial_chamber": Symbol("Burial chamber", _COFFIN, "#ffd23f", 1.4),
    "vault": Symbol("Vault", _star(5, 0.5), "#ffd23f", 1.4),
    "bridge": Symbol("Bridge", _ARCH, "#ffffff", 1.1),
    "vault_door": Symbol("Vault door", _DOOR, "#ff9d3c"),
    "lake": Symbol("Lake shore", _DROP, "#9fe4ff"),
    "lava": Symbol("Lava shore", _FLAME, "#ffe08a"),
    "oasis": Symbol("Oasis", _star(6, 0.45), "#3fc46a", 1.3),
    "spawn": Symbol("Creature", _star(4, 0.45), "#c2185b", 0.7, rim=None),
    "brazier": Symbol("Brazier", _FLAME, "#e8590c", 0.55, rim=None),
    "torch": Symbol("Torch", DISC, "#e8590c", 0.27, rim=None),
}
WAY_INK = "#2f4a78"
STAIRS = Symbol("Stairs, darker as they go down", _STEPS, "#f0e6cd")
LADDER = Symbol("Ladder", _RUNGS, WAY_INK, 1.25, "#ffffff")
DROP = Symbol("Drop, one way", _ARROW_DOWN, "#d9402b", 1.15, "#ffffff")
WAY_END = Symbol("Ends of a way share a letter", DISC, WAY_INK, rim="#ffffff")
WAY_SIGNS = (STAIRS, LADDER, DROP, WAY_END)
OTHER = Symbol("Other marker", DISC, "#ffffff", 0.6)


def swatch(label: str, color: str) -> Symbol:
    """What stands for a tint in the legend."""
    return Symbol(label, SWATCH, color, rim=None)


def label_of(name: str) -> str:
    """The name of an item or a kind of room, as the legend writes it."""
    words = name.replace("_", " ")
    return words[:1].upper() + words[1:]


@functools.lru_cache(maxsize=256)
def _sprite(symbol: Symbol, pixels: int) -> Image.Image:
    """The symbol, where a symbol of size 1 is `pixels` wide."""
    radius = symbol.size * pixels * _SAMPLES / 2
    rim = max(round(min(radius, pixels * _SAMPLES / 2) / 4), _SAMPLES)
    side = math.ceil(2 * (radius + rim) / _SAMPLES)
    middle = side * _SAMPLES / 2
    points = [(middle + x * radius, middle + y * radius) for x, y in symbol.shape]
    image = Image.new("RGBA", (side * _SAMPLES, side * _SAMPLES))
    draw = ImageDraw.Draw(image)
    if symbol.rim:
        draw.line(points + points[:2], symbol.rim, 2 * rim, "curve")
    draw.polygon(points, symbol.color)
    return image.reduce(_SAMPLES)


def stamp(image: Image.Image, symbol: Symbol, x: float, y: float, pixels: int) -> None:
    """Draw the symbol with its middle at (x, y)."""
    picture = _sprite(symbol, pixels)
    image.paste(picture, (round(x - picture.width / 2), round(y - picture.height / 2)), picture)

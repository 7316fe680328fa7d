"""How a quest looks: the colour of each item, and the models that stand in for pickups.

Pickups are not in the voxels, so the game, the inspector and each export draw them from here.
"""

import colorsys
import functools
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from levelsmith.core.errors import InputError
from levelsmith.voxel.colors import as_hex, darkened, rgb
from levelsmith.voxel.materials import Palette
from levelsmith.voxel.microvoxels import Model
from levelsmith.voxel.promises import Pickup, Source
from levelsmith.voxel.region import Region
from levelsmith.voxel.sculpture import Sculpture

_COLOR_WORDS = {
    "red": "#d8342f",
    "orange": "#f28522",
    "yellow": "#f7e04a",
    "green": "#35a84c",
    "teal": "#1f9c94",
    "cyan": "#45d8e6",
    "blue": "#3466e0",
    "purple": "#8d3fd0",
    "violet": "#a874f0",
    "magenta": "#d936b8",
    "pink": "#ff92bd",
    "brown": "#8a5730",
    "white": "#f4f2ee",
    "grey": "#8d8f96",
    "gray": "#8d8f96",
    "black": "#33313d",
    "gold": "#f6c62f",
    "golden": "#f6c62f",
    "silver": "#c9d0da",
    "bronze": "#b9812f",
    "copper": "#cc6d3d",
    "iron": "#6d727c",
    "ruby": "#d8264a",
    "emerald": "#1fb872",
    "sapphire": "#2f5fe0",
}
# Multiples of the golden ratio are spread evenly, so `key_1` and `key_2` get hues far apart.
_WHOLE_TURN = 2**64
_GOLDEN_TURN = 0x9E3779B97F4A7C15
_SATURATION, _BRIGHTNESS = 0.72, 0.9

_STONE, _DARK_STONE, _PALE_STONE = "#a59a88", "#57504a", "#d9d0bd"
_WOOD, _DARK_WOOD, _IRON, _GILT = "#8a5730", "#5c381e", "#4a4c55", "#e8b53a"
_BONE, _HOLLOW = "#e9e0c8", "#2a211a"
_SHADE = 0.72

USUAL_KEY = ".llll lc..cg lc..cglllllllc cc..cgccccccdd cc..dg...cd.cd .dddd....cd.cd"
_KEY_WIDTH, _KEY_HEIGHT, _KEY_LETTERS = 16, 7, "cdlgibw"


def item_color(palette: Palette, item: str) -> str:
    """As #rrggbb: that of the palette's item, or of a colour word in the name, or a made-up one."""
    for known in palette.items:
        if known.name == item:
            return as_hex(known.color)
    for word in re.findall("[a-z]+", item.lower()):
        if word in _COLOR_WORDS:
            return _COLOR_WORDS[word]
    number = int.from_bytes(item.encode(errors="replace"), "big")
    # The remainder of a prime keeps the early letters of a long name in play.
    hue = number % (2**61 - 1) * _GOLDEN_TURN % _WHOLE_TURN / _WHOLE_TURN
    channels = colorsys.hsv_to_rgb(hue, _SATURATION, _BRIGHTNESS)
    return "#" + bytes(round(255 * channel) for channel in channels).hex()


def checked_key(picture: object) -> str:
    """A picture of the key that lies on a pedestal, with single spaces between its rows."""
    rows = picture.split() if isinstance(picture, str) else []
    fits = 0 < len(rows) <= _KEY_HEIGHT and max(map(len, rows)) <= _KEY_WIDTH
    letters = set("".join(rows)) - {"."}
    if not (fits and "c" in letters and letters <= set(_KEY_LETTERS)):
        raise InputError(
            f"a key is a picture of up to {_KEY_HEIGHT} rows of up to {_KEY_WIDTH} dots and "
            f"letters out of {_KEY_LETTERS}, with at least one c for the colour of its item"
        )
    return " ".join(rows)


def key_of(about: Mapping[str, Any]) -> str:
    """The picture of a level's keys."""
    return checked_key(about.get("key_picture", USUAL_KEY))


def model_of(pickup: Pickup, region: Region) -> Model | None:
    """A vein has none, since its ore is in the voxels."""
    color = item_color(region.palette, pickup.item)
    return pickup_model(pickup.source, color, key_of(region.about))


class PickupParts(NamedTuple):
    """A pickup in three models, for a game that shows it being taken. Each faces south."""

    stand: Model
    """What is there before and after."""
    prize: Model
    """What is there until it is taken."""
    remains: Model | None
    """What takes the place of the prize, such as an open lid."""


@functools.lru_cache(256)
def pickup_model(source: Source, color: str, key: str = USUAL_KEY) -> Model | None:
    """A pickup that has yet to be taken. A vein has none, since its ore is in the voxels."""
    if source not in _SCULPTORS:
        return None
    whole, prize, _ = _sculpted(source, color, key)
    whole.paste(prize, (0, 0, 0))
    return _model(whole, source, color)


@functools.lru_cache(256)
def pickup_parts(source: Source, color: str, key: str = USUAL_KEY) -> PickupParts | None:
    if source not in _SCULPTORS:
        return None
    stand, prize, remains = _sculpted(source, color, key)
    return PickupParts(
        _model(stand, f"{source}_stand", color),
        _model(prize, f"{source}_prize", color),
        _model(remains, f"{source}_remains", color) if remains.cells.any() else None,
    )


def _sculpted(source: Source, color: str, key: str) -> tuple[Sculpture, Sculpture, Sculpture]:
    stand, prize, remains = Sculpture(), Sculpture(), Sculpture()
    _SCULPTORS[source](stand, prize, remains, as_hex(color))
    if source == "pedestal":
        rows = key.split()
        corner = (_KEY_WIDTH - max(map(len, rows))) // 2, max(16 - len(rows), 9), 7
        inks = _tints(as_hex(color)) | {"i": _IRON, "b": _BONE, "w": _WOOD}
        prize.picture(key, inks, corner, depth=2)
    return stand, prize, remains


def _model(sculpture: Sculpture, name: str, color: str) -> Model:
    """Files and pages tell models apart by name, so the name holds the colour."""
    return sculpture.prop(f"{name}_{as_hex(color).removeprefix('#')}").pieces[0].model


def _tints(color: str) -> dict[str, str]:
    """For pictures: `c` is the colour, `d` its shade, `l` its highlight, and `g` is gilt."""
    highlight = "#" + bytes((channel + 255) // 2 for channel in rgb(color)).hex()
    return {"c": color, "d": darkened(color, _SHADE), "l": highlight, "g": _GILT}


def _pedestal(stand: Sculpture, prize: Sculpture, remains: Sculpture, color: str) -> None:
    stand.box((3, 0, 3), (13, 1, 13), _DARK_STONE)
    stand.box((4, 1, 4), (12, 2, 12), _STONE)
    stand.box((5, 2, 5), (11, 7, 11), _PALE_STONE)
    stand.box((5, 4, 5), (11, 5, 11), color)
    stand.box((4, 7, 4), (12, 8, 12), _GILT)
    stand.box((3, 8, 3), (13, 9, 13), _DARK_STONE)


def _chest(stand: Sculpture, prize: Sculpture, remains: Sculpture, color: str) -> None:
    stand.box((1, 0, 4), (15, 7, 13), _WOOD)
    stand.box((1, 0, 4), (15, 1, 13), _DARK_WOOD)
    stand.box((1, 3, 4), (15, 4, 13), _DARK_WOOD)
    lid = "..xxxxx.. .xxxxxxx. xxxxxxxxx"
    open_lid = "..x .xx xxx xxx xxx xxx xxx .xx ..x"
    prize.profile(lid, {"x": _WOOD}, (1, 8, 4), width=14)
    remains.profile(open_lid, {"x": _WOOD}, (1, 7, 1), width=14)
    for x in (3, 11):
        stand.box((x, 0, 4), (x + 2, 7, 13), color)
        prize.profile(lid, {"x": color}, (x, 8, 4), width=2)
        remains.profile(open_lid, {"x": color}, (x, 7, 1), width=2)
    stand.box((2, 2, 5), (14, 7, 12), _HOLLOW)
    stand.box((2, 3, 5), (14, 7, 12), None)
    prize.box((1, 7, 4), (15, 8, 13), _GILT)
    prize.picture("gggg gccg gddg .gg.", _tints(color), (6, 4, 13))


def _lever(stand: Sculpture, prize: Sculpture, remains: Sculpture, color: str) -> None:
    stand.box((2, 0, 4), (14, 1, 12), _DARK_STONE)
    stand.box((3, 1, 5), (13, 3, 11), _STONE)
    for z in (6, 9):
        stand.picture("..iiii.. .iiggii. iiiggiii", {"i": _IRON, "g": _GILT}, (4, 3, z))
    stand.box((6, 1, 11), (10, 2, 12), color)
    for y in range(3, 12):
        x = 7 - (y - 3) // 2
        prize.box((x, y, 7), (x + 2, y + 1, 9), _WOOD)
    prize.ellipsoid((1, 11, 6), (6, 16, 10), color)
    # Once pulled, it leans the other way.
    remains.paste(prize, (0, 0, 0))
    remains.cells = remains.cells[:, :, ::-1]


def _boss(stand: Sculpture, prize: Sculpture, remains: Sculpture, color: str) -> None:
    """A horned skull on a dais, whose eyes burn in the item's colour."""
    stand.tiers(0, [(7.5, 1, _DARK_STONE), (6.5, 1, color), (6, 1, _DARK_STONE)])
    bone = {"b": _BONE, "k": _HOLLOW}
    prize.picture(".bbb bbbb bbbb bbbb bbbb bbbb", bone, (4, 6, 4), depth=7)
    prize.box((5, 3, 7), (8, 6, 11), _BONE)
    face = ".bbb bbbb bkkb bckb bbbk .bbb .bkb .bbb"
    prize.picture(face, bone | _tints(color), (4, 3, 11))
    prize.picture(".l.. cc.. c... cc.. dcc. .ddg ..dg", _tints(color), (0, 9, 6), depth=2)
    prize.mirror()


def _puzzle(stand: Sculpture, prize: Sculpture, remains: Sculpture, color: str) -> None:
    """A table with a board of blocks on it."""
    stand.box((4, 0, 4), (12, 1, 12), _DARK_STONE)
    stand.box((6, 1, 6), (10, 6, 10), _STONE)
    stand.box((1, 6, 1), (15, 8, 15), _DARK_STONE)
    tile = 3
    for column in range(4):
        for row in range(4):
            x, z = 2 + tile * column, 2 + tile * row
            shade = _PALE_STONE if (column + row) % 2 else _STONE
            stand.box((x, 7, z), (x + tile, 8, z + tile), shade)
    stand.box((2, 8, 2), (5, 10, 5), _DARK_STONE)
    stand.box((8, 8, 2), (11, 10, 5), _DARK_STONE)
    stand.box((11, 7, 8), (14, 8, 11), _GILT)
    prize.box((5, 8, 8), (8, 11, 11), color)
    remains.box((11, 8, 8), (14, 11, 11), color)


_SCULPTORS: dict[Source, Callable[[Sculpture, Sculpture, Sculpture, str], None]] = {
    "pedestal": _pedestal,
    "chest": _chest,
    "lever": _lever,
    "boss": _boss,
    "puzzle": _puzzle,
}

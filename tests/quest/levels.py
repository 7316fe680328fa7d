"""Small levels drawn as text, for the proof's tests.

A picture is a row of words for each layer, and a word for each row of cells from the north. Layers
go from the top down. `S` is the start and `G` the goal. A small letter is a pickup of the item of
that name, and its capital a gate that needs it. `?` is a secret.
"""

import numpy as np

from levelsmith.quest import Gate, Pickup, Quest
from levelsmith.voxel import LAVA, WATER, Box, Material, Palette, Region

PALETTE = Palette(
    [
        Material("stone", "#808080"),
        Material("door", "#a04030"),
        Material("ladder", "#a08040", kind="ladder"),
        Material("cover", "#ffffff", crumbles=True),
        Material("ore", "#ffd700", drops="gold"),
        WATER,
        LAVA,
        Material("fence", "#a08040", tall=True),
    ]
)
FILLS = {"#": "stone", "H": "ladder", "-": "cover", "$": "ore", "~": "water", "^": "lava"}
FILLS["|"] = "fence"


def region_of(voxels):
    height, depth, width = voxels.shape
    return Region(Box((0, 0, 0), (width, height, depth)), voxels.astype(np.uint8), PALETTE)


def level(*layers, small_keys="", **more):
    """The region and the quest of a picture. Gates that need one of `small_keys` consume it."""
    letters = np.array([[list(row) for row in layer.split()] for layer in layers[::-1]])
    voxels = np.zeros(letters.shape, np.uint8)
    ends, gates, pickups = {}, [], []
    for (y, z, x), letter in np.ndenumerate(letters):
        letter = str(letter)
        if letter in FILLS:
            voxels[y, z, x] = PALETTE.value(FILLS[letter])
        elif letter in "SG":
            ends[letter] = x, y, z
        elif letter.islower():
            pickups.append(Pickup(position=(x, y, z), item=letter))
        elif letter != ".":
            voxels[y, z, x] = PALETTE.value("door")
            if not y or letters[y - 1, z, x] != letter:
                top = y + int(np.cumprod(letters[y:, z, x] == letter).sum())
                needs = letter.lower().strip("?")
                terms = {"needs": needs, "consumes": bool(needs) and needs in small_keys}
                gates.append(Gate(lo=(x, y, z), hi=(x + 1, top, z + 1), **terms))
    return region_of(voxels), Quest(ends["S"], ends["G"], tuple(gates), tuple(pickups), **more)


def side_view(picture, **options):
    """A level one cell deep, from a word for each layer."""
    return level(*picture.split(), **options)


def plan_view(picture, **options):
    """A level of one floor under a roof. A space in it that is `_` is a pit of lava."""
    solid = "".join(" " if letter.isspace() else "#" for letter in picture)
    floor = "".join(
        "^" if letter == "_" else under for letter, under in zip(picture, solid, strict=True)
    )
    feet = picture.replace("_", ".")
    head = "".join("." if letter.islower() or letter in "SG" else letter for letter in feet)
    return level(solid, head, feet, floor, solid, **options)


def hub(doors, keys_at_hand):
    """Small-key doors in a row. A key lies behind each, and the goal behind the last."""
    rooms = "k#" * (doors - 1) + "G#"
    hall = ("S" + "k" * keys_at_hand).ljust(2 * doors, ".")
    return plan_view(f"{rooms} {'K#' * doors} {hall}", small_keys="k")


def lattice(keys_at_hand):
    """Twelve rooms with a small-key door between each two, and a key in each but the ends."""
    doors = "#" * 8 + "K#K#K#K"
    first = ("S" + "k" * keys_at_hand).rjust(9, "#")
    rows = [first + "KkKkKk", doors, "#" * 8 + "kKkKkKk", doors, "#" * 8 + "kKkKkKG"]
    return plan_view(" ".join(rows), small_keys="k")

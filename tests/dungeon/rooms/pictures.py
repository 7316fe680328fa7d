"""Draws the manual's sheet of the crypt's rooms: `python -m tests.dungeon.rooms.pictures`."""

import dataclasses
import random
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from levelsmith.dungeon.rooms.room import Design, Doorway
from levelsmith.export.isometric import Direction, render
from levelsmith.themes import load_theme
from levelsmith.voxel import NORTH
from tests.dungeon.rooms.single_rooms import built, room_of

SHEET = Path(__file__).parents[3] / "docs/images/crypt-rooms.jpg"
WIDTH, HEIGHT, ACROSS = 480, 380, 4
ROOMS = [
    ("entrance_hall", "rectangle", "vaulted", None, (11, 11)),
    ("burial_hall", "rectangle", "vaulted", None, (11, 15)),
    ("tomb", "cross", "vaulted", None, (11, 11)),
    ("ossuary", "rectangle", "flat", None, (11, 11)),
    ("chapel", "rectangle", "vaulted", None, (11, 15)),
    ("library", "rectangle", "flat", None, (11, 15)),
    ("guard_room", "rectangle", "flat", None, (11, 11)),
    ("prison", "rectangle", "flat", "sunken", (11, 11)),
    ("cistern", "rectangle", "vaulted", "water", (11, 15)),
    ("grotto", "cave", "vaulted", "water", (15, 15)),
    ("chasm", "cave", "vaulted", "chasm", (15, 19)),
    ("undercroft", "rectangle", "vaulted", "chasm", (11, 15)),
    ("treasury", "rectangle", "vaulted", None, (7, 11)),
    ("shrine", "round", "vaulted", None, (11, 11)),
    ("throne_room", "rectangle", "double", "lava", (15, 19)),
    ("sanctum", "round", "double", "water", (15, 15)),
]


def picture_of(design, size, seed=1):
    """With its one doorway to the south, cut open above head height and on the two near sides."""
    room = room_of(design, random.Random(seed))
    (x0, _, _), (x1, _, z1) = room.space
    doorway = Doorway((x0 + (x1 - x0) // 8 * 4 + 1, room.y, z1), NORTH)
    region, _ = built(dataclasses.replace(room, doorways=(doorway,)), key=seed)
    region = region.part(room.space.grown(1, 1, 1))
    is_firm = region.palette.firm[region.voxels[room.y + 1 - region.origin[1]]] > 0
    is_firm[-1] = True
    # Masonry is cut low if open floor lies to the north or west of it, and none the other way.
    is_near = np.zeros_like(is_firm)
    for axis in (0, 1):
        opens_before = (~is_firm).cumsum(axis)
        is_near |= is_firm & (opens_before > 0) & (opens_before == opens_before.take([-1], axis))
    is_near[-1] = is_near[:, -1] = True
    beside_near = np.roll(is_near, -1, axis=0) | np.roll(is_near, -1, axis=1)
    ceiling = room.y + np.select([is_near, beside_near & ~is_firm], [0, 2], 4)
    return render(region, size, eye=Direction(28, 44), sun=Direction(65, 64), ceiling=ceiling)


def sheet_of(rooms, seed=1):
    kinds, font = load_theme().kinds, ImageFont.load_default(17)
    sheet = Image.new("RGB", (WIDTH * ACROSS, HEIGHT * -(-len(rooms) // ACROSS)), "#17171c")
    for index, (name, *design) in enumerate(rooms):
        picture = picture_of(Design(kinds[name], *design), (WIDTH - 16, HEIGHT - 16), seed)
        left, top = index % ACROSS * WIDTH, index // ACROSS * HEIGHT
        sheet.paste(picture, (left + (WIDTH - picture.width) // 2, top + 8), picture)
        ImageDraw.Draw(sheet).text((left + 12, top + 10), name, "#e8e2d0", font)
    return sheet


if __name__ == "__main__":
    sheet_of(ROOMS).save(SHEET, quality=82, optimize=True)

"""Levels to draw, and ways to read what a picture shows."""

import contextlib
import dataclasses
from unittest import mock

import numpy as np
from PIL import Image, ImageColor, ImageDraw

import levelsmith
from levelsmith.quest import Gate, Pickup, Quest
from levelsmith.voxel import Box, Marker, Material, Palette, Region
from levelsmith.voxel.storeys import Storey

PALETTE = Palette(
    [
        Material("rock", "#55504c", tags=("terrain",)),
        Material("wall", "#8d8a86", "bricks"),
        Material("paving", "#b5a890", "bricks"),
        Material("door", "#8a5730"),
        Material("ladder", "#a08040", kind="ladder"),
    ]
)
ROCK, WALL, PAVING, DOOR, LADDER = range(1, 6)
KINDS = ("crypt", "library", "armoury", "shrine", "cistern", "barracks", "kitchen")
PITCH, SPACING = 8, 18


def where(image, color):
    """The (row, column) of each pixel of exactly this colour."""
    return np.argwhere((np.asarray(image) == ImageColor.getrgb(color)).all(axis=2))


@contextlib.contextmanager
def lettering():
    """Gives a list that gathers each text as it is drawn."""
    texts, draw_text = [], ImageDraw.ImageDraw.text

    def recording(draw, place, text, *arguments, **options):
        texts.append(text)
        draw_text(draw, place, text, *arguments, **options)

    with mock.patch.object(ImageDraw.ImageDraw, "text", recording):
        yield texts


def sheet(region, tmp_path):
    """The picture, and every text on it."""
    with lettering() as texts:
        levelsmith.save(region, tmp_path / "sheet.png")
    with Image.open(tmp_path / "sheet.png") as image:
        return image.copy(), set(texts)


def dungeon(floors=2, columns=4, rows=3):
    """Buried rooms in a grid, with a ladder in the first. A red door shuts off the lowest last."""
    rng = np.random.default_rng(3)
    voxels = np.full(
        (floors * PITCH + 2, rows * SPACING + 2, columns * SPACING + 2), ROCK, np.uint8
    )
    markers, spaces = [], []
    for floor, row, column in np.ndindex(floors, rows, columns):
        x, y, z = 10 + column * SPACING, 2 + floor * PITCH, 10 + row * SPACING
        dx, dz = rng.integers(3, 8, 2).tolist()
        room = Box.spanning((x - dx, y, z - dz), (x + dx, y + 4, z + dz))
        kind = KINDS[len(markers) % len(KINDS)]
        data = {"name": f"{kind}_{len(markers)}", "room_kind": kind, "floor": floor}
        markers.append(Marker("room", (x, y, z), {**data, "lo": room.lo, "hi": room.hi}))
        before = (x - SPACING, y, z) if column else (x, y, z - SPACING * bool(row))
        spaces += [room, Box.spanning(before, (x, y + 2, z)).grown(1, 0, 1)]
    for space in spaces:
        voxels[space.grown(1, 1, 1).slices((0, 0, 0))] = WALL
    for space in spaces:
        voxels[space.grown(0, 1, 0).layers(space.lo[1] - 1, space.lo[1]).slices((0, 0, 0))] = PAVING
        voxels[space.slices((0, 0, 0))] = 0
    start, goal = markers[-rows * columns].position, markers[rows * columns - 1].position
    voxels[2 : start[1] + 1, 8, 8] = LADDER
    x, y, z = goal
    gate = Gate(lo=(x - 9, y, z - 1), hi=(x - 8, y + 3, z + 2), needs="red_key")
    voxels[gate.box.slices((0, 0, 0))] = DOOR
    key = Pickup(position=markers[-rows * columns + 1].position, item="red_key")
    storeys = [
        Storey(f"floor_{n}", f"Floor {n}", n, 1 + n * PITCH, 1 + n * PITCH) for n in range(floors)
    ]
    about = {
        "title": "Dungeon",
        "seed": "3",
        "storeys": [*map(dataclasses.asdict, storeys)],
        "quest": Quest(start, goal, (gate,), (key,)).as_json(),
    }
    height, depth, width = voxels.shape
    return Region.holding(Box((0, 0, 0), (width, height, depth)), voxels, PALETTE, about, markers)

"""Regions for the Minecraft and Luanti writers, and what must hold of them as read back."""

import dataclasses

import numpy as np

from levelsmith import pyramid
from levelsmith.voxel import Box, Marker, Material, Palette, Region
from levelsmith.voxel.box import FACINGS
from levelsmith.voxel.materials import LAVA, WATER

NAMES = ("air", "granite", "gold", "sand", "water", "lava")
PALETTE = Palette([*(Material(name, "#808080") for name in NAMES[1:4]), WATER, LAVA])
COMPASS = {(0, 1): "south", (1, 0): "east", (0, -1): "north", (-1, 0): "west"}
ORIGIN = (-5, 60, 58)
ENTRANCE = (3, 2, 5)


def region_of(voxels, palette=PALETTE, origin=(0, 0, 0), **parts):
    hi = tuple(np.add(origin, np.array(voxels.shape)[[2, 0, 1]]).tolist())
    return Region.holding(Box(origin, hi), voxels.astype(np.uint8), palette, **parts)


def lopsided():
    """A random region with torches on all four walls, and what each cell should become."""
    rng = np.random.default_rng(3)
    voxels = rng.choice(6, (9, 11, 17), p=[0.2, 0.3, 0.2, 0.1, 0.12, 0.08])
    names = np.array(NAMES, object)[voxels]
    padded, expected = np.pad(names, 1, constant_values="air"), names.copy()
    markers = [Marker("entrance", tuple(np.add(ORIGIN, ENTRANCE).tolist()))]
    for y, z, x in np.ndindex(names.shape):
        name, below = names[y, z, x], padded[y, z + 1, x + 1]
        around = [padded[y + 1, z + 1 + dz, x + 1 + dx] for dx, dz in FACINGS]
        turn = rng.integers(4)
        if name == "air" and around[turn - 2] in ("granite", "gold"):
            cell = tuple(np.add(ORIGIN, (x, y, z)).tolist())
            markers.append(Marker("torch", cell, {"facing": FACINGS[turn]}))
            expected[y, z, x] = f"torch {COMPASS[FACINGS[turn]]}"
        elif name == "water" and {below, *around} & {"air", "lava"}:
            expected[y, z, x] = "water dam"
        elif name == "lava" and "air" in (below, *around):
            expected[y, z, x] = "lava dam"
        elif name == "sand" and (y == 0 or expected[y - 1, z, x].split()[0] in ("air", "torch")):
            expected[y, z, x] = "steady sand"
        if name == "sand" and y and expected[y - 1, z, x] in ("water", "lava"):
            expected[y, z, x] = "steady sand"
    region = region_of(voxels, origin=ORIGIN, about={"seed": "é 7"}, markers=markers)
    assert len(set(expected.ravel())) == 13
    return region, expected


def walk_problems(tomb, ids, kinds, trapdoors):
    """The proof's failures on blocks as read back, each of the kind that its game gives it."""
    roles = [Material(kind, "#000000", kind=kind) for kind in ("solid", "water", "lava")]
    named = [Material("gold", "#000000", drops="gold"), Material("vault_door", "#000000")]
    palette = Palette([*roles, *named, Material("hatch", "#000000", crumbles=trapdoors)])
    voxels = np.array([palette.value(kind) for kind in kinds], np.uint8)[ids]
    region = dataclasses.replace(tomb, voxels=voxels, palette=palette)
    of_play = ("unwinnable", "trap", "unreached", "skip", "gate", "entrance", "door", "gold")
    return [str(each) for each in pyramid.check(region).failures if each.rule in of_play]


def flights(tomb):
    """For each stair between floors: its box's slices, the way up, and its count of steps."""
    for stair in (marker for marker in tomb.markers if marker.kind == "stair"):
        dx, rise, dz = np.subtract(stair.top, stair.position).tolist()
        if way := COMPASS.get((np.sign(dx), np.sign(dz))):
            yield Box.spanning(stair.position, stair.top).slices(tomb.origin), way, rise

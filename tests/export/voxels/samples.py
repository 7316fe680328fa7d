"""Regions for testing the writers, and the slow, obvious list of faces that should show."""

import collections
import functools
import itertools

import numpy as np

from levelsmith import pyramid
from levelsmith.voxel import Box, Item, Marker, Material, Model, Palette, Region
from levelsmith.voxel.microvoxels import Microvoxels

PALETTE = Palette(
    [
        Material("stone", "#909090", "bricks", tags=("old",)),
        Material("moss", "#30a030", "grain", drops="spore"),
        Material("water", "#2060e0", "ripples", kind="water"),
        Material("lava", "#ff6010", "ripples", kind="lava", light=12),
        Material("decor", "#808080", host=True),
    ],
    [Item("spore", "#00ff00", light=2)],
)
STONE, MOSS, WATER, LAVA, DECOR = range(1, 6)
STEPS = [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)]


def region_of(voxels, origin=(0, 0, 0), **parts):
    height, depth, width = voxels.shape
    x, y, z = origin
    box = Box(origin, (x + width, y + height, z + depth))
    return Region.holding(box, voxels.astype(np.uint8), PALETTE, **parts)


def hook():
    """A model with no symmetry: a magenta bar along the north edge, and a cyan post on one end."""
    cells = np.zeros((16, 16, 16), np.uint8)
    cells[:4, :4, :12] = 1
    cells[4:14, :4, :4] = 2
    return Model("hook", cells, ("#ff00ff", "#00ffff"))


def placed(model, cells, turns):
    return Microvoxels([model], np.array(cells), np.zeros(len(cells), np.uint16), np.uint8(turns))


def lopsided(origin=(-5, 60, 58)):
    """Random voxels that straddle block borders, with a model in each turn."""
    voxels = np.random.default_rng(1).choice(5, (7, 9, 13), p=[0.4, 0.3, 0.1, 0.15, 0.05])
    offsets = np.array([(1, 0, 2), (7, 2, 3), (12, 4, 8), (3, 6, 0)])
    voxels[offsets[:, 1], offsets[:, 2], offsets[:, 0]] = DECOR
    return region_of(
        voxels,
        origin,
        about={"seed": "9007199254740993"},
        markers=[Marker("torch", origin, {"facing": (0, -1), "name": "é <b>"})],
        microvoxels=placed(hook(), offsets + origin, range(4)),
    )


@functools.cache
def small_tomb():
    return pyramid.create_world(seed=7, settings={"shape": {"height": 80}}).whole()


def exposed_faces(voxels, see_through=()):
    """A count of (cell, normal, value) for each face of a cube that is not hidden."""
    padded, faces = np.pad(voxels, 1), collections.Counter()
    for (y, z, x), (dx, dy, dz) in itertools.product(np.argwhere(voxels).tolist(), STEPS):
        value, beside = voxels[y, z, x], padded[y + dy + 1, z + dz + 1, x + dx + 1]
        if beside != value and (beside == 0 or beside in see_through):
            faces[(x, y, z), (dx, dy, dz), int(value)] += 1
    return faces


def covered_faces(rectangles, values):
    """The same count for rectangles of four corners, whose winding says which way they face."""
    faces = collections.Counter()
    for corners, value in zip(np.asarray(rectangles, np.int64), values, strict=True):
        normal = np.sign(np.cross(corners[1] - corners[0], corners[2] - corners[0]))
        lo, hi = corners.min(axis=0) - (normal > 0), corners.max(axis=0) + (normal < 0)
        for cell in itertools.product(*map(range, lo, hi)):
            faces[cell, tuple(normal.tolist()), int(value)] += 1
    return faces

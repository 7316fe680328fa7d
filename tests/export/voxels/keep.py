"""A small level that no generator made, with its own materials, storeys and quest.

Four rooms lie in a row from west to east, each four cells wide. A red door, a secret and a grate
part them. From the last, a ladder leads up to a loft with the goal.
"""

import numpy as np

from levelsmith.quest import Gate, Pickup, Quest
from levelsmith.voxel import Box, Marker, Material, Palette, Region
from tests.export.voxels.samples import hook, placed

PALETTE = Palette(
    [
        Material("slate", "#66707c", "bricks"),
        Material("red_door", "#a82a24", "glyphs"),
        Material("grate", "#30343a", host=True),
        Material("rungs", "#a87c44", kind="ladder"),
    ]
)
SLATE, RED_DOOR, GRATE, RUNGS = range(1, 5)
# The red door lies across a border between the blocks that are meshed.
BOX = Box((-5, -3, -3), (16, 6, 4))
QUEST = Quest(
    start=(-3, -2, 0),
    goal=(8, 2, 0),
    gates=(
        Gate(id="red_door", lo=(0, -2, -1), hi=(1, 1, 2), needs="red_key"),
        Gate(lo=(5, -2, 2), hi=(6, 0, 3)),
        Gate(id="grate", lo=(10, -2, 0), hi=(11, 0, 1), needs="coin", count=2, consumes=True),
    ),
    pickups=(
        Pickup(position=(-3, -2, -2), item="red_key", source="pedestal"),
        Pickup(position=(2, -2, -2), item="coin", count=2, source="chest"),
    ),
)
LADDER = Box((14, -2, 0), (15, 2, 1))
STOREYS = [
    {"name": "cellar", "title": "Cellar", "floor": 0, "slab": -3, "bottom": -3},
    {"name": "loft", "title": "Loft", "floor": 1, "slab": 1, "bottom": 1},
]


def keep(palette=PALETTE):
    voxels = np.full(BOX.shape, SLATE, np.uint8)
    door, secret, grate = (gate.box for gate in QUEST.gates)
    rooms = [Box((x, -2, -2), (x + 4, 1, 3)) for x in (-4, 1, 6, 11)]
    arch, loft = Box((5, -2, -1), (6, 0, 0)), Box((6, 2, -2), (15, 5, 3))
    fills = [(box, 0) for box in (*rooms, arch, loft)]
    for box, value in [*fills, (door, RED_DOOR), (secret, SLATE), (grate, GRATE), (LADDER, RUNGS)]:
        voxels[box.slices(BOX.lo)] = value
    markers = [
        Marker("entrance", QUEST.start),
        Marker("goal", QUEST.goal),
        *(Marker("torch", (x, 0, -2), {"facing": (0, 1)}) for x in (-2, 3, 8, 13)),
    ]
    about = {"title": "Keep", "storeys": STOREYS, "quest": QUEST.as_json()}
    return Region.holding(
        BOX, voxels, palette, about, markers, placed(hook(), grate.cells(), [1, 1])
    )

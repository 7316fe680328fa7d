"""A dungeon plugin: a strongroom, whose cell of jade opens for a key near the entrance.

levelsmith dungeon generate --seed 7 --plugin examples/strongroom.py -o dungeon.png
"""

from levelsmith import dungeon
from levelsmith.voxel import CARVE, SOUTH, UNBREAKABLE, Box, Item, Material

JADE = Material("jade", "#3fa57a", "glyphs", resistance=UNBREAKABLE)
JADE_KEY = Item("jade_key", "#3fa57a")


@dungeon.room(exactly=1, depth=(0.3, 1), size=(15, 15), paving="checker")
def strongroom(room, painter):
    # A lane runs all around a claimed square, so nothing that stands on it can block the way.
    if middle := room.claim(3):
        x, y, z = middle
        inside = Box(middle, (x + 1, y + 2, z + 1))
        painter.box(inside.grown(1, 1, 1), "dark_brick")
        painter.box(inside, CARVE)
        painter.gate(Box.doorway((x, y, z + 1), SOUTH, half=0, height=2), JADE, needs="jade_key")
        painter.pickup("gold", middle, count=100)


@dungeon.feature
def key_near_the_entrance(site, painter):
    for room in sorted(site.rooms.values(), key=lambda room: room.progress):
        if cell := room.claim():
            painter.pickup("jade_key", cell, source="pedestal")
            return

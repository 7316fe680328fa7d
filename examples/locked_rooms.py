"""A plugin: shrines behind doors of jade, and a key in the plaza that opens them all.

levelsmith pyramid generate --seed 7 --plugin examples/locked_rooms.py -o tomb.png
"""

from levelsmith import pyramid
from levelsmith.voxel import CARVE, SOUTH, UNBREAKABLE, Box, Item, Material

JADE = Material("jade", "#3fa57a", "glyphs", resistance=UNBREAKABLE)
JADE_KEY = Item("jade_key", "#3fa57a")


@pyramid.room(weight=1)
def shrine(room, painter):
    """The middle of the room is walled in up to the ceiling, with a door on its south side."""
    painter.box(room.core, "basalt")
    painter.box(room.core.grown(-1, 0, -1), CARVE)
    x, y, _ = room.center
    door = Box.doorway((x, y, room.core.hi[2] - 1), SOUTH, half=1, height=2)
    painter.gate(door, JADE, needs="jade_key")
    painter.pickup("gold", room.center, source="chest", count=10)


@pyramid.feature("dressing")
def key_in_the_plaza(site, painter):
    cell = site.plan.at(0, site.plan.ground_y + 1, 8)
    painter.pickup("jade_key", cell, source="pedestal")

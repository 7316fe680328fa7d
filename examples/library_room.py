"""A plugin: libraries, with racks of scrolls back to back down the middle.

levelsmith pyramid generate --seed 7 --plugin examples/library_room.py -o tomb.png
"""

from levelsmith import pyramid
from levelsmith.voxel import Sculpture

WOOD, PAPYRUS, INK = "#6b4423", "#efdfae", "#9c3b26"

rack = Sculpture(height=2)  # 16 x 32 x 16 microvoxels, facing south
rack.box((0, 0, 0), (16, 32, 10), WOOD)
for y in range(2, 30, 6):
    rack.box((1, y, 1), (15, y + 5, 10), None)
    for x in range(2, 14, 4):
        rack.box((x, y, 1), (x + 3, y + 3, 11), PAPYRUS)
        rack.box((x + 1, y + 1, 10), (x + 2, y + 2, 11), INK)
SCROLL_RACK = rack.prop("scroll_rack")


@pyramid.room(weight=3)
def library(room, painter):
    # A lane runs all around the core, so nothing that stands in it can block the way.
    (west, y, north), (east, _, south) = room.core
    painter.box(room.core.layers(y - 1, y), "basalt")
    for z in range(north + 1, south - 1, 4):
        for x in range(west, east):
            painter.prop(SCROLL_RACK, (x, y, z), turn=2)
            painter.prop(SCROLL_RACK, (x, y, z + 1), turn=0)

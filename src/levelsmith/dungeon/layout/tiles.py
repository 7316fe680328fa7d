"""The grid of tiles on which a dungeon is laid out.

A tile is three cells of air and one of wall, both ways. A corridor is one tile wide, and a room is
a rectangle of tiles, so two that lie side by side share a wall.

Tiles are stacked in tiers. Rooms lie on every second tier or so. The tiers between hold stairs,
corridors that cross others, high ceilings and chasms.

    7   the slab of the next tier
    6   ceiling, which is also what holds a pool of the next tier
    1-5 air
    0   slab
"""

TILE = 4
TIER = 7
HEADROOM = TIER - 2

# For the south, east, north and west side of a room, a bit for each tile that may have a doorway.
# The lowest bit is the tile on the left of one who stands outside and looks at that side.
DoorwayTiles = tuple[int, int, int, int]


def tiles_for(cells: int) -> int:
    """How many tiles a room needs to be at least so many cells wide."""
    return -(-(cells + 1) // TILE)

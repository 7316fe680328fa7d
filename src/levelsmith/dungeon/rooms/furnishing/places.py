"""The places that a theme can name for furniture, such as bays, corners and rows.

Each test takes the column in the middle of a group's back, and gives the turn that the group has
there, or `NO`.
"""

from levelsmith.core.kernels import inlined, jitable
from levelsmith.dungeon.layout.tiles import TILE
from levelsmith.dungeon.rooms.floors.floor import MASS, NOWHERE, Floor
from levelsmith.dungeon.rooms.furnishing.catalog import (
    AISLE,
    AXIS,
    BAYS,
    CORNERS,
    CROSSINGS,
    EDGES,
    GRID,
    LANES,
    PIERS,
    ROWS,
    WALLS,
)
from levelsmith.dungeon.rooms.parts import AIR, DOORWAY, WALL
from levelsmith.voxel.box import EAST, FACINGS, NORTH, SOUTH, WEST

NO = -1
# Rows begin so far from the head wall, which leaves room before an altar on its dais.
_CHANCEL, _SMALL_CHANCEL = 5, 3
# From this width on, with the shell, the aisle between rows is three cells wide and not one.
_WIDE = 13


@jitable
def turn_at(floor: Floor, place: int, x: int, z: int, width: int, depth: int, gap: int) -> int:
    """For a group of that width and depth. Anywhere will do for what is scattered."""
    room_depth, room_width = floor.columns.shape
    east, south = x - room_width // 2, z - room_depth // 2
    half_aisle = 1 if room_width >= _WIDE else 0
    if place == ROWS:
        # A group that faces north has its back to the south, and its odd cell to the east.
        inner_end = abs(east) - (width // 2 if east < 0 else (width - 1) // 2)
        is_in_file = inner_end > half_aisle and (inner_end - half_aisle - 1) % (width + gap) == 0
        front = z - depth + 1 - (_CHANCEL if room_depth >= _WIDE else _SMALL_CHANCEL)
        return NORTH if is_in_file and front >= 0 and front % (depth + gap) == 0 else NO
    if place == AISLE:
        is_beside = abs(east) == 1 + depth and south % (width + gap) == 0
        return (WEST if east > 0 else EAST) if is_beside else NO
    if place == GRID:
        is_on_grid = east % (width + gap) == 0 and (south + depth // 2) % (depth + gap) == 0
        return SOUTH if is_on_grid else NO
    if place in (CORNERS, BAYS, PIERS, WALLS, EDGES):
        # Where two walls meet, a group faces the more nearly towards the middle.
        across, along = WEST if east > 0 else EAST, NORTH if south > 0 else SOUTH
        first, second = (across, along) if abs(east) > abs(south) else (along, across)
        for turn in (first, second, second ^ 2, first ^ 2):
            if _is_backed(floor, place, x, z, turn):
                return turn
        return NO
    if place == AXIS:
        return SOUTH if east == 0 else NO
    if place in (LANES, CROSSINGS):
        return _turn_in_lane(floor, place, x, z)
    return SOUTH


@inlined
def _turn_in_lane(floor: Floor, place: int, x: int, z: int) -> int:
    """A lane runs straight across the room from the middle of each doorway."""
    parts, y = floor.parts, floor.y
    runs_south = x % TILE == TILE // 2 and (parts[y, 0, x] == DOORWAY or parts[y, -1, x] == DOORWAY)
    runs_east = z % TILE == TILE // 2 and (parts[y, z, 0] == DOORWAY or parts[y, z, -1] == DOORWAY)
    if place == CROSSINGS:
        return SOUTH if runs_south and runs_east else NO
    return SOUTH if runs_south else EAST if runs_east else NO


@inlined
def _is_backed(floor: Floor, place: int, x: int, z: int, turn: int) -> bool:
    dx, dz = FACINGS[turn]
    behind, along_wall = floor.columns[z - dz, x - dx], (z if dx else x) % TILE
    if place == EDGES:
        is_drop = floor.parts[floor.y - 1, z - dz, x - dx] == AIR
        return bool(is_drop and behind.level == NOWHERE)
    if place == PIERS:
        # Of a pillar's four faces, only the one towards the room's axis counts.
        faces_axis = dx * (floor.columns.shape[1] // 2 - x) > 0
        is_front = faces_axis or behind.marks & MASS
        return bool(
            is_front and along_wall == 0 and floor.parts[floor.y + 2, z - dz, x - dx] >= WALL
        )
    if not behind.marks & MASS:
        return False
    if place == CORNERS:
        left, right = floor.columns[z + dx, x + dz], floor.columns[z - dx, x - dz]
        return bool((left.marks | right.marks) & MASS)
    return place == WALLS or along_wall == TILE // 2

"""Seating: each marker, pickup and creature gets the free cell that suits its wish best."""

from levelsmith.core.kernels import inlined, jitable
from levelsmith.core.randomness import below, mix
from levelsmith.dungeon.layout.tiles import TILE
from levelsmith.dungeon.rooms.floors.floor import CLEAR, MASS, WAY, Floor, is_dry_floor
from levelsmith.dungeon.rooms.parts import AIR, TAKEN, WALL
from levelsmith.voxel.box import FACINGS

# The wishes are for a place:
#   OF_HONOUR    on the axis, before the head of the room
#   IN_THE_OPEN  in the middle, with room on all sides
#   BY_A_WALL    in a bay, far from the doorways
#   UPSTAIRS     the same, but on the gallery
#   ON_THE_AXIS  from which one sees the room
#   TO_LURK      anywhere with room on all sides, away from the doorways; this one may be refused
OF_HONOUR, IN_THE_OPEN, BY_A_WALL, UPSTAIRS, ON_THE_AXIS, TO_LURK = range(6)
REFUSED = -1

_NEVER = -(1 << 30)
_SHARED, _IN_A_WAY, _CRAMPED = -10_000, -1000, -100
_SAFE_FROM_A_DOORWAY = 2


class Seat:
    """A guest's wish, and the cell of the plan that it is given."""

    wish: int
    x: int
    y: int
    z: int


@jitable
def seat(floor: Floor, guest: Seat, key: int) -> None:
    """When no cell is left, a pickup shares one. So a room can hold any number of them."""
    depth, width = floor.columns.shape
    best, best_x, best_z = _NEVER, 0, 0
    for z in range(1, depth - 1):
        for x in range(1, width - 1):
            if is_dry_floor(floor.columns[z, x]):
                merit = _merit(floor, guest.wish, x, z, mix(key, z * width + x))
                if merit > best:
                    best, best_x, best_z = merit, x, z
    if best == _NEVER:
        return
    column = floor.columns[best_z, best_x]
    y = column.level
    guest.x, guest.y, guest.z = best_x, y, best_z
    column.marks |= CLEAR
    for layer in range(y, y + 2):
        if floor.parts[layer, best_z, best_x] == AIR:
            floor.parts[layer, best_z, best_x] = TAKEN
    if guest.wish in (OF_HONOUR, IN_THE_OPEN, TO_LURK):
        for dx, dz in FACINGS:
            floor.columns[best_z + dz, best_x + dx].marks |= CLEAR


@inlined
def _merit(floor: Floor, wish: int, x: int, z: int, draw: int) -> int:
    depth, width = floor.columns.shape
    column = floor.columns[z, x]
    y, from_axis = column.level, abs(x - width // 2)
    is_taken: bool = floor.parts[y, z, x] != AIR or floor.parts[y + 1, z, x] != AIR
    if wish == ON_THE_AXIS:
        off_the_spot = 2 * from_axis + abs(z - 2 * depth // 3)
        return _SHARED * is_taken - off_the_spot + _CRAMPED * (y != floor.y)
    merit = _SHARED * is_taken + _IN_A_WAY * (column.marks & WAY != 0)
    if wish in (BY_A_WALL, UPSTAIRS):
        walls = 0
        for dx, dz in FACINGS:
            if floor.columns[z - dz, x - dx].marks & MASS:
                walls = max(walls, 2 if (z if dx else x) % TILE == TILE // 2 else 1)
        return merit + 30 * walls + min(column.distance, 12) + below(draw, 8)
    is_cramped = _is_cramped(floor, x, y, z)
    if wish == OF_HONOUR:
        return merit - 6 * from_axis - z - 3 * is_cramped
    if wish == IN_THE_OPEN:
        return merit - 2 * from_axis - abs(z - depth // 2) + _CRAMPED * is_cramped
    if merit or column.distance < _SAFE_FROM_A_DOORWAY or is_cramped:
        return _NEVER
    return below(draw, 64) + 8 * min(column.distance, 5)


@inlined
def _is_cramped(floor: Floor, x: int, y: int, z: int) -> bool:
    """Whether any of the four columns beside a cell is not level, free floor."""
    for dx, dz in FACINGS:
        is_dry = is_dry_floor(floor.columns[z + dz, x + dx])
        if not is_dry or floor.parts[y, z + dz, x + dx] >= WALL:
            return True
    return False

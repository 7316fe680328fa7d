"""Seating: each marker, pickup and creature gets the free cell that suits its wish best."""

from levelsmith.core.kernels import inlined, jitable
from levelsmith.core.randomness import below, mix
from levelsmith.dungeon.layout.tiles import TILE
from levelsmith.dungeon.rooms.floors.floor import CLEAR, MASS, WAY, Floor, is_dry_floor
from levelsmith.dungeon.rooms.furnishing.catalog import Table
from levelsmith.dungeon.rooms.parts import AIR, TAKEN, WALL
from levelsmith.voxel.box import FACINGS

# A guest's row holds its wish, and then the cell of the plan that it is given.
WISH, X, Y, Z = range(4)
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


@jitable
def seat(floor: Floor, guest: Table, key: int) -> None:
    """When no cell is left, a pickup shares one. So a room can hold any number of them."""
    depth, width = floor.level.shape
    best, best_x, best_z = _NEVER, 0, 0
    for z in range(1, depth - 1):
        for x in range(1, width - 1):
            if is_dry_floor(floor, x, z):
                merit = _merit(floor, guest[WISH], x, z, mix(key, z * width + x))
                if merit > best:
                    best, best_x, best_z = merit, x, z
    if best == _NEVER:
        return
    y = floor.level[best_z, best_x]
    guest[X], guest[Y], guest[Z] = best_x, y, best_z
    floor.flags[best_z, best_x] |= CLEAR
    for layer in range(y, y + 2):
        if floor.parts[layer, best_z, best_x] == AIR:
            floor.parts[layer, best_z, best_x] = TAKEN
    if guest[WISH] in (OF_HONOUR, IN_THE_OPEN, TO_LURK):
        for dx, dz in FACINGS:
            floor.flags[best_z + dz, best_x + dx] |= CLEAR


@inlined
def _merit(floor: Floor, wish: int, x: int, z: int, draw: int) -> int:
    depth, width = floor.level.shape
    y, from_axis = floor.level[z, x], abs(x - width // 2)
    is_taken = floor.parts[y, z, x] != AIR or floor.parts[y + 1, z, x] != AIR
    merit = _SHARED * is_taken + _IN_A_WAY * (floor.flags[z, x] & WAY != 0)
    if wish == TO_LURK:
        if merit or floor.distance[z, x] < _SAFE_FROM_A_DOORWAY or not _is_roomy(floor, x, z):
            return _NEVER
        return int(below(draw, 64) + 8 * min(floor.distance[z, x], 5))
    if wish == OF_HONOUR:
        return int(merit - 6 * from_axis - z - 3 * (not _is_roomy(floor, x, z)))
    if wish == IN_THE_OPEN:
        return int(
            merit - 2 * from_axis - abs(z - depth // 2) + _CRAMPED * (not _is_roomy(floor, x, z))
        )
    if wish == ON_THE_AXIS:
        off_the_slab = y != floor.y
        return int(
            _SHARED * is_taken - 2 * from_axis - abs(z - 2 * depth // 3) + _CRAMPED * off_the_slab
        )
    walls = 0
    for dx, dz in FACINGS:
        if floor.flags[z - dz, x - dx] & MASS:
            walls = max(walls, 2 if (z if dx else x) % TILE == TILE // 2 else 1)
    return int(merit + 30 * walls + min(floor.distance[z, x], 12) + below(draw, 8))


@inlined
def _is_roomy(floor: Floor, x: int, z: int) -> bool:
    """Whether the four columns beside it are level, free floor."""
    y = floor.level[z, x]
    for dx, dz in FACINGS:
        if not is_dry_floor(floor, x + dx, z + dz) or floor.parts[y, z + dz, x + dx] >= WALL:
            return False
    return True

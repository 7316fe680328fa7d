"""Whether a prop fits. Two rules keep furniture from ever barring or trapping a walker.

A solid prop must leave the free floor around it in one piece, so all free floor stays joined. And
its top must be within one step of the top of each solid prop beside it. So a walker who climbs on
furniture can undo every move, except a jump down to the free floor.
"""

from levelsmith.core.kernels import inlined, jitable
from levelsmith.dungeon.rooms.floors.floor import (
    CLEAR,
    HEADROOM,
    NOWHERE,
    WALKED,
    WAY,
    WET,
    Floor,
    is_inside,
)
from levelsmith.dungeon.rooms.frame import turned
from levelsmith.dungeon.rooms.furnishing.catalog import (
    ALL_ROUND,
    DEPTH,
    FREE_FLOOR,
    HANGS,
    HEIGHT,
    IS_MOUNTED,
    IS_SOLID,
    IS_UNEVEN,
    LIGHT,
    LIT_LAYER,
    STANDS,
    STRETCHES,
    SUPPORT,
    WIDTH,
    Table,
)
from levelsmith.dungeon.rooms.furnishing.placed import Placed, add
from levelsmith.dungeon.rooms.parts import AIR, TAKEN, WALL
from levelsmith.voxel.box import FACINGS

# The west, north, east and south columns of a rectangle, all included.
Footprint = tuple[int, int, int, int]

_OUT_OF_STEP = 1000


@inlined
def footprint_of(x: int, z: int, turn: int, width: int, depth: int) -> Footprint:
    """The columns of something whose first cell is at (x, z)."""
    dx, dz = turned(width - 1, depth - 1, turn)
    return min(x, x + dx), min(z, z + dz), max(x, x + dx), max(z, z + dz)


@jitable
def try_prop(
    floor: Floor, placed: Placed, props: Table, number: int, x: int, z: int, turn: int, lift: int
) -> bool:
    """Place a prop if it fits. `lift` is its height over the floor, if it is mounted on a wall."""
    prop = props[number]
    footprint = x0, z0, x1, z1 = footprint_of(x, z, turn, prop[WIDTH], prop[DEPTH])
    if not (is_inside(floor, x0, z0) and is_inside(floor, x1, z1)) or floor.level[z, x] == NOWHERE:
        return False
    level = int(floor.level[z, x])
    bottom = level + lift * (prop[SUPPORT] == IS_MOUNTED)
    if prop[SUPPORT] == HANGS:
        bottom = _ceiling_over(floor, x, level, z) - prop[HEIGHT]
    top = bottom + prop[HEIGHT]
    stretch = max(_ceiling_over(floor, x, level, z) - top, 0) if prop[STRETCHES] else 0
    top += stretch
    # An uneven prop has no one top, so it gets one that is in step with no other.
    tread = top + _OUT_OF_STEP * prop[IS_UNEVEN]
    blocks = prop[IS_SOLID] != 0 and prop[SUPPORT] != HANGS
    if top >= len(floor.parts) or not _has_room(
        floor, prop, footprint, turn, level, bottom, top, blocks
    ):
        return False
    if blocks and not (
        _leaves_floor_joined(floor, footprint) and _is_in_step(floor, footprint, tread)
    ):
        return False
    if prop[FREE_FLOOR] and not _keep_floor_free(floor, footprint, prop[FREE_FLOOR], turn, level):
        return False
    for row in range(z0, z1 + 1):
        for column in range(x0, x1 + 1):
            for y in range(bottom, top):
                floor.parts[y, row, column] = TAKEN
            if blocks:
                floor.flags[row, column] &= ~WALKED
                floor.top[row, column] = tread
    lit_layer = bottom + prop[LIT_LAYER]
    floor.glow[z, x] = max(floor.glow[z, x], prop[LIGHT] - abs(lit_layer - floor.y - 1))
    add(placed, x, bottom, z, turn, number, stretch)
    return True


@jitable
def _keep_floor_free(floor: Floor, footprint: Footprint, sides: int, turn: int, level: int) -> bool:
    """If there is level floor on those sides of a prop, nothing solid may stand or hang there."""
    (x0, z0, x1, z1), (dx, dz) = footprint, FACINGS[turn & 3]
    if sides == ALL_ROUND:
        x0, z0, x1, z1 = x0 - 1, z0 - 1, x1 + 1, z1 + 1
    else:
        x0, z0, x1, z1 = min(x0, x0 + dx), min(z0, z0 + dz), max(x1, x1 + dx), max(z1, z1 + dz)
    for z in range(z0, z1 + 1):
        for x in range(x0, x1 + 1):
            if not floor.flags[z, x] & WALKED or floor.level[z, x] != level:
                return False
    for z in range(z0, z1 + 1):
        for x in range(x0, x1 + 1):
            floor.flags[z, x] |= CLEAR
    return True


@inlined
def _ceiling_over(floor: Floor, x: int, y: int, z: int) -> int:
    while floor.parts[y, z, x] < WALL:
        y += 1
    return y


@inlined
def _has_room(
    floor: Floor,
    prop: Table,
    footprint: Footprint,
    turn: int,
    level: int,
    bottom: int,
    top: int,
    blocks: bool,
) -> bool:
    """Whether its cells are air, its support is firm, and it keeps out of what must stay free."""
    x0, z0, x1, z1 = footprint
    support, (dx, dz) = prop[SUPPORT], FACINGS[turn & 3]
    if support == HANGS and bottom < max(level, floor.y) + HEADROOM:
        return False
    barred = WAY * (bottom < level + HEADROOM) | WET * (support == STANDS) | WET * blocks
    # Even a solid prop that hangs could bar the head of one who climbs a ladder.
    barred |= CLEAR * prop[IS_SOLID]
    for z in range(z0, z1 + 1):
        for x in range(x0, x1 + 1):
            is_reached = floor.flags[z, x] & WALKED or (floor.top[z, x] and not blocks)
            if floor.flags[z, x] & barred or floor.level[z, x] != level or not is_reached:
                return False
            if support == HANGS and floor.parts[top, z, x] < WALL:
                return False
            for y in range(bottom, top):
                lacks_wall = support == IS_MOUNTED and floor.parts[y, z - dz, x - dx] < WALL
                if floor.parts[y, z, x] != AIR or lacks_wall:
                    return False
    return True


@inlined
def _leaves_floor_joined(floor: Floor, footprint: Footprint) -> bool:
    """Go once round it. The free columns that touch its sides must lie in one unbroken stretch."""
    x0, z0, x1, z1 = footprint
    x, z, dx, dz = x0 - 1, z0 - 1, 1, 0
    stretches, touches_side = 0, False
    steps = 2 * (x1 - x0 + z1 - z0) + 8
    # A stretch is counted where it ends. The first lap only finds out how the last one begins.
    for step in range(2 * steps):
        is_corner = (x < x0 or x > x1) and (z < z0 or z > z1)
        if is_corner and step:
            dx, dz = -dz, dx
        if floor.flags[z, x] & WALKED:
            touches_side |= not is_corner
            is_even = abs(floor.level[z + dz, x + dx] - floor.level[z, x]) <= 1
            if not (floor.flags[z + dz, x + dx] & WALKED and is_even):
                stretches += touches_side and step >= steps
                touches_side = False
        x, z = x + dx, z + dz
    return stretches <= 1


@inlined
def _is_in_step(floor: Floor, footprint: Footprint, top: int) -> bool:
    x0, z0, x1, z1 = footprint
    for z in range(z0 - 1, z1 + 2):
        for x in range(x0 - 1, x1 + 2):
            is_beside = x0 <= x <= x1 or z0 <= z <= z1
            if (
                is_beside
                and floor.top[z, x]
                and (top > _OUT_OF_STEP or abs(floor.top[z, x] - top) > 1)
            ):
                return False
    return True

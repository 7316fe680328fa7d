"""Whether a prop fits. Two rules keep furniture from ever barring or trapping a walker.

A solid prop must leave the free floor around it in one piece, so all free floor stays joined. And
its top must be within one step of the top of each solid prop beside it. So a walker who climbs on
furniture can undo every move, except a jump down to the free floor.
"""

from levelsmith.core.kernels import inlined, jitable
from levelsmith.core.records import Records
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
    HANGS,
    IS_MOUNTED,
    STANDS,
    Prop,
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
    floor: Floor, placed: Placed, props: Records[Prop], number: int,
    x: int, z: int, turn: int, lift: int,
) -> bool:  # fmt: skip
    """Place a prop if it fits. `lift` is its height over the floor, if it is mounted on a wall."""
    prop = props[number]
    footprint = x0, z0, x1, z1 = footprint_of(x, z, turn, prop.width, prop.depth)
    if not (is_inside(floor, x0, z0) and is_inside(floor, x1, z1)):
        return False
    first = floor.columns[z, x]
    level = first.level
    if level == NOWHERE:
        return False
    ceiling = _ceiling_over(floor, x, level, z) if prop.support == HANGS or prop.stretches else 0
    bottom = level + lift * (prop.support == IS_MOUNTED)
    if prop.support == HANGS:
        bottom = ceiling - prop.height
    top = bottom + prop.height
    stretch = max(ceiling - top, 0) * prop.stretches
    top += stretch
    # An uneven prop has no one top, so it gets one that is in step with no other.
    tread = top + _OUT_OF_STEP * prop.is_uneven
    blocks = prop.is_solid != 0 and prop.support != HANGS
    if top >= len(floor.parts) or not _has_room(
        floor, prop, footprint, turn, level, bottom, top, blocks
    ):
        return False
    if blocks and not (
        _leaves_floor_joined(floor, footprint) and _is_in_step(floor, footprint, tread)
    ):
        return False
    if prop.free_floor and not _keep_floor_free(floor, footprint, prop.free_floor, turn, level):
        return False
    for row in range(z0, z1 + 1):
        for column in range(x0, x1 + 1):
            for y in range(bottom, top):
                floor.parts[y, row, column] = TAKEN
            if blocks:
                under = floor.columns[row, column]
                under.marks &= ~WALKED
                under.top = tread
    lit_layer = bottom + prop.lit_layer
    first.glow = max(first.glow, prop.light - abs(lit_layer - floor.y - 1))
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
            column = floor.columns[z, x]
            if not column.marks & WALKED or column.level != level:
                return False
    for z in range(z0, z1 + 1):
        for x in range(x0, x1 + 1):
            floor.columns[z, x].marks |= CLEAR
    return True


@inlined
def _ceiling_over(floor: Floor, x: int, y: int, z: int) -> int:
    while floor.parts[y, z, x] < WALL:
        y += 1
    return y


@inlined
def _has_room(
    floor: Floor,
    prop: Prop,
    footprint: Footprint,
    turn: int,
    level: int,
    bottom: int,
    top: int,
    blocks: bool,
) -> bool:
    """Whether its cells are air, its support is firm, and it keeps out of what must stay free."""
    x0, z0, x1, z1 = footprint
    support, (dx, dz) = prop.support, FACINGS[turn & 3]
    if support == HANGS and bottom < max(level, floor.y) + HEADROOM:
        return False
    barred = WAY * (bottom < level + HEADROOM) | WET * (support == STANDS) | WET * blocks
    # Even a solid prop that hangs could bar the head of one who climbs a ladder.
    barred |= CLEAR * prop.is_solid
    for z in range(z0, z1 + 1):
        for x in range(x0, x1 + 1):
            column = floor.columns[z, x]
            is_reached = column.marks & WALKED or (column.top and not blocks)
            if column.marks & barred or column.level != level or not is_reached:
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
        here = floor.columns[z, x]
        if here.marks & WALKED:
            touches_side |= not is_corner
            ahead = floor.columns[z + dz, x + dx]
            if not (ahead.marks & WALKED and abs(ahead.level - here.level) <= 1):
                stretches += touches_side and step >= steps
                touches_side = False
        x, z = x + dx, z + dz
    return stretches <= 1


@inlined
def _is_in_step(floor: Floor, footprint: Footprint, top: int) -> bool:
    x0, z0, x1, z1 = footprint
    for z in range(z0 - 1, z1 + 2):
        for x in range(x0 - 1, x1 + 2):
            other = floor.columns[z, x].top
            is_beside = other and (x0 <= x <= x1 or z0 <= z <= z1)
            if is_beside and (top > _OUT_OF_STEP or abs(other - top) > 1):
                return False
    return True

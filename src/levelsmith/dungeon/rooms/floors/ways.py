"""Ways: from each doorway, a lane three cells wide and high that runs on the level of the slab.

A way is cut through whatever is solid and bridges whatever is not, until it meets the main floor:
the largest stretch of dry floor that the architecture left.
"""

import numpy as np

from levelsmith.core.kernels import jitable
from levelsmith.core.records import Records
from levelsmith.dungeon.layout.tiles import TILE
from levelsmith.dungeon.rooms.floors.floor import (
    CLEAR,
    HEADROOM,
    WALKED,
    WAY,
    WET,
    Floor,
    Queue,
    enqueue,
    find_levels,
    is_inside,
    spread,
)
from levelsmith.dungeon.rooms.frame import PlannedDoorway
from levelsmith.dungeon.rooms.parts import AIR, DOORWAY, FLOOR, STAIR, WALL
from levelsmith.voxel.box import FACINGS

_LEAST_LENGTH = 2
# In a room this wide and deep with its shell, one more row is kept free where a way ends.
_ROOMY = 13
_OFF_THE_TILES = 4


@jitable
def lay_ways(floor: Floor, queue: Queue, doorways: Records[PlannedDoorway]) -> None:
    heart_x, heart_z = _walk_main_floor(floor, queue)
    for doorway in doorways:
        x, z, (dx, dz) = doorway.x, doorway.z, FACINGS[doorway.turn]
        for side in range(-1, 2):
            for y in range(floor.y, floor.y + HEADROOM):
                floor.parts[y, z + side * dx, x + side * dz] = DOORWAY
        _lay_way(floor, x, z, dx, dz, heart_x, heart_z)


@jitable
def _walk_main_floor(floor: Floor, queue: Queue) -> tuple[int, int]:
    """Mark only the main floor as walked. Returns its heart, which is where ways head for."""
    find_levels(floor)
    depth, width = floor.columns.shape
    largest, heart_x, heart_z = 0, width // 2, depth // 2
    for z, x in np.ndindex(depth, width):
        if not floor.columns[z, x].marks & (WALKED | WET):
            count = spread(floor, queue, enqueue(floor, queue, 0, x, z), WET)
            if count > largest:
                largest = count
                heart_x, heart_z = _most_central(queue, count, width, depth)
    for z, x in np.ndindex(depth, width):
        floor.columns[z, x].marks &= ~WALKED
    spread(floor, queue, enqueue(floor, queue, 0, heart_x, heart_z), WET)
    return heart_x, heart_z


@jitable
def _most_central(queue: Queue, count: int, width: int, depth: int) -> tuple[int, int]:
    """Of the queued columns. The middle of a tile is preferred, since no pillar is in its lanes."""
    best, best_x, best_z = 1 << 30, 0, 0
    for entry in range(count):
        x, z = queue[entry].x, queue[entry].z
        is_off = x % TILE != TILE // 2 or z % TILE != TILE // 2
        away = abs(x - width // 2) + abs(z - depth // 2) + _OFF_THE_TILES * is_off
        if away < best:
            best, best_x, best_z = away, x, z
    return best_x, best_z


@jitable
def _lay_way(floor: Floor, x: int, z: int, dx: int, dz: int, heart_x: int, heart_z: int) -> None:
    """Go straight in, and turn towards the heart on coming level with it."""
    length, has_arrived = 0, False
    while not has_arrived:
        if length >= _LEAST_LENGTH and (heart_x - x) * dx + (heart_z - z) * dz <= 0:
            _lay_row(floor, x + dx, z + dz, dx, dz)
            if x != heart_x and (dx == 0 or z == heart_z):
                dx, dz = 1 if heart_x > x else -1, 0
            else:
                dx, dz = 0, 1 if heart_z > z else -1
        x, z, length = x + dx, z + dz, length + 1
        was_main_floor = _lay_row(floor, x, z, dx, dz)
        is_at_heart = x == heart_x and z == heart_z
        has_arrived = length >= _LEAST_LENGTH and (was_main_floor or is_at_heart)
    depth, width = floor.columns.shape
    if min(depth, width) >= _ROOMY:
        for side in range(-1, 2):
            floor.columns[z + dz + side * dx, x + dx + side * dz].marks |= CLEAR


@jitable
def _lay_row(floor: Floor, middle_x: int, middle_z: int, dx: int, dz: int) -> bool:
    """Lay three columns across a way. Returns whether all of them were main floor already."""
    was_main_floor = True
    for side in range(-1, 2):
        x, z = middle_x + side * dz, middle_z + side * dx
        if is_inside(floor, x, z):
            column, slab = floor.columns[z, x], floor.parts[floor.y - 1, z, x]
            was_main_floor &= column.marks & WALKED != 0
            column.marks |= WAY | CLEAR
            if slab <= WALL:
                floor.parts[floor.y - 1, z, x] = FLOOR if slab == WALL else STAIR
            for y in range(floor.y, floor.y + HEADROOM):
                if floor.parts[y, z, x] >= WALL:
                    floor.parts[y, z, x] = AIR
    return was_main_floor

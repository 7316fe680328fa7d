"""Ways: from each doorway, a lane three cells wide and high that runs on the level of the slab.

A way is cut through whatever is solid and bridges whatever is not, until it meets the main floor:
the largest stretch of dry floor that the architecture left.
"""

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import jitable
from levelsmith.dungeon.layout.tiles import TILE
from levelsmith.dungeon.rooms.floors.floor import (
    CLEAR,
    HEADROOM,
    WALKED,
    WAY,
    WET,
    Floor,
    enqueue,
    find_levels,
    is_inside,
    spread,
)
from levelsmith.dungeon.rooms.parts import AIR, DOORWAY, FLOOR, STAIR, WALL
from levelsmith.voxel.box import FACINGS

_LEAST_LENGTH = 2
# In a room this wide and deep with its shell, one more row is kept free where a way ends.
_ROOMY = 13
_OFF_THE_TILES = 4


@jitable
def lay_ways(floor: Floor, doorways: NDArray[np.int64]) -> None:
    """Each doorway is a row of x, z and the turn that one faces on coming in."""
    heart_x, heart_z = _walk_main_floor(floor)
    for x, z, turn in doorways:
        dx, dz = FACINGS[turn]
        for side in range(-1, 2):
            for y in range(floor.y, floor.y + HEADROOM):
                floor.parts[y, z + side * dx, x + side * dz] = DOORWAY
        _lay_way(floor, x, z, dx, dz, heart_x, heart_z)


@jitable
def _walk_main_floor(floor: Floor) -> tuple[int, int]:
    """Mark only the main floor as walked. Returns its heart, which is where ways head for."""
    find_levels(floor)
    depth, width = floor.level.shape
    largest, heart_x, heart_z = 0, width // 2, depth // 2
    for z, x in np.ndindex(depth, width):
        if not floor.flags[z, x] & (WALKED | WET):
            count = spread(floor, enqueue(floor, 0, x, z), WET)
            if count > largest:
                largest = count
                heart_x, heart_z = _most_central(floor, count)
    for z, x in np.ndindex(depth, width):
        floor.flags[z, x] &= ~WALKED
    spread(floor, enqueue(floor, 0, heart_x, heart_z), WET)
    return heart_x, heart_z


@jitable
def _most_central(floor: Floor, count: int) -> tuple[int, int]:
    """Of the queued columns. The middle of a tile is preferred, since no pillar is in its lanes."""
    depth, width = floor.level.shape
    best, best_x, best_z = 1 << 30, 0, 0
    for entry in range(count):
        x, z = np.int64(floor.queue[entry, 0]), np.int64(floor.queue[entry, 1])
        is_off = x % TILE != TILE // 2 or z % TILE != TILE // 2
        away = abs(x - width // 2) + abs(z - depth // 2) + _OFF_THE_TILES * is_off
        if away < best:
            best, best_x, best_z = int(away), int(x), int(z)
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
    if min(floor.level.shape) >= _ROOMY:
        for side in range(-1, 2):
            floor.flags[z + dz + side * dx, x + dx + side * dz] |= CLEAR


@jitable
def _lay_row(floor: Floor, middle_x: int, middle_z: int, dx: int, dz: int) -> bool:
    """Lay three columns across a way. Returns whether all of them were main floor already."""
    was_main_floor = True
    for side in range(-1, 2):
        x, z = middle_x + side * dz, middle_z + side * dx
        if is_inside(floor, x, z):
            was_main_floor &= floor.flags[z, x] & WALKED != 0
            floor.flags[z, x] |= WAY | CLEAR
            if floor.parts[floor.y - 1, z, x] == WALL:
                floor.parts[floor.y - 1, z, x] = FLOOR
            elif floor.parts[floor.y - 1, z, x] < WALL:
                floor.parts[floor.y - 1, z, x] = STAIR
            for y in range(floor.y, floor.y + HEADROOM):
                if floor.parts[y, z, x] >= WALL:
                    floor.parts[y, z, x] = AIR
    return was_main_floor

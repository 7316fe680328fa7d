"""Ladders out of pits. Bridges may part a chasm into several pits, and each gets one."""

import numpy as np

from levelsmith.core.kernels import inlined, jitable
from levelsmith.dungeon.rooms.floors.floor import CLEAR, Floor, is_dry_floor
from levelsmith.dungeon.rooms.parts import AIR, LADDER, LAVA, PILLAR, WALL
from levelsmith.voxel.box import FACINGS

_BOTTOM = 1
# A flag that only this file uses, for a column that is known to belong to a pit.
_SEEN = 1 << 8
_NEEDS_A_PIER = 1000


@jitable
def lean_ladders(floor: Floor) -> None:
    """A pit of lava gets none, since nobody climbs out of that."""
    for z, x in np.ndindex(floor.level.shape):
        if _is_unseen_pit(floor, x, z):
            _lean_ladder(floor, _list_pit(floor, x, z))


@inlined
def _is_unseen_pit(floor: Floor, x: int, z: int) -> bool:
    is_open = floor.parts[floor.y - 1, z, x] == AIR and floor.parts[floor.y - 2, z, x] == AIR
    return bool(is_open and floor.parts[_BOTTOM, z, x] != LAVA and not floor.flags[z, x] & _SEEN)


@jitable
def _list_pit(floor: Floor, first_x: int, first_z: int) -> int:
    """Queue all columns of the pit that one column lies in, and return how many they are."""
    floor.queue[0, 0], floor.queue[0, 1] = first_x, first_z
    floor.flags[first_z, first_x] |= _SEEN
    done, count = 0, 1
    while done < count:
        for dx, dz in FACINGS:
            x, z = floor.queue[done, 0] + dx, floor.queue[done, 1] + dz
            if _is_unseen_pit(floor, x, z):
                floor.flags[z, x] |= _SEEN
                floor.queue[count, 0], floor.queue[count, 1] = x, z
                count += 1
        done += 1
    return count


@jitable
def _lean_ladder(floor: Floor, count: int) -> None:
    """It leans on a bank near the room's axis. Where there is only a bridge, that gets a pier."""
    best, foot_x, foot_z, bank_x, bank_z = 1 << 30, 0, 0, 0, 0
    for entry in range(count):
        for dx, dz in FACINGS:
            x, z = floor.queue[entry, 0] + dx, floor.queue[entry, 1] + dz
            cost = abs(x - floor.level.shape[1] // 2)
            cost += _NEEDS_A_PIER * (floor.parts[_BOTTOM, z, x] < WALL)
            if is_dry_floor(floor, x, z) and cost < best:
                best, foot_x, foot_z, bank_x, bank_z = cost, x - dx, z - dz, x, z
    if foot_x:
        floor.flags[bank_z, bank_x] |= CLEAR
        for y in range(_BOTTOM, floor.level[bank_z, bank_x]):
            if floor.parts[y, foot_z, foot_x] == AIR:
                floor.parts[y, foot_z, foot_x] = LADDER
            if floor.parts[y, bank_z, bank_x] < WALL:
                floor.parts[y, bank_z, bank_x] = PILLAR

"""Ladders out of pits. Bridges may part a chasm into several pits, and each gets one."""

import numpy as np

from levelsmith.core.kernels import inlined, jitable
from levelsmith.dungeon.rooms.floors.floor import CLEAR, Floor, Queue, is_dry_floor
from levelsmith.dungeon.rooms.parts import AIR, LADDER, LAVA, PILLAR, WALL
from levelsmith.voxel.box import FACINGS

_BOTTOM = 1
# A mark that only this file uses, for a column that is known to belong to a pit.
_SEEN = 1 << 8
_NEEDS_A_PIER = 1000


@jitable
def lean_ladders(floor: Floor, queue: Queue) -> None:
    """A pit of lava gets none, since nobody climbs out of that."""
    for z, x in np.ndindex(floor.columns.shape):
        if _is_unseen_pit(floor, x, z):
            _lean_ladder(floor, queue, _list_pit(floor, queue, x, z))


@inlined
def _is_unseen_pit(floor: Floor, x: int, z: int) -> bool:
    is_open = floor.parts[floor.y - 1, z, x] == AIR and floor.parts[floor.y - 2, z, x] == AIR
    is_pit = is_open and floor.parts[_BOTTOM, z, x] != LAVA
    return bool(is_pit and not floor.columns[z, x].marks & _SEEN)


@jitable
def _list_pit(floor: Floor, queue: Queue, first_x: int, first_z: int) -> int:
    """Queue all columns of the pit that one column lies in, and return how many they are."""
    queue[0].x, queue[0].z = first_x, first_z
    floor.columns[first_z, first_x].marks |= _SEEN
    done, count = 0, 1
    while done < count:
        for dx, dz in FACINGS:
            x, z = queue[done].x + dx, queue[done].z + dz
            if _is_unseen_pit(floor, x, z):
                floor.columns[z, x].marks |= _SEEN
                queue[count].x, queue[count].z = x, z
                count += 1
        done += 1
    return count


@jitable
def _lean_ladder(floor: Floor, queue: Queue, count: int) -> None:
    """It leans on a bank near the room's axis. Where there is only a bridge, that gets a pier."""
    best, foot_x, foot_z, bank_x, bank_z = 1 << 30, 0, 0, 0, 0
    for entry in range(count):
        for dx, dz in FACINGS:
            x, z = queue[entry].x + dx, queue[entry].z + dz
            cost = abs(x - floor.columns.shape[1] // 2)
            cost += _NEEDS_A_PIER * (floor.parts[_BOTTOM, z, x] < WALL)
            if is_dry_floor(floor.columns[z, x]) and cost < best:
                best, foot_x, foot_z, bank_x, bank_z = cost, x - dx, z - dz, x, z
    if foot_x:
        bank = floor.columns[bank_z, bank_x]
        bank.marks |= CLEAR
        for y in range(_BOTTOM, bank.level):
            if floor.parts[y, foot_z, foot_x] == AIR:
                floor.parts[y, foot_z, foot_x] = LADDER
            if floor.parts[y, bank_z, bank_x] < WALL:
                floor.parts[y, bank_z, bank_x] = PILLAR

"""A floor: maps of where one can stand in a room, or on its gallery."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import inlined, jitable
from levelsmith.core.records import Records, blank_records
from levelsmith.dungeon.rooms.parts import LADDER, WALL, WATER, Parts
from levelsmith.voxel.box import FACINGS

# The marks of a column:
#   WALKED  one can walk there from the doorways and back, and no solid prop stands there
#   WET     one stands there in water
#   CLEAR   no solid prop may stand there
#   WAY     it lies in the way from a doorway, where no prop at all may stand
#   MASS    it lies in a wall, as against a pillar or a pilaster
WALKED, WET, CLEAR, WAY, MASS = 1, 2, 4, 8, 16

NOWHERE = -1
# A floor has this much air over it, which lets one step up from any part of it.
HEADROOM = 3


class Column:
    level: int
    """The layer in which one stands in it, or `NOWHERE`."""
    marks: int
    distance: int
    """How many steps it lies from the nearest doorway."""
    top: int
    """The layer in which one would stand on its solid prop, or 0 if it has none."""
    glow: int
    """Its light, which is never more than it will be in the finished room."""


class Floor(NamedTuple):
    parts: Parts
    y: int
    """The layer in which one stands. Some columns are a step higher or lower."""
    columns: Records[Column]
    """Indexed [z, x], as the plan is."""

    @property
    def level(self) -> NDArray[np.int64]:
        return self.columns["level"]

    @property
    def marks(self) -> NDArray[np.int64]:
        return self.columns["marks"]


class _Queued:
    x: int
    z: int


# Room to list every column of a floor.
Queue = Records[_Queued]


def blank_floor(parts: Parts, y: int) -> Floor:
    return Floor(parts, y, blank_records(Column, parts.shape[1:]))


def empty_queue(floor: Floor) -> Queue:
    return blank_records(_Queued, floor.columns.size)


@inlined
def is_inside(floor: Floor, x: int, z: int) -> bool:
    """Whether a column lies within the shell."""
    depth, width = floor.columns.shape
    return bool(0 < x < width - 1 and 0 < z < depth - 1)


@inlined
def is_dry_floor(column: Column) -> bool:
    return column.marks & (WALKED | WET) == WALKED


@jitable
def find_levels(floor: Floor) -> None:
    """Find where one can stand in each column, whether or not one can get there."""
    parts = floor.parts
    for z, x in np.ndindex(floor.columns.shape):
        column = floor.columns[z, x]
        column.level = NOWHERE
        column.marks &= ~(WALKED | WET)
        for y in range(floor.y - 1, min(floor.y + 2, len(parts) - HEADROOM)):
            at_the_feet = parts[y, z, x]
            is_wet = at_the_feet == WATER
            fits = (is_wet or at_the_feet <= LADDER) and parts[y - 1, z, x] >= WALL
            if fits and parts[y + 1, z, x] <= LADDER and parts[y + 2, z, x] <= LADDER:
                column.level = y
                column.marks |= WET * is_wet
                break


@jitable
def enqueue(floor: Floor, queue: Queue, count: int, x: int, z: int) -> int:
    """Mark a column as walked, and add it to a queue that is `count` long. Returns the length."""
    column, entry = floor.columns[z, x], queue[count]
    if column.level == NOWHERE or column.marks & WALKED:
        return count
    column.marks |= WALKED
    entry.x, entry.z = x, z
    return count + 1


@jitable
def spread(floor: Floor, queue: Queue, count: int, barred: int) -> int:
    """Walk on from the queued columns by single steps, but not into any with the marks `barred`.

    Returns how many columns the queue then lists.
    """
    done = 0
    while done < count:
        entry = queue[done]
        here = floor.columns[entry.z, entry.x]
        done += 1
        for dx, dz in FACINGS:
            x, z = entry.x + dx, entry.z + dz
            there = floor.columns[z, x]
            if not there.marks & (WALKED | barred) and abs(there.level - here.level) <= 1:
                there.distance = here.distance + 1
                count = enqueue(floor, queue, count, x, z)
    return count

"""A floor: maps of where one can stand in a room, or on its gallery."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import inlined, jitable
from levelsmith.dungeon.rooms.parts import LADDER, WALL, WATER, Parts
from levelsmith.voxel.box import FACINGS

Map = NDArray[np.int16]

# The flags of a column:
#   WALKED  one can walk there from the doorways and back, and no solid prop stands there
#   WET     one stands there in water
#   CLEAR   no solid prop may stand there
#   WAY     it lies in the way from a doorway, where no prop at all may stand
#   MASS    it lies in a wall, as against a pillar or a pilaster
WALKED, WET, CLEAR, WAY, MASS = 1, 2, 4, 8, 16

NOWHERE = -1
# A floor has this much air over it, which lets one step up from any part of it.
HEADROOM = 3


class Floor(NamedTuple):
    """The maps are indexed [z, x], as the plan is."""

    parts: Parts
    y: int
    """The layer in which one stands. Some columns are a step higher or lower."""
    level: Map
    """The layer in which one stands in each column, or `NOWHERE`."""
    flags: Map
    distance: Map
    """How many steps each column lies from the nearest doorway."""
    top: Map
    """The layer in which one would stand on a column's solid prop, or 0 if it has none."""
    glow: Map
    """The light in each column, which is never more than it will be in the finished room."""
    queue: Map
    """Room for a list of (x, z), as long as there are columns."""


def blank_floor(parts: Parts, y: int) -> Floor:
    _, depth, width = parts.shape
    maps = np.zeros((7, depth, width), np.int16)
    return Floor(parts, y, maps[0], maps[1], maps[2], maps[3], maps[4], maps[5:].reshape(-1, 2))


@inlined
def is_inside(floor: Floor, x: int, z: int) -> bool:
    """Whether a column lies within the shell."""
    depth, width = floor.level.shape
    return bool(0 < x < width - 1 and 0 < z < depth - 1)


@inlined
def is_dry_floor(floor: Floor, x: int, z: int) -> bool:
    return bool(floor.flags[z, x] & (WALKED | WET) == WALKED)


@jitable
def find_levels(floor: Floor) -> None:
    """Find where one can stand in each column, whether or not one can get there."""
    parts = floor.parts
    for z, x in np.ndindex(floor.level.shape):
        floor.level[z, x] = NOWHERE
        floor.flags[z, x] &= ~(WALKED | WET)
        for y in range(floor.y - 1, min(floor.y + 2, len(parts) - HEADROOM)):
            is_wet = parts[y, z, x] == WATER
            fits = (is_wet or parts[y, z, x] <= LADDER) and parts[y - 1, z, x] >= WALL
            if fits and parts[y + 1, z, x] <= LADDER and parts[y + 2, z, x] <= LADDER:
                floor.level[z, x] = y
                floor.flags[z, x] |= WET * is_wet
                break


@jitable
def enqueue(floor: Floor, count: int, x: int, z: int) -> int:
    """Mark a column as walked, and add it to a queue that is `count` long. Returns the length."""
    if floor.level[z, x] == NOWHERE or floor.flags[z, x] & WALKED:
        return count
    floor.flags[z, x] |= WALKED
    floor.queue[count, 0], floor.queue[count, 1] = x, z
    return count + 1


@jitable
def spread(floor: Floor, count: int, barred: int) -> int:
    """Walk on from the queued columns by single steps, but not into any with the flags `barred`.

    Returns how many columns the queue then lists.
    """
    done = 0
    while done < count:
        x, z = floor.queue[done, 0], floor.queue[done, 1]
        done += 1
        for dx, dz in FACINGS:
            is_new = not floor.flags[z + dz, x + dx] & (WALKED | barred)
            if is_new and abs(floor.level[z + dz, x + dx] - floor.level[z, x]) <= 1:
                floor.distance[z + dz, x + dx] = floor.distance[z, x] + 1
                count = enqueue(floor, count, x + dx, z + dz)
    return count

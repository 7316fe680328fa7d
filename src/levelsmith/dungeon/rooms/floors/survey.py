"""From a plan and its doorways to the floors that can be furnished."""

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import jitable, lean_kernel
from levelsmith.dungeon.rooms.architecture.outlines import Mask
from levelsmith.dungeon.rooms.architecture.plan import Plan
from levelsmith.dungeon.rooms.floors.floor import (
    CLEAR,
    MASS,
    NOWHERE,
    WALKED,
    WAY,
    Floor,
    blank_floor,
    enqueue,
    find_levels,
    spread,
)
from levelsmith.dungeon.rooms.floors.ladders import lean_ladders
from levelsmith.dungeon.rooms.floors.ways import lay_ways
from levelsmith.dungeon.rooms.parts import WALL
from levelsmith.voxel.box import FACINGS


def floors_of(plan: Plan, doorways: NDArray[np.int64]) -> list[Floor]:
    """The ground floor with its ways, and then the gallery if there is one. They share parts."""
    ground = blank_floor(plan.parts.copy(), plan.y)
    _survey_ground(ground, plan.outline.is_open, plan.landings, doorways)
    if plan.gallery is None:
        return [ground]
    x, y, z = plan.gallery
    gallery = blank_floor(ground.parts, y)
    _survey_gallery(gallery, plan.outline.is_open, plan.landings, x, z)
    return [ground, gallery]


@lean_kernel
def _survey_ground(
    floor: Floor, is_open: Mask, landings: Mask, doorways: NDArray[np.int64]
) -> None:
    lay_ways(floor, doorways)
    if len(doorways):
        find_levels(floor)
        count = 0
        for x, z, turn in doorways:
            dx, dz = FACINGS[turn]
            floor.distance[z + dz, x + dx] = 0
            count = enqueue(floor, count, x + dx, z + dz)
        spread(floor, count, 0)
    lean_ladders(floor)
    _mark_walls(floor, is_open)
    for z, x in np.ndindex(landings.shape):
        if landings[z, x]:
            floor.flags[z, x] |= CLEAR
            if floor.level[z, x] != NOWHERE and not floor.flags[z, x] & WALKED:
                # One could fall into this nook and never leave it.
                for y in range(floor.level[z, x], len(floor.parts)):
                    floor.parts[y, z, x] = WALL


@lean_kernel
def _survey_gallery(floor: Floor, is_open: Mask, landings: Mask, x: int, z: int) -> None:
    find_levels(floor)
    for row, column in np.ndindex(landings.shape):
        # The top of a stair is no part of the gallery, but the deck beside it stays free.
        if floor.level[row, column] != floor.y:
            floor.level[row, column] = NOWHERE
        elif landings[row, column] and row == z:
            floor.flags[row, column] |= CLEAR | WAY
    spread(floor, enqueue(floor, 0, x, z), 0)
    _mark_walls(floor, is_open)


@jitable
def _mark_walls(floor: Floor, is_open: Mask) -> None:
    for z, x in np.ndindex(is_open.shape):
        if not is_open[z, x] and floor.parts[floor.y, z, x] >= WALL:
            floor.flags[z, x] |= MASS

"""From a plan and its doorways to the floors that can be furnished."""

import numpy as np

from levelsmith.core.kernels import jitable, lean_kernel
from levelsmith.core.records import Records
from levelsmith.dungeon.rooms.architecture.outlines import Mask
from levelsmith.dungeon.rooms.architecture.plan import Plan
from levelsmith.dungeon.rooms.floors.floor import (
    CLEAR,
    MASS,
    NOWHERE,
    WALKED,
    WAY,
    Floor,
    Queue,
    blank_floor,
    empty_queue,
    enqueue,
    find_levels,
    spread,
)
from levelsmith.dungeon.rooms.floors.ladders import lean_ladders
from levelsmith.dungeon.rooms.floors.ways import lay_ways
from levelsmith.dungeon.rooms.frame import PlannedDoorway
from levelsmith.dungeon.rooms.parts import WALL
from levelsmith.voxel.box import FACINGS


def floors_of(plan: Plan, doorways: Records[PlannedDoorway]) -> list[Floor]:
    """The ground floor with its ways, and then the gallery if there is one. They share parts."""
    ground = blank_floor(plan.parts.copy(), plan.y)
    queue = empty_queue(ground)
    _survey_ground(ground, queue, plan.outline.is_open, plan.landings, doorways)
    if plan.gallery is None:
        return [ground]
    x, y, z = plan.gallery
    gallery = blank_floor(ground.parts, y)
    _survey_gallery(gallery, queue, plan.outline.is_open, plan.landings, x, z)
    return [ground, gallery]


@lean_kernel
def _survey_ground(
    floor: Floor, queue: Queue, is_open: Mask, landings: Mask, doorways: Records[PlannedDoorway]
) -> None:
    lay_ways(floor, queue, doorways)
    if len(doorways):
        find_levels(floor)
        count = 0
        for doorway in doorways:
            dx, dz = FACINGS[doorway.turn]
            x, z = doorway.x + dx, doorway.z + dz
            floor.columns[z, x].distance = 0
            count = enqueue(floor, queue, count, x, z)
        spread(floor, queue, count, 0)
    lean_ladders(floor, queue)
    for z, x in np.ndindex(landings.shape):
        _mark_if_wall(floor, is_open, x, z)
        if landings[z, x]:
            column = floor.columns[z, x]
            column.marks |= CLEAR
            if column.level != NOWHERE and not column.marks & WALKED:
                # One could fall into this nook and never leave it.
                for y in range(column.level, len(floor.parts)):
                    floor.parts[y, z, x] = WALL


@lean_kernel
def _survey_gallery(
    floor: Floor, queue: Queue, is_open: Mask, landings: Mask, stair_x: int, stair_z: int
) -> None:
    find_levels(floor)
    for z, x in np.ndindex(landings.shape):
        _mark_if_wall(floor, is_open, x, z)
        column = floor.columns[z, x]
        # The top of a stair is no part of the gallery, but the deck beside it stays free.
        if column.level != floor.y:
            column.level = NOWHERE
        elif landings[z, x] and z == stair_z:
            column.marks |= CLEAR | WAY
    spread(floor, queue, enqueue(floor, queue, 0, stair_x, stair_z), 0)


@jitable
def _mark_if_wall(floor: Floor, is_open: Mask, x: int, z: int) -> None:
    if not is_open[z, x] and floor.parts[floor.y, z, x] >= WALL:
        floor.columns[z, x].marks |= MASS

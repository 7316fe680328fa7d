"""The plan of one floor: which columns are open, and how high the ground lies in each."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.export.voxels.sheet.ground import Mask, layer, walled_columns
from levelsmith.export.voxels.sheet.interior.level import Interior, box_of
from levelsmith.export.voxels.sheet.interior.ways import Way
from levelsmith.voxel.box import FACINGS, Cells
from levelsmith.voxel.region import Region
from levelsmith.voxel.scanning.relief import column_tops
from levelsmith.voxel.storeys import Storey

# Of a room, a plan shows what lies from so far under its slab to so far over it.
DEEPEST, HIGHEST = 7, 4
# A flight belongs to an end of its way if it begins within so many cells of it.
_BESIDE = 3.5


class Plan(NamedTuple):
    """Arrays are indexed [z, x] over the region."""

    storey: Storey
    is_open: Mask
    feet: NDArray[np.int64]
    """The world y just over the ground, or over the water or lava that covers it."""
    in_rooms: Mask
    on_stairs: Mask
    """The flights that begin or end on this floor."""
    mouths: Mask
    """Where a way opens onto an open column, so that no wall is drawn there."""


def plan_of(level: Interior, storey: Storey) -> Plan:
    region, slab = level.region, storey.slab
    in_rooms = np.zeros(region.box.shape[1:], bool)
    for room in level.rooms[storey]:
        in_rooms[box_of(room).slices(region.origin)[1:]] = True
    is_ground = region.palette.table(lambda each: each.firm or each.kind in ("water", "lava"))
    is_paved = (layer(region, slab) != 0) & (level.roofs > slab + 2)
    is_open = ~walled_columns(region, slab) & (in_rooms | is_paved)
    below = region.part(region.box.layers(slab - DEEPEST, slab + 2))
    feet = column_tops(below.voxels, is_ground) + below.origin[1]
    # The upper steps to a gallery stand as high as a wall, but one walks on them.
    cells, number = level.steps.cells, level.stack.storeys.index(storey)
    is_raised = (cells[:, 1] > slab + 2) & (cells[:, 1] <= slab + 1 + HIGHEST)
    raised = cells[level.in_a_room & (level.floor_numbers == number) & is_raised]
    raised = raised[~is_open[columns_of(region, raised)]]
    is_open[columns_of(region, raised)], feet[columns_of(region, raised)] = True, raised[:, 1]
    on_stairs = np.zeros_like(is_open)
    for way in level.ways_on(storey):
        for flight in (each for each in way.flights if meets_floor(each, way, number)):
            columns = columns_of(region, flight)
            is_open[columns], on_stairs[columns], feet[columns] = True, True, flight[:, 1]
    for gate in level.stack.those_on(storey, level.quest.gates, lambda gate: gate.lo):
        if gate.lo[1] == slab + 1 and not gate.is_secret:
            columns_of_gate = gate.box.slices(region.origin)[1:]
            is_open[columns_of_gate], feet[columns_of_gate] = True, slab + 1
    mouths = np.zeros_like(is_open)
    for way in level.ways_on(storey):
        mouths[columns_of(region, _mouths(region, way, number, is_open, feet))] = True
    return Plan(storey, is_open, feet, in_rooms, on_stairs, mouths & ~is_open)


def _mouths(region: Region, way: Way, floor: int, is_open: Mask, feet: NDArray[np.int64]) -> Cells:
    """The cells of a way that one steps onto from the plan, or that lie in a shaft at its end."""
    (rows, columns), (depth, width) = columns_of(region, way.cells), is_open.shape
    is_mouth = np.zeros(len(way.cells), bool)
    for dx, dz in FACINGS:
        beside = (rows + dz).clip(0, depth - 1), (columns + dx).clip(0, width - 1)
        is_mouth |= is_open[beside] & (abs(feet[beside] - way.cells[:, 1]) <= 1)
    for end in (end for end in way.ends if end.floor == floor and way.shafts):
        is_mouth |= abs(way.cells - end.middle)[:, ::2].max(axis=1) <= 1
    return way.cells[is_mouth]


def meets_floor(cells: Cells, way: Way, floor: int) -> bool:
    """Whether these cells of a way begin at one of its ends on a floor."""
    middles = [end.middle for end in way.ends if end.floor == floor]
    return any(abs(cells - middle).sum(axis=1).min() <= _BESIDE for middle in middles)


def columns_of(region: Region, cells: Cells) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The [z, x] of each cell."""
    return cells[:, 2] - region.origin[2], cells[:, 0] - region.origin[0]


def ground_values(region: Region, plan: Plan) -> NDArray[np.uint8]:
    """The voxel under the feet in each column."""
    layers = (plan.feet - 1 - region.origin[1]).clip(0, len(region.voxels) - 1)
    return np.asarray(np.take_along_axis(region.voxels, layers[None], axis=0)[0])


def grown(mask: Mask, reach: int = 1) -> Mask:
    """With all that lies within `reach` of it, diagonals included."""
    result = mask.copy()
    for lines in (result, result.T):
        for _ in range(reach):
            lines[1:] |= lines[:-1].copy(order="K")
            lines[:-1] |= lines[1:].copy(order="K")
    return result

"""Flattening a level: each cell where one stands becomes a tile of a plane, and each move a step.

A storey is one plane, unless one way in it runs over another, as a gallery or an underpass does.
"""

import dataclasses
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.export.voxels.tiled.crossings import Numbers, ranks
from levelsmith.quest import Survey
from levelsmith.quest.grounds import grounds_of
from levelsmith.quest.proof import verdict_on
from levelsmith.voxel.box import Cell
from levelsmith.voxel.materials import Palette
from levelsmith.voxel.region import Region
from levelsmith.voxel.storeys import Storey, storeys_in
from levelsmith.voxel.walking.moves import Moves, cells_at

NOWHERE = -(2**30)

_MOST_OFF_LEVEL = 1
_STEPS = ((0, 1), (0, -1), (1, 0), (-1, 0))


@dataclass(frozen=True, eq=False)
class Plane:
    name: str
    title: str
    floor: int | None
    heights: Numbers
    """By [z, x] from the region's corner: the layer in which one stands, or `NOWHERE`."""
    exits: dict[tuple[int, int], NDArray[np.bool_]]
    """For each step south and east, the tiles from which it leads to another of this plane."""

    @property
    def is_open(self) -> NDArray[np.bool_]:
        return np.asarray(self.heights != NOWHERE)


class Flat(NamedTuple):
    planes: list[Plane]
    """From the top of the level down."""
    links: Numbers
    """A row for each move from one plane to another: plane, z and x, and then those of its end."""
    moves: Moves
    plane_of_cell: NDArray[np.int32]

    def plane_at(self, cell: Cell, reach: int = 0) -> int | None:
        """The plane of a cell to stand in, or of the first such within `reach` layers below it."""
        x, y, z = cell
        for down in range(reach + 1):
            if (number := self.moves.number((x, y - down, z))) is not None:
                return int(self.plane_of_cell[number])
        return None


def flattened(survey: Survey) -> Flat:
    region, moves = survey.region, _off_the_furniture(survey).moves
    height, depth, width = region.box.shape
    x, y, z = np.ascontiguousarray((cells_at(moves.box, moves.indices) - region.origin).T)
    # There are several moves for each cell, so what is worked out for all of them is kept narrow.
    # A coordinate may wrap round, but the difference between two neighbours' is still right.
    starts, ends = np.arange(len(x), dtype=np.int32).repeat(np.diff(moves.firsts)), moves.ends
    south, east = (each[ends] - each[starts] for each in (z.astype(np.int8), x.astype(np.int8)))
    is_upright = (south == 0) & (east == 0)
    climbs = _climbs(y, starts[is_upright], ends[is_upright])
    column = z * width + x
    storeys, storey_of = _storeys_of(region, x, _surfaces(region, x, y, z, climbs), z)
    slabs = np.array([each.slab - region.origin[1] for each in storeys])
    stack = storey_of * (depth * width) + column
    upwards = np.argsort(stack * height + y)
    tile_of = _runs(upwards, climbs[:, storey_of[climbs[0]] == storey_of[climbs[1]]])

    # A tile stands at the height of its cell that is nearest to the storey's floor.
    off_floor = abs(y - slabs[storey_of] - 1)
    nearness = off_floor * height + y
    leaders = _least_of_each(tile_of, nearness, upwards)
    is_outside = np.array([each.floor == NOWHERE for each in storeys])[storey_of]
    is_nearest = np.zeros(len(y), np.bool_)
    is_nearest[_least_of_each(stack, nearness, upwards)] = True
    is_level = (is_nearest & ((off_floor <= _MOST_OFF_LEVEL) | is_outside))[leaders]
    is_off_level = ~is_level[tile_of]
    off_level = np.flatnonzero(is_off_level[starts] & is_off_level[ends])
    pairs = np.column_stack([starts[off_level], ends[off_level]])
    neighbours = tile_of[pairs[storey_of[pairs[:, 0]] == storey_of[pairs[:, 1]]]]
    rank_of = ranks(stack[leaders], is_level, neighbours)[tile_of]
    # Planes are numbered from the top storey down, and within a storey by rank.
    is_used = np.zeros((len(storeys), rank_of.max() + 1), np.bool_)
    is_used[-1 - storey_of, rank_of] = True
    plane_of = (is_used.cumsum(dtype=np.int32) - 1).reshape(is_used.shape)[-1 - storey_of, rank_of]

    heights = np.full((is_used.sum(), depth, width), NOWHERE, np.int32)
    place = plane_of.astype(np.int64) * (depth * width) + column
    heights.ravel()[place[leaders]] = y[leaders]
    stays = plane_of[starts] == plane_of[ends]
    exits = {step: np.zeros(heights.shape, np.bool_) for step in _STEPS}
    for (dz, dx), tiles in exits.items():
        tiles.ravel()[place[starts[stays & (south == dz) & (east == dx)]]] = True
    planes = [
        _plane(storeys[-1 - down], rank, heights[n], {step: exits[step][n] for step in _STEPS})
        for n, (down, rank) in enumerate(np.argwhere(is_used).tolist())
    ]
    links = [each[cells[~stays]] for cells in (starts, ends) for each in (plane_of, z, x)]
    return Flat(planes, np.column_stack(links), moves, plane_of)


def _off_the_furniture(survey: Survey) -> Survey:
    """Seen from above, a barrel is no thing to walk over, unless the level needs it to be."""
    region = survey.region
    materials = [
        dataclasses.replace(each, tall=True) if each.host and each.kind == "solid" else each
        for each in region.palette.materials
    ]
    palette = Palette(materials, region.palette.items)
    barred = Survey(dataclasses.replace(region, palette=palette), survey.quest)
    return barred if verdict_on(barred).ok else survey


def _storeys_of(region: Region, x: Numbers, y: Numbers, z: Numbers) -> tuple[list[Storey], Numbers]:
    """What is outside is one more storey, if it lies over any of the inside."""
    ground = int(y[0]) + region.origin[1] - 1
    storeys = storeys_in(region.about) or [Storey("level", "Level", 0, ground, ground)]
    bottoms = np.array([each.bottom - region.origin[1] for each in storeys])
    storey_of = np.maximum(bottoms.searchsorted(y, side="right") - 1, 0)
    if grounds := grounds_of(region):
        ground = grounds.lo[1]
        is_outside = y + region.origin[1] > ground
    else:
        is_outside = y > _roofs(region)[z, x]
    has_inside = np.zeros(region.box.shape[1:], np.bool_)
    has_inside[z[~is_outside], x[~is_outside]] = True
    if grounds or has_inside[z[is_outside], x[is_outside]].any():
        storey_of[is_outside] = len(storeys)
        storeys.append(Storey("outside", "Outside", NOWHERE, ground, ground))
    return storeys, storey_of


def _roofs(region: Region) -> Numbers:
    """By [z, x], the highest layer that is firm, or -1."""
    roofs, is_firm = np.full(region.box.shape[1:], -1), region.palette.firm.astype(bool)
    unroofed = np.arange(roofs.size)
    for layer in reversed(range(len(region.voxels))):
        found = is_firm.take(region.voxels[layer].take(unroofed))
        if found.any():
            roofs.ravel()[unroofed[found]] = layer
            unroofed = unroofed[~found]
    return roofs


def _climbs(y: Numbers, starts: NDArray[np.int32], ends: NDArray[np.int32]) -> NDArray[np.int32]:
    """Of upright moves, those of one layer that can be undone: the lower cells, and the upper."""
    rise = y[ends] - y[starts]
    goes_both_ways = (rise == 1) & np.isin(ends, starts[rise == -1])
    return np.array([starts[goes_both_ways], ends[goes_both_ways]])


def _surfaces(
    region: Region, x: Numbers, y: Numbers, z: Numbers, climbs: NDArray[np.int32]
) -> Numbers:
    """The layer that decides each cell's storey. For a pool of any depth it is the surface."""
    tops, (lower, upper) = y.copy(), climbs
    while (tops[lower] < tops[upper]).any():
        tops[lower] = tops[upper]
    is_water = region.palette.table(lambda each: each.kind == "water")[region.voxels[y, z, x]]
    return np.where(is_water, tops, y)


def _runs(upwards: Numbers, climbs: NDArray[np.int32]) -> Numbers:
    """A number for each cell. Those of one ladder, or one column of water, share it."""
    is_first = np.ones(len(upwards), np.bool_)
    is_first[climbs[1]] = False
    run_of = np.empty_like(upwards)
    run_of[upwards] = is_first[upwards].cumsum() - 1
    return run_of


def _least_of_each(groups: Numbers, values: Numbers, order: Numbers) -> Numbers:
    """The cell of least value in each group. `order` lists the cells group by group."""
    firsts = np.flatnonzero(np.diff(groups[order], prepend=-1))
    return np.minimum.reduceat(values[order] * len(order) + order, firsts) % len(order)


def _plane(
    storey: Storey, rank: int, heights: Numbers, exits: dict[tuple[int, int], NDArray[np.bool_]]
) -> Plane:
    name, title = storey.name, storey.title
    if rank:
        name, title = f"{name}_crossing_{rank}", f"{title}, crossing {rank}"
    return Plane(name, title, None if storey.floor == NOWHERE else storey.floor, heights, exits)

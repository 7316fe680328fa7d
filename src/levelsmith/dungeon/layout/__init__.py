"""The layout: where each room of a flow lies, and the way that each link takes."""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from levelsmith.core.errors import InputError
from levelsmith.core.randomness import decision_key
from levelsmith.dungeon.flows.definition import Flow
from levelsmith.dungeon.layout import grid as tables
from levelsmith.dungeon.layout.grid import Grid, Numbers, Task, empty_grid
from levelsmith.dungeon.layout.orders import branch_by_branch, cycle_by_cycle
from levelsmith.dungeon.layout.placing import place_rooms
from levelsmith.dungeon.layout.routing import empty_trails
from levelsmith.dungeon.layout.tasks import task_for
from levelsmith.dungeon.layout.tiles import HEADROOM, TIER, TILE
from levelsmith.dungeon.layout.well import Well, claim_well
from levelsmith.dungeon.rooms.room import Design
from levelsmith.voxel.box import Box, Cell
from levelsmith.voxel.world import LARGEST_REGION

# The ground's surface is at y 0, this far over the ceiling of the highest tier.
_COVER = 4
_COMPACT_TRIES = 2
_TRIES_WITH_GIVEN_DOORWAYS = 7
_MARGIN = 14
# About four times the tiles of the largest region, since a layout fills only its grid's middle.
_MOST_TILES = 10_000_000
# Passages that must dodge each other fill about a fifth of a region's tiles at the most.
_MOST_TILES_OF_PASSAGE = LARGEST_REGION // (TILE * TILE * TIER) // 5


@dataclass(frozen=True)
class Layout:
    spaces: Sequence[Box]
    """For each room, all that it may hollow out."""
    ways: Sequence[Sequence[Cell]]
    """For each link, where one stands in the middle of each tile of its way.

    The first and the last lie in its rooms. Two in a row that differ in height are joined by a
    shaft if one is over the other, and else by a flight of stairs.
    """
    slabs: Sequence[int]
    """For each floor from the top down, the layer that one walks on."""
    bounds: Box
    """Round all rooms and links, and the well as far up as they reach."""
    well: Well | None
    designs: Sequence[Design]
    """Those that were asked for, but with a way round for any whose doorways could not be met."""
    turns: Sequence[int]
    """For each room with given doorways, the turn that puts them where the ways begin."""


class _Try(NamedTuple):
    spacing: int
    """The least count of tiles between two rooms."""
    tiers_per_floor: int
    order: Callable[[Flow], Numbers]


def lay_out(flow: Flow, designs: Sequence[Design], key: int, has_well: bool = False) -> Layout:
    """Try for a compact layout, and give the passages ever more room until all of them fit."""
    asked = task_for(flow, designs, key, has_well)
    floors = asked.rooms[:, tables.TIER]
    for number, (spacing, tiers_per_floor, order) in enumerate(_ever_roomier()):
        if number == _TRIES_WITH_GIVEN_DOORWAYS and any(each.doorway_tiles for each in designs):
            designs = [each.with_way_round() for each in designs]
            asked = task_for(flow, designs, key, has_well)
        floor_tiers, tiers = _tiers_for(asked, tiers_per_floor)
        side = _side_for(asked, spacing)
        if tiers * side * side > _MOST_TILES:
            break
        try_key = decision_key(key, "layout", number)
        task = asked._replace(rooms=asked.rooms.copy(), key=try_key, spacing=spacing)
        task, is_turned = _in_order(task, asked.order if order is cycle_by_cycle else order(flow))
        task.rooms[:, tables.TIER] = floor_tiers[floors]
        grid = empty_grid(side, tiers, task)
        start = task.rooms[task.order[0]]
        feet = _lowest_slab(grid) + int(start[tables.TIER]) * TIER + 1
        well = claim_well(grid, start, feet, try_key) if has_well else None
        if place_rooms(grid, empty_trails(grid), task):
            return _in_cells(grid, task, designs, is_turned, floor_tiers.tolist(), well)
        if _mean_length(grid) * len(flow.links) > _MOST_TILES_OF_PASSAGE:
            break
    raise InputError(
        f"the {len(flow.links):,} links of this flow cross each other so often that their "
        "corridors would not fit into one level; use fewer links, or link nearer rooms"
    )


def _ever_roomier() -> Iterator[_Try]:
    yield from itertools.repeat(_Try(0, 2, cycle_by_cycle), _COMPACT_TRIES)
    yield _Try(0, 2, branch_by_branch)
    spacing = 1
    while True:
        for order in (cycle_by_cycle, branch_by_branch):
            yield _Try(spacing, 2 + spacing // 2, order)
        spacing += 1 + spacing // 3


def _in_order(task: Task, order: Numbers) -> tuple[Task, list[bool]]:
    """The task with its links turned to start at the earlier room, and which of them were.

    That room may have been walled in, which a search from it finds out at once.
    """
    ranks, links = np.argsort(order), task.links.copy()
    is_turned = ranks[links[:, tables.FROM]] > ranks[links[:, tables.TO]]
    is_turned &= links[:, tables.LEAD] == 0
    links[is_turned, tables.FROM] = task.links[is_turned, tables.TO]
    links[is_turned, tables.TO] = task.links[is_turned, tables.FROM]
    return task._replace(order=order, links=links), is_turned.tolist()


def _mean_length(grid: Grid) -> float:
    """Of the ways that a try found before it failed. Later ones would only be longer."""
    links = grid.steps[: grid.counts[tables.STEPS], 0]
    return len(links) / max(len(np.unique(links)), 1)


def _tiers_for(task: Task, tiers_per_floor: int) -> tuple[Numbers, int]:
    """The tier of each floor, and how many tiers the grid needs for its highest and lowest room."""
    floors, below, above = task.rooms[:, [tables.TIER, tables.TIERS_BELOW, tables.TIERS_ABOVE]].T
    floor_tiers = np.arange(floors.max() + 1, 0, -1) * tiers_per_floor - 1
    floor_tiers += max((below - floor_tiers[floors]).max(), 0)
    return floor_tiers, int(max(floor_tiers[0] + 1, (floor_tiers[floors] + above).max())) + 1


def _side_for(task: Task, spacing: int) -> int:
    """Of a square grid that holds the busiest floor with room to spare."""
    widths, depths = task.rooms[:, [tables.WIDTH, tables.DEPTH]].T + spacing + 1
    busiest = np.bincount(task.rooms[:, tables.TIER], widths * depths).max()
    return 2 * math.isqrt(int(busiest)) + 2 * (_MARGIN + spacing)


def _lowest_slab(grid: Grid) -> int:
    return 1 - _COVER - grid.tiers * TIER


def _in_cells(
    grid: Grid,
    task: Task,
    designs: Sequence[Design],
    is_turned: list[bool],
    floor_tiers: list[int],
    well: Well | None,
) -> Layout:
    lowest_slab = _lowest_slab(grid)

    def middles(tiles: Numbers) -> Numbers:
        tier, row, column = np.unravel_index(tiles, (grid.tiers, grid.side, grid.side))
        x, z = (column - grid.side // 2) * TILE + 1, (row - grid.side // 2) * TILE + 1
        return np.column_stack([x, lowest_slab + tier * TIER + 1, z])

    spaces = []
    for column, row, tier, width, depth, below, above, *_ in task.rooms.tolist():
        x, z = (column - grid.side // 2) * TILE, (row - grid.side // 2) * TILE
        slab = lowest_slab + tier * TIER
        bottom, top = slab - max(below * TIER - 1, 0), slab + above * TIER + HEADROOM + 1
        spaces.append(Box((x, bottom, z), (x + width * TILE - 1, top, z + depth * TILE - 1)))
    ways: list[list[Cell]] = [[] for _ in task.links]
    links, tiles = grid.steps[: grid.counts[tables.STEPS]].T.astype(np.int64)
    for link, (x, y, z) in zip(links.tolist(), middles(tiles).tolist(), strict=True):
        ways[link].append((x, y, z))
    for way in itertools.compress(ways, is_turned):
        way.reverse()
    taken = middles(grid.claimed[: grid.counts[tables.CLAIMED]].astype(np.int64))
    (x0, y0, z0), (x1, y1, z1) = taken.min(axis=0).tolist(), taken.max(axis=0).tolist()
    top = max(y1 + HEADROOM, *(space.hi[1] for space in spaces))
    bounds = Box((x0 - 2, y0 - 2, z0 - 2), (x1 + 3, top + 1, z1 + 3))
    if well:
        bounds = bounds.joined(well.box.grown(1, 0, 1).layer(y0))
    slabs = [lowest_slab + tier * TIER for tier in floor_tiers]
    return Layout(spaces, ways, slabs, bounds, well, designs, task.rooms[:, tables.TURN].tolist())

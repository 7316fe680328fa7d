"""The braided maze of one floor: a backtracker, doors, loops, and a pass that repairs the rest."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import jitable, lean_kernel
from levelsmith.core.randomness import below, happens, mix, odds
from levelsmith.voxel.box import FACINGS

Grid = NDArray[np.uint8]

# What a cell is. The first four have a corridor's floor; a mouth is where a stair opens.
CORRIDOR, MOUTH, PIT, RUBBLE, ROOM, ONE_DOOR_ROOM, BLOCKED = range(7)
# What lies between a cell and its neighbour. Inside a room there is nothing.
WALL, OPEN, DOOR, SECRET, INSIDE = range(5)
# Links are indexed [direction, row, column].
EASTWARD, SOUTHWARD = range(2)

_DOOR_ODDS = odds(0.22)
_SECRET_ODDS = odds(0.08)
# A prime above any count of links, so that stepping by it visits each once, in a scattered order.
_SCATTER = 1_000_003


@jitable
def has_corridor_floor(cell: Any) -> Any:
    """Whether a cell is part of a corridor. An array of cells gives an array."""
    return cell <= RUBBLE


def cut_maze(cells: Grid, key: int, braid_chance: float) -> Grid:
    """Links that join every cell that is not blocked. Rooms must not touch each other."""
    links = np.zeros((2, *cells.shape), np.uint8)
    scratch = np.zeros((2, cells.size), np.int64)
    _cut(cells.ravel(), len(cells), key, odds(braid_chance), links.ravel(), scratch[0], scratch[1])
    return links


@jitable
def _backtrack(cells: Grid, side: int, key: int, links: Grid, came_from: NDArray[np.int64]) -> None:
    """Walk the corridors at random, going back from each dead end. `came_from` starts as -1."""
    count = side * side
    cell = below(key, count)
    while not has_corridor_floor(cells[cell]):
        cell = (cell + 1) % count
    came_from[cell] = cell
    while True:
        best, best_draw, column, cell_key = -1, -1, cell % side, mix(key, cell)
        for way in range(4):
            east, south = FACINGS[way]
            near = cell + east + south * side
            in_grid = (near >= 0) & (near < count) & (column + east >= 0) & (column + east < side)
            if in_grid and came_from[near] < 0 and has_corridor_floor(cells[near]):
                draw = mix(cell_key, near)
                if draw > best_draw:
                    best, best_draw = near, draw
        if best >= 0:
            links[min(cell, best) + (count if abs(best - cell) > 1 else 0)] = OPEN
            came_from[best] = cell
            cell = best
        elif came_from[cell] == cell:
            return
        else:
            cell = int(came_from[cell])


@jitable
def _group_of(groups: NDArray[np.int64], cell: int) -> int:
    while groups[cell] != cell:
        groups[cell] = groups[groups[cell]]
        cell = int(groups[cell])
    return cell


@lean_kernel
def _cut(
    cells: Grid,
    side: int,
    key: int,
    braid_odds: int,
    links: Grid,
    came_from: NDArray[np.int64],
    groups: NDArray[np.int64],
) -> None:
    """Cut the corridors, and then pass over all links twice, in a scattered order.

    The first pass adds doors and loops. The second opens a link wherever two groups of cells are
    still apart, and makes a few of the remaining walls secret passages.
    """
    count = side * side
    for cell in range(count):
        came_from[cell], groups[cell] = -1, cell
    _backtrack(cells, side, mix(key, 0), links, came_from)
    braid_key, secret_key = mix(key, 1), mix(key, 2)
    for repairing in range(2):
        for visit in range(2 * count):
            link = (visit * _SCATTER + (key & 0xFFFF)) % (2 * count)
            here = link if link < count else link - count
            there = here + (1 if link < count else side)
            leaves_grid = there % side == 0 if link < count else there >= count
            if leaves_grid or cells[here] == BLOCKED or cells[there] == BLOCKED:
                continue
            lesser, greater = min(cells[here], cells[there]), max(cells[here], cells[there])
            opening = OPEN if greater < ROOM else DOOR
            one, other = _group_of(groups, here), _group_of(groups, there)
            if repairing:
                if one != other:
                    links[link] = opening
                elif links[link] == WALL and greater == CORRIDOR:
                    links[link] = SECRET if happens(mix(secret_key, link), _SECRET_ODDS) else WALL
            elif lesser >= ROOM:
                links[link] = INSIDE
            elif greater != ONE_DOOR_ROOM:
                threshold = _DOOR_ODDS if greater == ROOM else braid_odds
                if happens(mix(braid_key, link), threshold):
                    links[link] = opening
            if links[link] != WALL:
                groups[one] = other

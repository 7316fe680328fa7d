"""Finding the way of one link through the free tiles, by A*.

A way is made of three moves. A step goes to the next tile. A climb goes straight up or down a tier.
A flight of stairs goes up or down a tier over two tiles, and takes both of those on both tiers:

    upper tier       x x B
    lower tier     A x x
"""

import heapq
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import allocating, inlined, jitable
from levelsmith.dungeon.layout.grid import (
    CLAIMED,
    COLUMN,
    DEPTH,
    FROM,
    IS_DROP,
    IS_LENIENT,
    LADDER_COST,
    LEAD,
    MAY_SHARE_WALL,
    NONE,
    PASSAGE,
    ROW,
    SEARCHES,
    STEPS,
    TIER,
    TO,
    WIDTH,
    Grid,
    Numbers,
    Task,
    claim,
    edge_tile,
    gap_along,
    is_free,
    is_port,
    may_have_doorway,
    perimeter,
    place_of,
    stride,
    undo,
)

FLIGHT = 3
"""How many tiles on a flight of stairs ends."""

_STEP, _TURN, _STAIRS, _BESIDE_A_PORT, _OFF_CENTRE = 10, 7, 42, 8, 4
# Overrating what is left by a quarter spares most of the search, and seldom lengthens a way.
_STEP_LEFT, _TIER_LEFT = 12, 14
_DETOUR_FACTOR, _DETOUR = 2, 350
_SHORT_WAY = 110
_TILE_BITS = 32
_MOST_TRIES = 12


class Trails(NamedTuple):
    """The working memory of the search. An entry counts only if it bears the search's number."""

    numbers: NDArray[np.int32]
    costs: NDArray[np.int32]
    came_from: NDArray[np.int32]
    """The tile before. Where a way begins, it is -1 less the index of its room's edge tile."""
    tangles: NDArray[np.int32]
    """For each tile, the latest link whose way ran into itself there, and must keep off it."""


def empty_trails(grid: Grid) -> Trails:
    numbers, costs, came_from = np.zeros((3, len(grid.owners)), np.int32)
    return Trails(numbers, costs, came_from, np.full(len(grid.owners), NONE, np.int32))


@allocating
def route(grid: Grid, trails: Trails, task: Task, link: int) -> bool:
    """Find a link's way, claim its tiles and list its steps. Returns whether there is one."""
    claimed, steps = grid.counts[CLAIMED], grid.counts[STEPS]
    for _ in range(_MOST_TRIES):
        last = _search(grid, trails, task, link)
        if last == NONE:
            return False
        _list_steps(grid, trails, task, link, last)
        # The search knows of tiles and not of whole ways, so a way may cross its own stairs.
        tangle = _claim_way(grid, steps)
        if tangle == NONE:
            return True
        undo(grid, claimed, steps)
        trails.tangles[tangle] = link
    return False


@allocating
def _search(grid: Grid, trails: Trails, task: Task, link: int) -> int:
    """The tile of the last room in which the cheapest way ends."""
    grid.counts[SEARCHES] += 1
    layer, first_room = grid.side * grid.side, task.links[link, FROM]
    queue = [0][:0]
    for index in range(perimeter(task.rooms, first_room)):
        tile, cost = _end_of_lead(grid, trails, task, link, index)
        if tile != NONE and _improves(grid, trails, tile, cost, -1 - index):
            heapq.heappush(queue, _entry(grid, task, link, tile, cost))
    dearest = _dearest(grid, task, link, queue[0] >> _TILE_BITS) if queue else 0
    may_climb = int(grid.counts[IS_LENIENT] > 0 or not _is_level(task, link))
    while queue and queue[0] >> _TILE_BITS <= dearest:
        entry = heapq.heappop(queue)
        here = entry & (1 << _TILE_BITS) - 1
        if grid.owners[here] == task.links[link, TO]:
            return here
        if entry != _entry(grid, task, link, here, trails.costs[here]):
            continue
        for turn in range(-1, 4):
            for rise in range(-may_climb, may_climb + 1):
                move = 0 if turn < 0 else stride(grid, turn) * (FLIGHT if rise else 1)
                there = here + move + rise * layer
                price = _price(grid, trails, task, link, here, there, turn, rise)
                cost = trails.costs[here] + price
                if price != NONE and _improves(grid, trails, there, cost, here):
                    heapq.heappush(queue, _entry(grid, task, link, there, cost))
    return NONE


@inlined
def _dearest(grid: Grid, task: Task, link: int, least: int) -> int:
    """The most that a way may cost. Without a limit, a vain search would visit every tile."""
    if grid.counts[IS_LENIENT]:
        return _DETOUR_FACTOR * least + _DETOUR * (1 + task.spacing)
    return _SHORT_WAY if _is_level(task, link) else least + _SHORT_WAY


@inlined
def _is_level(task: Task, link: int) -> bool:
    first, last = task.links[link, FROM], task.links[link, TO]
    return bool(task.rooms[first, TIER] == task.rooms[last, TIER] and not task.links[link, IS_DROP])


@jitable
def _end_of_lead(grid: Grid, trails: Trails, task: Task, link: int, index: int) -> tuple[int, int]:
    """Where a way is free to go on from, if it leaves by this edge tile, and the cost so far."""
    room = task.links[link, FROM]
    tile, turn = edge_tile(grid, task.rooms, room, index)
    if not may_have_doorway(grid, task.rooms, room, tile, turn):
        return NONE, 0
    if not task.links[link, LEAD]:
        return tile, 0
    cost = _doorway_price(grid, task.rooms, room, tile, turn)
    for _ in range(task.links[link, LEAD]):
        tile += stride(grid, turn)
        if not is_free(grid, tile):
            return NONE, 0
    tile -= task.links[link, IS_DROP] * grid.side * grid.side
    return tile if _is_open(grid, trails, link, tile) else NONE, cost


@inlined
def _price(
    grid: Grid, trails: Trails, task: Task, link: int, here: int, there: int, turn: int, rise: int
) -> int:
    """What a move costs, or `NONE` if it cannot be made. A climb has the turn -1."""
    if there == here or not 0 <= there < len(grid.owners):
        return NONE
    first_room, last_room = task.links[link, FROM], task.links[link, TO]
    leaves = grid.owners[here] == first_room
    arrives = grid.owners[there] == last_room
    if arrives and place_of(grid, there)[2] != task.rooms[last_room, TIER]:
        return NONE
    if not (arrives or _is_open(grid, trails, link, there)):
        return NONE
    before = trails.came_from[here]
    if turn < 0:
        is_up_the_drop = rise > 0 and before < 0 and task.links[link, IS_DROP]
        return NONE if leaves or arrives or is_up_the_drop else int(task.links[link, LADDER_COST])
    heading = _heading(grid, task, link, before, here)
    if heading == (turn + 2) % 4 or (
        rise and not _fits_stairs(grid, trails, link, here, turn, rise)
    ):
        return NONE
    if leaves and arrives and not rise and not task.links[link, MAY_SHARE_WALL]:
        return NONE
    price = (_STAIRS if rise else _STEP) + _TURN * (heading not in (NONE, turn))
    if leaves:
        if not may_have_doorway(grid, task.rooms, first_room, here, turn):
            return NONE
        price += _doorway_price(grid, task.rooms, first_room, here, turn)
    if arrives:
        if not may_have_doorway(grid, task.rooms, last_room, there, (turn + 2) % 4):
            return NONE
        return price + _doorway_price(grid, task.rooms, last_room, there, turn)
    for each in range(4):
        price += _BESIDE_A_PORT * is_port(grid.owners[there + stride(grid, each)])
    return price


@inlined
def _heading(grid: Grid, task: Task, link: int, before: int, here: int) -> int:
    """The turn by which a way came to a tile, if it came from the side."""
    if before < 0:
        if task.links[link, IS_DROP] or not task.links[link, LEAD]:
            return NONE
        return edge_tile(grid, task.rooms, task.links[link, FROM], -1 - before)[1]
    return _turn_between(grid, before, here)


@inlined
def _turn_between(grid: Grid, start: int, end: int) -> int:
    layer = grid.side * grid.side
    across = end % layer - start % layer
    if across == 0:
        return NONE
    if abs(across) < grid.side:
        return 1 if across > 0 else 3
    return 0 if across > 0 else 2


@inlined
def _is_open(grid: Grid, trails: Trails, link: int, tile: int) -> bool:
    return bool(is_free(grid, tile) and trails.tangles[tile] != link)


@inlined
def _fits_stairs(grid: Grid, trails: Trails, link: int, foot: int, turn: int, rise: int) -> bool:
    for along in range(1, FLIGHT):
        tile = foot + along * stride(grid, turn)
        other = tile + rise * grid.side * grid.side
        if not (_is_open(grid, trails, link, tile) and _is_open(grid, trails, link, other)):
            return False
    return True


@jitable
def _doorway_price(grid: Grid, rooms: Numbers, room: int, tile: int, turn: int) -> int:
    """A doorway looks best in the middle of a wall."""
    column, row, _ = place_of(grid, tile)
    if turn % 2:
        off_centre = 2 * (row - rooms[room, ROW]) + 1 - rooms[room, DEPTH]
    else:
        off_centre = 2 * (column - rooms[room, COLUMN]) + 1 - rooms[room, WIDTH]
    return int(_OFF_CENTRE * abs(off_centre))


@inlined
def _improves(grid: Grid, trails: Trails, tile: int, cost: int, before: int) -> bool:
    if trails.numbers[tile] == grid.counts[SEARCHES] and trails.costs[tile] <= cost:
        return False
    trails.numbers[tile], trails.costs[tile] = grid.counts[SEARCHES], cost
    trails.came_from[tile] = before
    return True


@inlined
def _entry(grid: Grid, task: Task, link: int, tile: int, cost: int) -> int:
    """A tile in the queue, which is sorted by the cost so far and a guess at the rest."""
    goal = task.rooms[task.links[link, TO]]
    column, row, tier = place_of(grid, tile)
    across = gap_along(column, 1, goal[COLUMN], goal[WIDTH]) + 1
    along = gap_along(row, 1, goal[ROW], goal[DEPTH]) + 1
    tiers = abs(tier - goal[TIER])
    by_distance = _STEP_LEFT * (max(across, 0) + max(along, 0)) + _TIER_LEFT * tiers
    by_height = min(_STAIRS, task.links[link, LADDER_COST]) * tiers
    return int(cost + max(by_distance, by_height)) << _TILE_BITS | tile


@jitable
def _list_steps(grid: Grid, trails: Trails, task: Task, link: int, last: int) -> None:
    tile, found = last, 1
    while trails.came_from[tile] >= 0:
        tile, found = trails.came_from[tile], found + 1
    edge, turn = edge_tile(grid, task.rooms, task.links[link, FROM], -1 - trails.came_from[tile])
    lead = task.links[link, LEAD] + task.links[link, IS_DROP]
    first = grid.counts[STEPS]
    for along in range(lead):
        grid.steps[first + along, 1] = edge + along * stride(grid, turn)
    tile = last
    for index in range(first + lead + found - 1, first + lead - 1, -1):
        grid.steps[index, 1], tile = tile, trails.came_from[tile]
    grid.counts[STEPS] += lead + found
    for index in range(first, grid.counts[STEPS]):
        grid.steps[index, 0] = link


@jitable
def _claim_way(grid: Grid, first: int) -> int:
    """Claim the tiles of the way that was listed last. Returns any that it needs twice."""
    layer, end = grid.side * grid.side, grid.counts[STEPS]
    for index in range(first + 1, end):
        before, tile = int(grid.steps[index - 1, 1]), int(grid.steps[index, 1])
        turn, rise = _turn_between(grid, before, tile), tile // layer - before // layer
        if turn != NONE and rise:
            for along in range(1, FLIGHT):
                for up in (0, rise):
                    under_stairs = before + along * stride(grid, turn) + up * layer
                    if not claim(grid, under_stairs, PASSAGE):
                        return under_stairs
        if index < end - 1 and not claim(grid, tile, PASSAGE):
            return tile
    return NONE

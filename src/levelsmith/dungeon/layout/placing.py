"""Placing the rooms one by one, each at the best site from which its links can be routed."""

import numpy as np

from levelsmith.core.interpreting import interpreted_at_first
from levelsmith.core.kernels import allocating, inlined, jitable, kernel
from levelsmith.dungeon.layout.grid import (
    CLAIMED,
    COLUMN,
    DEPTH,
    FREE,
    IS_LENIENT,
    LINKS_LEFT,
    NONE,
    ROW,
    SETBACKS,
    STEPS,
    TIER,
    TIERS_ABOVE,
    TIERS_BELOW,
    TURN,
    WIDTH,
    Grid,
    Numbers,
    Task,
    claim,
    other_end,
    tile_at,
    undo,
)
from levelsmith.dungeon.layout.ports import keep_ports, release_ports
from levelsmith.dungeon.layout.routing import Trails, route
from levelsmith.dungeon.layout.siting import (
    COST,
    SITE_COLUMN,
    SITE_DEPTH,
    SITE_ROW,
    SITE_TURN,
    SITE_WIDTH,
    sites_for,
)

_FIRST_REACH = 4
_TRIES_IN_A_REACH, _MOST_TRIES = 4, 12
# How many rooms are taken back after each failure at one place. At first the layout is strict: ways
# must be short, and keep to their floor. Once that has failed a few times, any way will do.
_SETBACKS = (4, 7, 10, 0, 6, 12, 24, 48)
_STRICT_SETBACKS = 3
_ROOMS_TO_A_WALLED_IN_ONE = 16
_TRIED = 1 << 60
# Plain Python does so much in a fraction of a second, and compiling takes several seconds.
_LITTLE_WORK = 150


def _work_of(grid: Grid, trails: Trails, task: Task) -> int:
    """It is the cycles that make a layout hard, since their ways must close and dodge others."""
    cycles = len(task.links) - len(task.rooms) + 1
    return (len(task.rooms) + cycles * cycles) * (1 + task.spacing)


@interpreted_at_first(_work_of, _LITTLE_WORK)
@kernel
def place_rooms(grid: Grid, trails: Trails, task: Task) -> bool:
    """Fill in `task.rooms` and `grid.steps`. Returns whether every room found a place."""
    rooms, first = task.rooms, task.order[0]
    rooms[first, COLUMN] = (grid.side - rooms[first, WIDTH]) // 2
    rooms[first, ROW] = (grid.side - rooms[first, DEPTH]) // 2
    _claim_room(grid, rooms, first)
    keep_ports(grid, rooms, first, rooms[first, LINKS_LEFT], _middle(rooms, first))
    marks = np.zeros((len(task.order), 2), np.int64)
    placed = 1
    farthest = failures = walled_in = 0
    while placed < len(task.order):
        marks[placed, 0], marks[placed, 1] = grid.counts[CLAIMED], grid.counts[STEPS]
        failures = 0 if placed > farthest else failures
        grid.counts[IS_LENIENT] = task.spacing > 0 or failures > _STRICT_SETBACKS
        if _place(grid, trails, task, task.order[placed]):
            placed += 1
            continue
        # The last few rooms are placed anew, and more of them if that does not help.
        farthest = max(farthest, placed)
        grid.counts[SETBACKS] += 1
        if grid.counts[IS_LENIENT]:
            walled_in, failures = walled_in + 1, max(failures, _STRICT_SETBACKS + 1)
        if failures == len(_SETBACKS) or walled_in > 1 + placed // _ROOMS_TO_A_WALLED_IN_ONE:
            return False
        kept = max(placed - _SETBACKS[failures], 1)
        failures += 1
        for index in range(placed - 1, kept - 1, -1):
            _remove(grid, task, task.order[index], len(task.links_at[0]))
        undo(grid, marks[kept, 0], marks[kept, 1])
        placed = kept
        for room in task.order[:placed]:
            if rooms[room, LINKS_LEFT]:
                keep_ports(grid, rooms, room, rooms[room, LINKS_LEFT], _middle(rooms, first))
    for room in task.order:
        _take_free_headroom(grid, rooms, room)
    return True


@allocating
def _place(grid: Grid, trails: Trails, task: Task, room: int) -> bool:
    reach, tries = _FIRST_REACH + task.spacing, 0
    while tries < _MOST_TRIES and reach < 2 * grid.side:
        _release_neighbours(grid, task, room)
        sites = sites_for(grid, task, room, reach)
        # The best sites of a wider reach include those that have already failed.
        for rank in range(min(tries + _TRIES_IN_A_REACH, len(sites))):
            best = sites[:, COST].argmin()
            sites[best, COST] = _TRIED
            if rank >= tries:
                tries += 1
                if _try_site(grid, trails, task, room, sites[best]):
                    return True
        if not grid.counts[IS_LENIENT]:
            break
        reach *= 2
    return False


@allocating
def _try_site(grid: Grid, trails: Trails, task: Task, room: int, site: Numbers) -> bool:
    rooms, claimed, steps = task.rooms, grid.counts[CLAIMED], grid.counts[STEPS]
    rooms[room, COLUMN], rooms[room, ROW] = site[SITE_COLUMN], site[SITE_ROW]
    rooms[room, WIDTH], rooms[room, DEPTH] = site[SITE_WIDTH], site[SITE_DEPTH]
    rooms[room, TURN] = site[SITE_TURN]
    _claim_room(grid, rooms, room)
    links = [link for link in task.links_at[room] if _leads_to_placed(task, room, link)]
    for count, link in enumerate(links, 1):
        other = other_end(task.links, link, room)
        rooms[room, LINKS_LEFT] -= 1
        rooms[other, LINKS_LEFT] -= 1
        if not (
            keep_ports(grid, rooms, other, rooms[other, LINKS_LEFT], _middle(rooms, room))
            and keep_ports(grid, rooms, room, rooms[room, LINKS_LEFT], _middle(rooms, other))
            and route(grid, trails, task, link)
        ):
            _remove(grid, task, room, count)
            undo(grid, claimed, steps)
            return False
    return True


@jitable
def _remove(grid: Grid, task: Task, room: int, routed: int) -> None:
    """Take back a room and the first so many of its links to placed rooms, all but their tiles."""
    for link in task.links_at[room]:
        if routed and _leads_to_placed(task, room, link):
            task.rooms[room, LINKS_LEFT] += 1
            task.rooms[other_end(task.links, link, room), LINKS_LEFT] += 1
            routed -= 1
    release_ports(grid, room)
    _release_neighbours(grid, task, room)
    task.rooms[room, COLUMN] = NONE


@inlined
def _leads_to_placed(task: Task, room: int, link: int) -> bool:
    return bool(link != NONE and task.rooms[other_end(task.links, link, room), COLUMN] != NONE)


@jitable
def _release_neighbours(grid: Grid, task: Task, room: int) -> None:
    """A room may lie on the ports of those that it is linked to, which then choose others."""
    for link in task.links_at[room]:
        if _leads_to_placed(task, room, link):
            release_ports(grid, other_end(task.links, link, room))


@inlined
def _middle(rooms: Numbers, room: int) -> tuple[int, int]:
    return rooms[room, COLUMN] + rooms[room, WIDTH] // 2, rooms[room, ROW] + rooms[room, DEPTH] // 2


@jitable
def _claim_room(grid: Grid, rooms: Numbers, room: int) -> None:
    for up in range(-rooms[room, TIERS_BELOW], rooms[room, TIERS_ABOVE] + 1):
        for row in range(rooms[room, ROW], rooms[room, ROW] + rooms[room, DEPTH]):
            for column in range(rooms[room, COLUMN], rooms[room, COLUMN] + rooms[room, WIDTH]):
                claim(grid, tile_at(grid, column, row, rooms[room, TIER] + up), room)


@jitable
def _take_free_headroom(grid: Grid, rooms: Numbers, room: int) -> None:
    for row in range(rooms[room, ROW], rooms[room, ROW] + rooms[room, DEPTH]):
        for column in range(rooms[room, COLUMN], rooms[room, COLUMN] + rooms[room, WIDTH]):
            if grid.owners[tile_at(grid, column, row, rooms[room, TIER] + 1)] != FREE:
                return
    rooms[room, TIERS_ABOVE] = 1

"""Rating the sites at which the next room could lie. A lower cost is better.

A small dungeon runs this as plain Python, whose own integers are much quicker than NumPy's. Hence
the calls of `int`.
"""

import math

import numpy as np

from levelsmith.core.kernels import allocating, inlined, jitable
from levelsmith.core.randomness import below, mix
from levelsmith.dungeon.layout.grid import (
    ANYWHERE,
    BORDER,
    COLUMN,
    DEPTH,
    DOORWAYS,
    FREE,
    NONE,
    ROW,
    SETBACKS,
    TIER,
    TIERS_ABOVE,
    TIERS_BELOW,
    TURN,
    WIDTH,
    WISHED_GAP,
    Grid,
    Numbers,
    Task,
    gap_along,
    has_given_doorways,
    is_port,
    other_end,
    tile_at,
)

# The columns of a site.
COST, SITE_COLUMN, SITE_ROW, SITE_WIDTH, SITE_DEPTH, SITE_TURN = range(6)

# Each is the cost of one tile.
_OFF_THE_WISH, _OF_GAP, _OF_GAP_ON_STAIRS, _OUT_OF_LINE, _TOO_FAR_TO_CLOSE = 16, 8, 5, 2, 14
_ROUND_A_CORNER, _CHANCE, _OF_DETOUR = 20, 18, 24
# In tiles: how far off a room counts if no doorway is left that could lead to it.
_SHUT_OFF = 100
_WEAKEST_PULL, _PULLS = 2, 4
# A cycle is steered towards closing once so few of its links are missing.
_LINKS_AHEAD = 5
_MOST_ROOMS_AHEAD = 48
# How many tiles a room that is still to come can be trusted to span.
_SPAN_OF_A_ROOM = 2


@allocating
def sites_for(grid: Grid, task: Task, room: int, reach: int) -> Numbers:
    """The free sites within reach of a placed room that this one is linked to."""
    ahead = _placed_rooms_ahead(task, room)
    near = task.rooms[ahead[0, 0]]
    width, depth = int(task.rooms[room, WIDTH]), int(task.rooms[room, DEPTH])
    longest = max(width, depth)
    span = (near[WIDTH] + longest + 2 * reach + 1) * (near[DEPTH] + longest + 2 * reach + 1)
    turns = 4 if has_given_doorways(task.rooms, room) else 1 if width == depth else 2
    sites = np.empty((turns * min(span, grid.side * grid.side), SITE_TURN + 1), np.int64)
    count, end, turn = 0, grid.side - BORDER, task.rooms[room, TURN]
    pulls, draw = _pulls(task.key), int(mix(mix(task.key, room), grid.counts[SETBACKS]))
    for _ in range(turns):
        columns = _starts_near(near[COLUMN], near[WIDTH], width, reach, end)
        for row in range(*_starts_near(near[ROW], near[DEPTH], depth, reach, end)):
            for column in range(*columns):
                site = (column, row, width, depth)
                if _is_vacant(grid, task, room, site):
                    sites[count, COST] = (
                        _pull_to_the_middle(grid, pulls, 2 * column + width, 2 * row + depth)
                        + below(mix(draw, tile_at(grid, column, row, width)), _CHANCE)
                        + _cost_of_links(grid, task, room, site, turn, ahead)
                    )
                    sites[count, SITE_COLUMN], sites[count, SITE_ROW] = column, row
                    sites[count, SITE_WIDTH], sites[count, SITE_DEPTH] = width, depth
                    sites[count, SITE_TURN] = turn
                    count += 1
        width, depth, turn = depth, width, (turn + 1) % 4
    return sites[:count]


@inlined
def _starts_near(start: int, length: int, own: int, reach: int, end: int) -> tuple[int, int]:
    return max(start - own - reach, BORDER), min(start + length + reach, end - own) + 1


@allocating
def _placed_rooms_ahead(task: Task, room: int) -> Numbers:
    """Rows of a placed room, the links to it by way of unplaced rooms, and the last such link."""
    found = np.empty((_MOST_ROOMS_AHEAD, 3), np.int64)
    queue = np.empty((_MOST_ROOMS_AHEAD, 2), np.int64)
    queue[0, 0], queue[0, 1] = room, 0
    count, queued, visited = 0, 1, 0
    while visited < queued:
        here, links = queue[visited, 0], queue[visited, 1] + 1
        visited += 1
        for link in task.links_at[here]:
            if link == NONE:
                break
            there = other_end(task.links, link, here)
            if task.rooms[there, COLUMN] != NONE:
                if count < _MOST_ROOMS_AHEAD:
                    found[count, 0], found[count, 1], found[count, 2] = there, links, link
                    count += 1
            elif links < _LINKS_AHEAD and queued < _MOST_ROOMS_AHEAD:
                is_new = True
                for index in range(queued):
                    is_new &= queue[index, 0] != there
                if is_new:
                    queue[queued, 0], queue[queued, 1] = there, links
                    queued += 1
    return found[:count]


@inlined
def _is_vacant(grid: Grid, task: Task, room: int, site: tuple[int, int, int, int]) -> bool:
    column, row, width, depth = site
    tier, spacing, owners = int(task.rooms[room, TIER]), task.spacing, grid.owners
    for up in range(-task.rooms[room, TIERS_BELOW], task.rooms[room, TIERS_ABOVE] + 1):
        for z in range(row, row + depth):
            first = tile_at(grid, column, z, tier + up)
            for tile in range(first, first + width):
                if owners[tile] != FREE:
                    return False
    if spacing:
        for z in range(max(row - spacing, 0), min(row + depth + spacing, grid.side)):
            for x in range(max(column - spacing, 0), min(column + width + spacing, grid.side)):
                if owners[tile_at(grid, x, z, tier)] >= 0:
                    return False
    return True


@inlined
def _cost_of_links(
    grid: Grid, task: Task, room: int, site: tuple[int, int, int, int], turn: int, ahead: Numbers
) -> int:
    column, row, width, depth = site
    cost = 0
    for index in range(len(ahead)):
        other, links, link = ahead[index, 0], ahead[index, 1], ahead[index, 2]
        x, z = int(task.rooms[other, COLUMN]), int(task.rooms[other, ROW])
        its_width, its_depth = int(task.rooms[other, WIDTH]), int(task.rooms[other, DEPTH])
        across, along = gap_along(column, width, x, its_width), gap_along(row, depth, z, its_depth)
        gap = max(across, 0) + max(along, 0)
        if links > 1:
            cost += _TOO_FAR_TO_CLOSE * max(gap - _SPAN_OF_A_ROOM * (links - 1), 0)
            continue
        if has_given_doorways(task.rooms, room) or has_given_doorways(task.rooms, other):
            beside = (x, z, its_width, its_depth)
            cost += _OF_DETOUR * (
                _detour(grid, task.rooms[room], site, turn, beside, gap)
                + _detour(grid, task.rooms[other], beside, task.rooms[other, TURN], site, gap)
            )
        off_the_wish = abs(gap - max(task.links[link, WISHED_GAP], task.spacing))
        if task.rooms[other, TIER] != task.rooms[room, TIER]:
            cost += _OF_GAP_ON_STAIRS * off_the_wish
            continue
        cost += _OFF_THE_WISH * off_the_wish + _OF_GAP * gap
        if across >= 0 and along >= 0:
            cost += _ROUND_A_CORNER
        elif across >= 0:
            cost += _OUT_OF_LINE * abs(2 * (row - z) + depth - its_depth)
        else:
            cost += _OUT_OF_LINE * abs(2 * (column - x) + width - its_width)
    return int(cost)


@jitable
def _detour(
    grid: Grid,
    room: Numbers,
    site: tuple[int, int, int, int],
    turn: int,
    goal: tuple[int, int, int, int],
    gap: int,
) -> int:
    """How many tiles more than `gap` lie between another site and a room's nearest free doorway."""
    if room[DOORWAYS] == ANYWHERE:
        return 0
    column, row, width, depth = site
    nearest = _SHUT_OFF
    for side in range(4):
        tiles = room[DOORWAYS + (side - turn) % 4]
        for along in range(depth if side % 2 else width):
            if not tiles >> along & 1:
                continue
            x = column + (along, width, width - 1 - along, -1)[side]
            z = row + (depth, depth - 1 - along, -1, along)[side]
            owner = grid.owners[tile_at(grid, x, z, room[TIER])]
            across, down = gap_along(x, 1, goal[0], goal[2]), gap_along(z, 1, goal[1], goal[3])
            if (owner == FREE or is_port(owner)) and max(across, down) >= 0:
                nearest = min(nearest, max(across + 1, 0) + max(down + 1, 0))
    return max(nearest - gap, 0)


@jitable
def _pulls(key: int) -> tuple[int, int]:
    """Each axis has a pull of its own, so some dungeons come out oblong."""
    return _WEAKEST_PULL + below(mix(key, -1), _PULLS), _WEAKEST_PULL + below(mix(key, -2), _PULLS)


@jitable
def _pull_to_the_middle(
    grid: Grid, pulls: tuple[int, int], doubled_column: int, doubled_row: int
) -> int:
    """It keeps a dungeon compact."""
    across, along = (doubled_column - grid.side) * pulls[0], (doubled_row - grid.side) * pulls[1]
    return int(math.sqrt(across * across + along * along)) // 2

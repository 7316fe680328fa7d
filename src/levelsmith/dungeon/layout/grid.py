"""The arrays on which the layout's kernels work: what is asked for, and which tiles are taken."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import inlined, jitable

Numbers = NDArray[np.int64]

NONE = -1
# What may own a tile, other than a room, which has its number there.
FREE, PASSAGE, _FIRST_PORT = -1, -2, -3
# No stair that starts within the grid's border can reach past it.
BORDER = 3

# The columns of a room. The layout fills in its place, and may swap its width and depth.
COLUMN, ROW, TIER, WIDTH, DEPTH, TIERS_BELOW, TIERS_ABOVE, LINKS_LEFT = range(8)
# A room that has its doorways at given tiles is turned to fit. From `DOORWAYS` on there is a column
# for each of its sides, with the bits of `tiles.DoorwayTiles`. Any other room has `ANYWHERE` there.
TURN, DOORWAYS = 8, 9
ANYWHERE = -1
# The columns of a link. A lead is a straight way from the first room that the link must begin with.
FROM, TO, LEAD, IS_DROP, MAY_SHARE_WALL, WISHED_GAP, LADDER_COST = range(7)
LINK_COLUMNS = 7
# The entries of `Grid.counts`.
CLAIMED, STEPS, SEARCHES, SETBACKS, IS_LENIENT = range(5)


class Task(NamedTuple):
    """A flow as tables."""

    rooms: Numbers
    links: Numbers
    links_at: Numbers
    """For each room, the numbers of its links, filled out with `NONE`."""
    order: Numbers
    """The rooms in the order of placing. Each but the first is linked to an earlier one."""
    key: int
    spacing: int
    """How many tiles must lie between two rooms of a floor."""


class Grid(NamedTuple):
    """A tile's number counts by column, then row, then tier from the lowest up."""

    side: int
    tiers: int
    owners: NDArray[np.int32]
    ports: Numbers
    """For each room, the tiles beside it that are kept free for its links to come."""
    claimed: NDArray[np.int32]
    """The tiles of rooms and passages in the order of claiming, so that a try can be undone."""
    steps: NDArray[np.int32]
    """Rows of a link and a tile: each link's way, from within its first room to within its last."""
    counts: Numbers


def empty_grid(side: int, tiers: int, task: Task) -> Grid:
    owners = np.full((tiers, side, side), PASSAGE, np.int32)
    owners[:, BORDER:-BORDER, BORDER:-BORDER] = FREE
    return Grid(
        side,
        tiers,
        owners.ravel(),
        ports=np.full(task.links_at.shape, NONE, np.int64),
        claimed=np.empty(owners.size, np.int32),
        steps=np.empty((owners.size + 2 * len(task.links), 2), np.int32),
        counts=np.zeros(5, np.int64),
    )


@inlined
def tile_at(grid: Grid, column: int, row: int, tier: int) -> int:
    return (tier * grid.side + row) * grid.side + column


@inlined
def place_of(grid: Grid, tile: int) -> tuple[int, int, int]:
    """A tile's column, row and tier."""
    return tile % grid.side, tile // grid.side % grid.side, tile // (grid.side * grid.side)


@inlined
def stride(grid: Grid, turn: int) -> int:
    """What is added to a tile's number to go the way that `turn` faces."""
    return (grid.side, 1, -grid.side, -1)[turn]


@inlined
def is_free(grid: Grid, tile: int) -> bool:
    return bool(0 <= tile < len(grid.owners) and grid.owners[tile] == FREE)


@inlined
def port_of(room: int) -> int:
    """The owner of a tile that is kept for a room."""
    return _FIRST_PORT - room


@inlined
def is_port(owner: int) -> bool:
    return owner <= _FIRST_PORT


@jitable
def claim(grid: Grid, tile: int, owner: int) -> bool:
    if not is_free(grid, tile):
        return False
    grid.owners[tile] = owner
    grid.claimed[grid.counts[CLAIMED]] = tile
    grid.counts[CLAIMED] += 1
    return True


@jitable
def undo(grid: Grid, claimed: int, steps: int) -> None:
    """Go back to when the counts were these."""
    for index in range(claimed, grid.counts[CLAIMED]):
        grid.owners[grid.claimed[index]] = FREE
    grid.counts[CLAIMED], grid.counts[STEPS] = claimed, steps


@inlined
def perimeter(rooms: Numbers, room: int) -> int:
    return int(2 * (rooms[room, WIDTH] + rooms[room, DEPTH]))


@jitable
def edge_tile(grid: Grid, rooms: Numbers, room: int, index: int) -> tuple[int, int]:
    """Going round a room: a tile at its edge, and the turn that leads out of it."""
    width, depth = rooms[room, WIDTH], rooms[room, DEPTH]
    corner = tile_at(grid, rooms[room, COLUMN], rooms[room, ROW], rooms[room, TIER])
    if index < 2 * width:
        is_south = index < width
        return corner + index % width + is_south * (depth - 1) * grid.side, 0 if is_south else 2
    index -= 2 * width
    is_east = index < depth
    return corner + index % depth * grid.side + is_east * (width - 1), 1 if is_east else 3


@inlined
def has_given_doorways(rooms: Numbers, room: int) -> bool:
    return bool(rooms[room, DOORWAYS] != ANYWHERE)


@inlined
def may_have_doorway(grid: Grid, rooms: Numbers, room: int, tile: int, turn: int) -> bool:
    """Whether a way may leave a room from a tile at its edge, in the direction of `turn`."""
    if not has_given_doorways(rooms, room):
        return True
    column, row, _ = place_of(grid, tile)
    x, z = column - rooms[room, COLUMN], row - rooms[room, ROW]
    along = (x, rooms[room, DEPTH] - 1 - z, rooms[room, WIDTH] - 1 - x, z)[turn]
    return bool(rooms[room, DOORWAYS + (turn - rooms[room, TURN]) % 4] >> along & 1)


@inlined
def other_end(links: Numbers, link: int, room: int) -> int:
    return int(links[link, FROM] + links[link, TO] - room)


@inlined
def gap_along(start: int, length: int, other_start: int, other_length: int) -> int:
    """The tiles between two stretches of one axis. It is negative where they overlap."""
    return max(other_start - start - length, start - other_start - other_length)

"""Ports: tiles beside a room that are kept free, so that it is not walled in before it is linked.

A port also keeps the tiles over and under it. From there a passage can cross what lies around.
"""

from levelsmith.core.kernels import jitable
from levelsmith.dungeon.layout.grid import (
    FREE,
    NONE,
    Grid,
    Numbers,
    edge_tile,
    is_free,
    may_have_doorway,
    perimeter,
    place_of,
    port_of,
    stride,
)

# In tiles of distance: what it is worth that a port has open ground before it and beside it.
_WORTH_OF_ELBOW_ROOM = 3


@jitable
def release_ports(grid: Grid, room: int) -> None:
    layer = grid.side * grid.side
    for index in range(grid.ports.shape[1]):
        port = grid.ports[room, index]
        if port != NONE:
            for tile in (port - layer, port, port + layer):
                if grid.owners[tile] == port_of(room):
                    grid.owners[tile] = FREE
            grid.ports[room, index] = NONE


@jitable
def keep_ports(grid: Grid, rooms: Numbers, room: int, count: int, shunned: tuple[int, int]) -> bool:
    """Keep so many ports, far from a column and row. Returns whether there are enough."""
    release_ports(grid, room)
    layer = grid.side * grid.side
    for index in range(count):
        port = _best_port(grid, rooms, room, shunned)
        if port == NONE:
            return False
        grid.ports[room, index] = port
        for tile in (port - layer, port, port + layer):
            if grid.owners[tile] == FREE:
                grid.owners[tile] = port_of(room)
    return True


@jitable
def _best_port(grid: Grid, rooms: Numbers, room: int, shunned: tuple[int, int]) -> int:
    layer = grid.side * grid.side
    best, best_worth = NONE, -1
    for index in range(perimeter(rooms, room)):
        edge, turn = edge_tile(grid, rooms, room, index)
        tile = edge + stride(grid, turn)
        if not (is_free(grid, tile) and may_have_doorway(grid, rooms, room, edge, turn)):
            continue
        ways_on = int(is_free(grid, tile - layer)) + int(is_free(grid, tile + layer))
        for each in range(4):
            ways_on += int(is_free(grid, tile + stride(grid, each)))
        column, row, _ = place_of(grid, tile)
        worth = abs(column - shunned[0]) + abs(row - shunned[1]) + _WORTH_OF_ELBOW_ROOM * ways_on
        if ways_on and worth > best_worth:
            best, best_worth = tile, worth
    return best

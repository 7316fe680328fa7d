"""The well: two tiles square, from beside the start room up to the ground, for the way in.

Its stairs wind down clockwise from the north-west, with a landing in each corner. It is placed
before any other room or link, so there is always space for it.
"""

from typing import NamedTuple

from levelsmith.dungeon.layout import grid as tables
from levelsmith.dungeon.layout.grid import Grid, Numbers
from levelsmith.dungeon.layout.tiles import TILE
from levelsmith.dungeon.rooms.room import Doorway
from levelsmith.themes.way_in.building import Building
from levelsmith.voxel.box import EAST, FACINGS, NORTH, SOUTH, WEST, Box, stepped

SIDE = 2 * TILE - 1
TOP_LANDING = -3
"""The height of the feet on the highest landing, from which a straight flight leads out."""
DROP_TO_A_LANDING = 2
CORNERS = ((0, 0), (1, 0), (1, 1), (0, 1))
"""The column and row of each landing's tile, going down."""


class Well(NamedTuple):
    box: Box
    """Its inside, from the feet at its bottom up to the ground."""
    doorway: Doorway
    """Into the start room."""

    @property
    def roof(self) -> Box:
        """The ground over it and its walls."""
        return self.box.grown(1, 0, 1).layer(self.box.hi[1])


def landings_down_to(y: int) -> int:
    """How many landings lie under the highest."""
    return -((y - TOP_LANDING) // DROP_TO_A_LANDING)


def plot_of(well: Well, building: Building) -> Box:
    """Where the building stands. The last flight runs south along the west side of the well."""
    (x, _, z), (step_x, _, step_z) = well.box.lo, building.top_step
    return building.box.moved((x + 1 - step_x, 0, z + SIDE - 1 - step_z))


def claim_well(grid: Grid, start: Numbers, y: int, draw: int) -> Well:
    """`start` is the row of the start room, which will lie in the grid's middle at height `y`."""
    is_east, is_south = CORNERS[landings_down_to(y) % len(CORNERS)]
    turn = (WEST, EAST)[is_east] if draw % 2 else (NORTH, SOUTH)[is_south]
    dx, dz = FACINGS[turn]
    at_x, at_z = _tile_of_doorway(start, (turn + 2) % 4)
    width, depth, tier = (int(start[each]) for each in (tables.WIDTH, tables.DEPTH, tables.TIER))
    column = (grid.side - width) // 2 + (width, at_x, -1)[dx + 1]
    row = (grid.side - depth) // 2 + (depth, at_z, -1)[dz + 1]
    west, north = column - is_east, row - is_south
    owners = grid.owners.reshape(grid.tiers, grid.side, grid.side)
    owners[tier:, north : north + 2, west : west + 2] = tables.PASSAGE
    x, z = (west - grid.side // 2) * TILE, (north - grid.side // 2) * TILE
    landing = x + is_east * TILE + 1, y, z + is_south * TILE + 1
    return Well(Box((x, y, z), (x + SIDE, 0, z + SIDE)), Doorway(stepped(landing, turn, 2), turn))


def _tile_of_doorway(start: Numbers, side: int) -> tuple[int, int]:
    """How far along a side of the room the lowest landing lies, from the west and from the north.

    That is its middle. But a room with given doorways is turned, so that one of them faces there.
    """
    if start[tables.DOORWAYS] == tables.ANYWHERE:
        return int(start[tables.WIDTH]) // 2, int(start[tables.DEPTH]) // 2
    own_side = int(start[tables.DOORWAYS :].argmax())
    along = int(start[tables.DOORWAYS + own_side]).bit_length() - 1
    if (side - own_side - start[tables.TURN]) % 2:
        start[[tables.WIDTH, tables.DEPTH]] = start[[tables.DEPTH, tables.WIDTH]]
    start[tables.TURN] = (side - own_side) % 4
    if side in (EAST, NORTH):
        along = int(start[tables.DEPTH if side == EAST else tables.WIDTH]) - 1 - along
    return along, along

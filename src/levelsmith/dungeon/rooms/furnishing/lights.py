"""Lights: torches on the piers, and then a torch or a lamp wherever the floor is still dark."""

import numpy as np

from levelsmith.core.kernels import inlined, jitable
from levelsmith.dungeon.layout.tiles import TILE
from levelsmith.dungeon.rooms.floors.floor import NOWHERE, WALKED, Floor, is_inside
from levelsmith.dungeon.rooms.furnishing.catalog import Catalog
from levelsmith.dungeon.rooms.furnishing.fitting import try_prop
from levelsmith.dungeon.rooms.furnishing.placed import TORCH, Placed, add
from levelsmith.dungeon.rooms.parts import AIR, DOORWAY, LAVA, TAKEN, WALL
from levelsmith.voxel.box import EAST, FACINGS, SOUTH, WEST
from levelsmith.voxel.light import REACH

TORCH_LIGHT = 13
DIMMEST = 6
"""The least light that a floor should have at the height of one's head."""

_TORCH_HEIGHT = 2
_FARTHEST_FROM_THE_DARK = 5


@jitable
def hang_torches(floor: Floor, placed: Placed) -> None:
    """On every second line between tiles, counted from both ends, facing the room's axis."""
    depth, width = floor.columns.shape
    for z in range(TILE, depth - 1, TILE):
        if min(z, depth - 1 - z) % (2 * TILE):
            for x in range(1, width - 1):
                _try_torch(floor, placed, x, z, EAST if x < width // 2 else WEST)


@jitable
def light_the_dark(floor: Floor, placed: Placed, catalog: Catalog) -> None:
    depth, width = floor.columns.shape
    for z, x in np.ndindex(depth, width):
        if floor.parts[floor.y - 1, z, x] == LAVA:
            floor.columns[z, x].glow = REACH - 2
    _spread_light(floor, width // 2, depth // 2, max(width, depth))
    for z, x in np.ndindex(depth, width):
        column = floor.columns[z, x]
        if column.marks & WALKED and column.glow < DIMMEST:
            _light_near(floor, placed, catalog, x, z)


@jitable
def _light_near(floor: Floor, placed: Placed, catalog: Catalog, dark_x: int, dark_z: int) -> None:
    """Try torches ever farther off, and then lamps, until a dark column is lit."""
    for with_lamp in range(2 if catalog.lamp >= 0 else 1):
        for away in range(_FARTHEST_FROM_THE_DARK + 1):
            # The dark is searched from the north, so a light to the south does the most good.
            for z in range(dark_z + away, dark_z - away - 1, -1):
                aside = away - abs(z - dark_z)
                for x in range(dark_x - aside, dark_x + aside + 1, max(2 * aside, 1)):
                    if is_inside(floor, x, z) and _try_light(
                        floor, placed, catalog, x, z, with_lamp
                    ):
                        _spread_light(floor, x, z, REACH - DIMMEST)
                        if floor.columns[dark_z, dark_x].glow >= DIMMEST:
                            return


@inlined
def _try_light(
    floor: Floor, placed: Placed, catalog: Catalog, x: int, z: int, with_lamp: int
) -> bool:
    if floor.columns[z, x].glow >= TORCH_LIGHT - 3:
        return False
    if with_lamp:
        return try_prop(floor, placed, catalog.props, catalog.lamp, x, z, SOUTH, 0)
    turn = 0
    while turn < 4 and not _try_torch(floor, placed, x, z, turn):
        turn += 1
    return turn < 4


@jitable
def _try_torch(floor: Floor, placed: Placed, x: int, z: int, turn: int) -> bool:
    (dx, dz), y = FACINGS[turn], floor.y + _TORCH_HEIGHT
    if floor.parts[y, z, x] != AIR or floor.parts[y, z - dz, x - dx] < WALL:
        return False
    column = floor.columns[z, x]
    is_over_a_step = column.level == NOWHERE and floor.parts[y - 2, z, x] >= WALL
    if is_over_a_step or floor.parts[y - 1, z - dz, x - dx] < WALL:
        return False
    floor.parts[y, z, x] = TAKEN
    column.glow = max(column.glow, TORCH_LIGHT - 1)
    add(placed, x, y, z, turn, TORCH, 0)
    return True


@jitable
def _spread_light(floor: Floor, middle_x: int, middle_z: int, reach: int) -> None:
    """Two sweeps in opposite directions. They miss some light round corners, and add none."""
    depth, width = floor.columns.shape
    x0, x1 = max(middle_x - reach, 1), min(middle_x + reach, width - 2)
    z0, z1 = max(middle_z - reach, 1), min(middle_z + reach, depth - 2)
    columns = floor.columns
    for first_z, last_z, step in ((z0, z1, 1), (z1, z0, -1)):
        for z in range(first_z, last_z + step, step):
            for first_x, last_x, sideways in ((x0, x1, 1), (x1, x0, -1)):
                for x in range(first_x, last_x + sideways, sideways):
                    if floor.parts[floor.y + 1, z, x] < DOORWAY:
                        column = columns[z, x]
                        behind = max(columns[z - step, x].glow, columns[z, x - sideways].glow)
                        column.glow = max(column.glow, behind - 1)

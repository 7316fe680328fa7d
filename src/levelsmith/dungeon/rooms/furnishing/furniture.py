"""Furniture: each rule of a room's kind, tried at every place that it names."""

import numpy as np

from levelsmith.core.kernels import inlined, jitable
from levelsmith.core.randomness import below, happens, mix
from levelsmith.dungeon.rooms.floors.floor import CLEAR, MASS, NOWHERE, WAY, Floor, is_inside
from levelsmith.dungeon.rooms.frame import turned
from levelsmith.dungeon.rooms.furnishing.catalog import (
    AXIS,
    BAYS,
    CENTRE,
    END_MEMBER,
    FIRST_GROUP,
    FIRST_MEMBER,
    GAP,
    GRID,
    GROUP_COUNT,
    GROUP_DEPTH,
    GROUP_WIDTH,
    HANGS,
    HEAD,
    IS_SOLID,
    MOST,
    MOUNTED_AT,
    PLACE,
    SCATTERED,
    SUPPORT,
    THRESHOLD,
    WALLS,
    Catalog,
    Table,
)
from levelsmith.dungeon.rooms.furnishing.fitting import footprint_of, try_prop
from levelsmith.dungeon.rooms.furnishing.placed import Placed
from levelsmith.dungeon.rooms.furnishing.places import NO, turn_at
from levelsmith.dungeon.rooms.parts import RUNNER
from levelsmith.voxel.box import SOUTH


@jitable
def place_centrepiece(
    floor: Floor, placed: Placed, catalog: Catalog, rule: Table, key: int
) -> None:
    """The first group that fits. At the head, it comes forward until it is clear of any doorway."""
    if not happens(key, rule[THRESHOLD]):
        return
    depth, width = floor.level.shape
    for group in catalog.groups[rule[FIRST_GROUP] : rule[FIRST_GROUP] + rule[GROUP_COUNT]]:
        central = depth // 2 - group[GROUP_DEPTH] // 2
        for z in range(1 if rule[PLACE] == HEAD else central, central + 1):
            if _try_group(floor, placed, catalog, rule, group, width // 2, z, SOUTH):
                return


@jitable
def keep_runner_clear(floor: Floor) -> None:
    for z, x in np.ndindex(floor.level.shape):
        if floor.parts[floor.y - 1, z, x] == RUNNER:
            floor.flags[z, x] |= CLEAR


@jitable
def place_everywhere(floor: Floor, placed: Placed, catalog: Catalog, rule: Table, key: int) -> None:
    """Places that mirror each other about the room's axis share a draw. Litter does not."""
    depth, width = floor.level.shape
    groups = catalog.groups[rule[FIRST_GROUP] : rule[FIRST_GROUP] + rule[GROUP_COUNT]]
    group_width, group_depth = groups[0, GROUP_WIDTH], groups[0, GROUP_DEPTH]
    place, left = rule[PLACE], rule[MOST]
    # A rule that stops after a few groups starts at any row, so that they are not all at the head.
    first_row = below(key, depth - 2) if left < depth else 0
    for row in range(depth - 2):
        z = 1 + (first_row + row) % (depth - 2)
        for x in range(1, width - 1):
            if floor.level[z, x] == NOWHERE:
                continue
            draw = mix(key, z * width + (x if place >= SCATTERED else min(x, width - 1 - x)))
            if not happens(draw, rule[THRESHOLD]):
                continue
            turn = turn_at(floor, place, x, z, group_width, group_depth, rule[GAP])
            if turn == NO:
                continue
            if place == SCATTERED:
                turn = below(mix(draw, 1), 4)
            # A track may run along a way. That is also CLEAR, so still nothing solid stands in it.
            way = floor.flags[z, x] & WAY if place >= AXIS else 0
            floor.flags[z, x] &= ~way
            for attempt in range(len(groups)):
                group = groups[(below(draw, len(groups)) + attempt) % len(groups)]
                if _try_group(floor, placed, catalog, rule, group, x, z, turn):
                    left -= 1
                    break
            floor.flags[z, x] |= way
            if not left:
                return


@jitable
def _try_group(
    floor: Floor,
    placed: Placed,
    catalog: Catalog,
    rule: Table,
    group: Table,
    x: int,
    z: int,
    turn: int,
) -> bool:
    members = catalog.members[group[FIRST_MEMBER] : group[END_MEMBER]]
    largest = catalog.props[members[0, 0]]
    blocks = largest[IS_SOLID] != 0 and largest[SUPPORT] != HANGS
    stands_free = CENTRE <= rule[PLACE] <= GRID or rule[PLACE] == SCATTERED
    if blocks and stands_free and not _has_a_margin(floor, group, x, z, turn):
        return False
    for index in range(len(members)):
        dx, dz = turned(members[index, 1], members[index, 2], turn)
        number, own_turn = members[index, 0], turn + members[index, 3]
        lift = rule[MOUNTED_AT]
        fits = try_prop(floor, placed, catalog.props, number, x + dx, z + dz, own_turn, lift)
        if not (fits or index):
            return False
    if blocks and rule[PLACE] in (HEAD, BAYS, WALLS):
        # What stands against a wall can be walked up to.
        dx, dz = turned(0, group[GROUP_DEPTH], turn)
        if is_inside(floor, x + dx, z + dz):
            floor.flags[z + dz, x + dx] |= CLEAR
    return True


@inlined
def _has_a_margin(floor: Floor, group: Table, x: int, z: int, turn: int) -> bool:
    """Whether a group would touch no wall and no solid prop, so that one can walk round it."""
    dx, dz = turned(-(group[GROUP_WIDTH] // 2), 0, turn)
    x0, z0, x1, z1 = footprint_of(x + dx, z + dz, turn, group[GROUP_WIDTH], group[GROUP_DEPTH])
    if not (is_inside(floor, x0, z0) and is_inside(floor, x1, z1)):
        return False
    for row in range(z0 - 1, z1 + 2):
        for column in range(x0 - 1, x1 + 2):
            is_beside = x0 <= column <= x1 or z0 <= row <= z1
            if is_beside and (floor.flags[row, column] & MASS or floor.top[row, column]):
                return False
    return True

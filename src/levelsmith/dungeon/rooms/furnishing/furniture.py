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
    GRID,
    HANGS,
    HEAD,
    SCATTERED,
    WALLS,
    Catalog,
    Group,
    Rule,
)
from levelsmith.dungeon.rooms.furnishing.fitting import footprint_of, try_prop
from levelsmith.dungeon.rooms.furnishing.placed import Placed
from levelsmith.dungeon.rooms.furnishing.places import NO, turn_at
from levelsmith.dungeon.rooms.parts import RUNNER
from levelsmith.voxel.box import SOUTH


@jitable
def place_centrepiece(floor: Floor, placed: Placed, catalog: Catalog, rule: Rule, key: int) -> None:
    """The first group that fits. At the head, it comes forward until it is clear of any doorway."""
    if not happens(key, rule.threshold):
        return
    depth, width = floor.columns.shape
    for number in range(rule.group_count):
        group = catalog.groups[rule.first_group + number]
        central = depth // 2 - group.depth // 2
        for z in range(1 if rule.place == HEAD else central, central + 1):
            if _try_group(floor, placed, catalog, rule, group, width // 2, z, SOUTH):
                return


@jitable
def keep_runner_clear(floor: Floor) -> None:
    for z, x in np.ndindex(floor.columns.shape):
        if floor.parts[floor.y - 1, z, x] == RUNNER:
            floor.columns[z, x].marks |= CLEAR


@jitable
def place_everywhere(floor: Floor, placed: Placed, catalog: Catalog, rule: Rule, key: int) -> None:
    """Places that mirror each other about the room's axis share a draw. Litter does not."""
    depth, width = floor.columns.shape
    first, count = catalog.groups[rule.first_group], rule.group_count
    place, left = rule.place, rule.most
    # A rule that stops after a few groups starts at any row, so that they are not all at the head.
    first_row = below(key, depth - 2) if left < depth else 0
    for row in range(depth - 2):
        z = 1 + (first_row + row) % (depth - 2)
        for x in range(1, width - 1):
            column = floor.columns[z, x]
            if column.level == NOWHERE:
                continue
            draw = mix(key, z * width + (x if place >= SCATTERED else min(x, width - 1 - x)))
            if not happens(draw, rule.threshold):
                continue
            turn = turn_at(floor, place, x, z, first.width, first.depth, rule.gap)
            if turn == NO:
                continue
            if place == SCATTERED:
                turn = below(mix(draw, 1), 4)
            # A track may run along a way. That is also CLEAR, so still nothing solid stands in it.
            way = column.marks & WAY if place >= AXIS else 0
            column.marks &= ~way
            for attempt in range(count):
                group = catalog.groups[rule.first_group + (below(draw, count) + attempt) % count]
                if _try_group(floor, placed, catalog, rule, group, x, z, turn):
                    left -= 1
                    break
            column.marks |= way
            if not left:
                return


@jitable
def _try_group(
    floor: Floor,
    placed: Placed,
    catalog: Catalog,
    rule: Rule,
    group: Group,
    x: int,
    z: int,
    turn: int,
) -> bool:
    largest = catalog.props[catalog.members[group.first_member].number]
    blocks = largest.is_solid != 0 and largest.support != HANGS
    stands_free = CENTRE <= rule.place <= GRID or rule.place == SCATTERED
    if blocks and stands_free and not _has_a_margin(floor, group, x, z, turn):
        return False
    for index in range(group.first_member, group.end_member):
        member = catalog.members[index]
        dx, dz = turned(member.x, member.z, turn)
        number, own_turn, lift = member.number, turn + member.turn, rule.mounted_at
        fits = try_prop(floor, placed, catalog.props, number, x + dx, z + dz, own_turn, lift)
        if not fits and index == group.first_member:
            return False
    if blocks and rule.place in (HEAD, BAYS, WALLS):
        # What stands against a wall can be walked up to.
        dx, dz = turned(0, group.depth, turn)
        if is_inside(floor, x + dx, z + dz):
            floor.columns[z + dz, x + dx].marks |= CLEAR
    return True


@inlined
def _has_a_margin(floor: Floor, group: Group, x: int, z: int, turn: int) -> bool:
    """Whether a group would touch no wall and no solid prop, so that one can walk round it."""
    dx, dz = turned(-(group.width // 2), 0, turn)
    x0, z0, x1, z1 = footprint_of(x + dx, z + dz, turn, group.width, group.depth)
    if not (is_inside(floor, x0, z0) and is_inside(floor, x1, z1)):
        return False
    for row in range(z0 - 1, z1 + 2):
        for column in range(x0 - 1, x1 + 2):
            near = floor.columns[row, column]
            if (near.marks & MASS or near.top) and (x0 <= column <= x1 or z0 <= row <= z1):
                return False
    return True

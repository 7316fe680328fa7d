"""A room kind's furniture as tables of integers, which the kernels read."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.randomness import odds
from levelsmith.themes.furniture import SPACE, Furnishing, Place, rows_of
from levelsmith.themes.props.sculpting import Props
from levelsmith.themes.props.tables import PropTable
from levelsmith.voxel.box import EAST, NORTH, WEST

Table = NDArray[np.int64]

PLACES: tuple[Place, ...] = get_args(Place)
HEAD, CENTRE, ROWS, AISLE, GRID, CORNERS, BAYS, PIERS, WALLS, EDGES, SCATTERED = range(11)
# These places are for tracks, which must run on unbroken.
AXIS, LANES, CROSSINGS = range(SCATTERED + 1, len(PLACES))

STANDS, IS_MOUNTED, HANGS = range(3)
_SUPPORTS = {"floor": STANDS, "none": STANDS, "wall": IS_MOUNTED, "ceiling": HANGS}

# Where a prop needs free floor beside it, so that one who climbs into it can leave.
NO_SIDE, IN_FRONT, ALL_ROUND = range(3)

# The columns of each table. A tall prop is uneven if it leaves some cells of its box empty.
WIDTH, HEIGHT, DEPTH, SUPPORT, IS_SOLID, LIGHT, LIT_LAYER, IS_UNEVEN, STRETCHES = range(9)
FREE_FLOOR = STRETCHES + 1
PLACE, FIRST_GROUP, GROUP_COUNT, THRESHOLD, MOST, GAP, MOUNTED_AT = range(7)
FIRST_MEMBER, END_MEMBER, GROUP_WIDTH, GROUP_DEPTH = range(4)


class Catalog(NamedTuple):
    props: Table
    """A row for each of the theme's props, in the theme's order."""
    rules: Table
    """A row for each furnishing."""
    groups: Table
    members: Table
    """Rows of a prop's number, x, z and turn, which count from the middle of its group's back.

    A group's largest member comes first, and the others are placed only if that one fits.
    """
    lamp: int
    """The number of the prop that lights what no torch can reach, or -1."""


def catalog_of(
    furniture: Sequence[Furnishing], props: Props, lamp: str | None, amount: float
) -> Catalog:
    """`amount` scales every chance, but a room keeps its centrepieces unless it is 0."""
    numbers = {name: number for number, name in enumerate(props)}
    used = {lamp} if lamp else set()
    rules: list[tuple[int, ...]] = []
    groups: list[tuple[int, ...]] = []
    members: list[tuple[int, ...]] = []
    for each in furniture if amount else ():
        chance = each.chance if each.at in ("head", "centre") else min(each.chance * amount, 1)
        place, count = PLACES.index(each.at), len(each.props)
        rules.append((place, len(groups), count, odds(chance), each.most, each.gap, each.height))
        for group in each.props:
            laid, width, depth = _laid_out(group, props.tables)
            groups.append((len(members), len(members) + len(laid), width, depth))
            members += [(numbers[name], x, z, turn) for name, x, z, turn in laid]
            used.update(name for name, *_ in laid)
    sizes = np.zeros((len(props), FREE_FLOOR + 1), np.int64)
    for name in used:
        table = props.tables[name]
        is_uneven = table.size[1] > 1 and len(props[name].pieces) < math.prod(table.size)
        free_floor = NO_SIDE
        if table.piece:
            free_floor = IN_FRONT if table.piece.is_left_in_front else ALL_ROUND
        sizes[numbers[name]] = (
            *table.size,
            _SUPPORTS[table.support],
            table.solid,
            table.light,
            min(table.lit_layers),
            is_uneven or free_floor != NO_SIDE,
            table.stretches,
            free_floor,
        )
    return Catalog(
        sizes,
        np.array(rules, np.int64).reshape(-1, MOUNTED_AT + 1),
        np.array(groups, np.int64).reshape(-1, GROUP_DEPTH + 1),
        np.array(members, np.int64).reshape(-1, 4),
        -1 if lamp is None else numbers[lamp],
    )


def _laid_out(
    group: str, props: Mapping[str, PropTable]
) -> tuple[list[tuple[str, int, int, int]], int, int]:
    """Each member's first cell and turn, then the group's width and depth. Rows are centred."""
    members, group_width, back = [], 1, 0
    for row in rows_of(group):
        sizes = [(1, 1, 1) if name == SPACE else props[name].size for name, _ in row]
        sizes = [
            size[::-1] if turn % 2 else size for size, (_, turn) in zip(sizes, row, strict=True)
        ]
        row_width = sum(width for width, _, _ in sizes)
        left = -(row_width // 2)
        for (name, turn), (width, height, depth) in zip(row, sizes, strict=True):
            # A prop turns about its first cell, which so comes to lie in another corner.
            x = left + (width - 1) * (turn in (NORTH, WEST))
            z = back + (depth - 1) * (turn in (EAST, NORTH))
            if name != SPACE:
                rank = -width * depth, abs(2 * left + width - 1), -height
                members.append((rank, (name, x, z, turn)))
            left += width
        group_width = max(group_width, row_width)
        back += max((depth for _, _, depth in sizes), default=1)
    return [member for _, member in sorted(members)], group_width, back

"""A room kind's furniture as tables of integers, which the kernels read."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple, get_args

from levelsmith.core.randomness import odds
from levelsmith.core.records import Records, blank_records, records_of
from levelsmith.themes.furniture import SPACE, Furnishing, Place, rows_of
from levelsmith.themes.props.sculpting import Props
from levelsmith.themes.props.tables import PropTable
from levelsmith.voxel.box import EAST, NORTH, WEST

PLACES: tuple[Place, ...] = get_args(Place)
HEAD, CENTRE, ROWS, AISLE, GRID, CORNERS, BAYS, PIERS, WALLS, EDGES, SCATTERED = range(11)
# These places are for tracks, which must run on unbroken.
AXIS, LANES, CROSSINGS = range(SCATTERED + 1, len(PLACES))

STANDS, IS_MOUNTED, HANGS = range(3)
_SUPPORTS = {"floor": STANDS, "none": STANDS, "wall": IS_MOUNTED, "ceiling": HANGS}

# Where a prop needs free floor beside it, so that one who climbs into it can leave.
NO_SIDE, IN_FRONT, ALL_ROUND = range(3)


class Prop(NamedTuple):
    width: int
    height: int
    depth: int
    support: int
    is_solid: int
    light: int
    lit_layer: int
    is_uneven: int
    """A tall prop is uneven if it leaves some cells of its box empty."""
    stretches: int
    free_floor: int


class Rule(NamedTuple):
    """One furnishing."""

    place: int
    first_group: int
    group_count: int
    threshold: int
    most: int
    gap: int
    mounted_at: int


class Group(NamedTuple):
    """Its largest member comes first, and the others are placed only if that one fits."""

    first_member: int
    end_member: int
    width: int
    depth: int


class Member(NamedTuple):
    """A prop, whose x, z and turn count from the middle of its group's back."""

    number: int
    x: int
    z: int
    turn: int


class Catalog(NamedTuple):
    props: Records[Prop]
    """Each of the theme's props, in the theme's order."""
    rules: Records[Rule]
    groups: Records[Group]
    members: Records[Member]
    lamp: int
    """The number of the prop that lights what no torch can reach, or -1."""


def catalog_of(
    furniture: Sequence[Furnishing], props: Props, lamp: str | None, amount: float
) -> Catalog:
    """`amount` scales every chance, but a room keeps its centrepieces unless it is 0."""
    numbers = {name: number for number, name in enumerate(props)}
    used = {lamp} if lamp else set()
    rules: list[Rule] = []
    groups: list[Group] = []
    members: list[Member] = []
    for each in furniture if amount else ():
        chance = each.chance if each.at in ("head", "centre") else min(each.chance * amount, 1)
        place, count = PLACES.index(each.at), len(each.props)
        rule = Rule(place, len(groups), count, odds(chance), each.most, each.gap, each.height)
        rules.append(rule)
        for group in each.props:
            laid, width, depth = _laid_out(group, props.tables)
            groups.append(Group(len(members), len(members) + len(laid), width, depth))
            members += [Member(numbers[name], x, z, turn) for name, x, z, turn in laid]
            used.update(name for name, *_ in laid)
    sizes = blank_records(Prop, len(props))
    for name in used:
        table = props.tables[name]
        is_uneven = table.size[1] > 1 and len(props[name].pieces) < math.prod(table.size)
        free_floor = NO_SIDE
        if table.piece:
            free_floor = IN_FRONT if table.piece.is_left_in_front else ALL_ROUND
        sizes[numbers[name]] = Prop(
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
        records_of(Rule, rules),
        records_of(Group, groups),
        records_of(Member, members),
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

"""The course of the way in: a ramp or cutting from the apron to where the ground can be walked."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError
from levelsmith.voxel.box import EAST, FACINGS, SOUTH, WEST, Box, Cell
from levelsmith.voxel.terrain.ground import Terrain

HALF_WIDTH = 3

# How far past the footprint a straight course may run before it turns, and after it has.
_LONGEST_STRAIGHT = 192
_LONGEST_AFTER_TURN = 2048


class Leg(NamedTuple):
    """A straight stretch from (x, z) on: the height of its paving at each cell."""

    x: int
    z: int
    turn: int
    levels: tuple[int, ...]

    @property
    def box(self) -> Box:
        """Its paving, from the lowest level to the highest."""
        footprint = Box.strip((self.x, 0, self.z), self.turn, len(self.levels), HALF_WIDTH)
        return footprint.layers(min(self.levels), max(self.levels) + 1)

    @property
    def column_levels(self) -> NDArray[np.int64]:
        """The height of the paving, as an array that broadcasts to its box's [z, x] columns."""
        if self.turn == SOUTH:
            return np.array(self.levels)[:, None]
        from_west_to_east = self.levels if self.turn == EAST else tuple(reversed(self.levels))
        return np.array([from_west_to_east])


def plan_causeway(terrain: Terrain, start: Cell, edge_z: int, half_width: int) -> tuple[Leg, ...]:
    """The legs that lead south from the paving at `start` and out of the footprint.

    Ground that falls or rises faster than a stair is met by turning along it past `edge_z`.
    """
    x, level, z = start
    inside = max(edge_z - z, 0)
    levels, needed = _follow(terrain, (x, level, z + 1), SOUTH, inside, _LONGEST_STRAIGHT)
    if needed:
        return (Leg(x, z + 1, SOUTH, levels[:needed]),)
    level = levels[inside]
    to_landing = Leg(x, z + 1, SOUTH, levels[: inside + 1] + (level,) * (2 * HALF_WIDTH + 1))
    landing_z = z + inside + HALF_WIDTH + 2
    legs = []
    for turn in (EAST, WEST):
        first = (x + FACINGS[turn][0] * (HALF_WIDTH + 1), level, landing_z)
        levels, needed = _follow(terrain, first, turn, half_width, _LONGEST_AFTER_TURN)
        if needed:
            legs.append(Leg(first[0], landing_z, turn, levels[:needed]))
    if not legs:
        raise InputError(
            f"the terrain south of the entrance at {start} is too steep for any stair to meet it; "
            "move shape.center to gentler ground"
        )
    return to_landing, min(legs, key=lambda leg: len(leg.levels))


def _follow(
    terrain: Terrain, first: Cell, turn: int, inside: int, longest: int
) -> tuple[tuple[int, ...], int]:
    """Levels that move one a step towards the ground, and how many to build (0 if they miss it).

    The first `inside` cells lie in the footprint, and a walker must get past all of them, and
    past the wall that lines the end of a cutting.
    """
    x, level, z = first
    dx, dz = FACINGS[turn]
    reach = inside + longest
    line = Box.spanning(first, (x + reach * dx, level, z + reach * dz))
    levels: list[int] = []
    needed = 1
    for ground in terrain.heights(line).ravel()[:: dx + dz].tolist():
        level = min(max(ground, level - 1), level + 1)
        levels.append(level)
        if level != ground:
            needed = len(levels) + 1
        elif len(levels) > max(inside, needed + 1):
            return tuple(levels), needed
    return tuple(levels), 0

"""What a plugin is shown of a dungeon: its rooms once they are built and furnished."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass

from levelsmith.core.errors import InputError, quoted
from levelsmith.dungeon.flows import Flow
from levelsmith.dungeon.rooms.interior import Interior
from levelsmith.voxel.box import Box, Cell


class BuiltRoom:
    def __init__(self, interior: Interior) -> None:
        self._interior, room = interior, interior.room
        self.name, self.number, self.floor = room.name, room.number, room.floor
        self.kind = room.design.kind.name
        self.progress = room.progress
        """How far along the quest it lies, from 0 at the start to 1."""
        self.doorways = room.doorways
        self.box = interior.air
        """The box round all that is hollow."""
        (west, _, north), (east, _, south) = self.box
        self.center: Cell = (west + east) // 2, room.y, (north + south) // 2
        """Its middle, at the height of the feet of one who stands in a doorway."""

    def __repr__(self) -> str:
        return f"<BuiltRoom {self.name}, a {self.kind}>"

    def claim(self, side: int = 1) -> Cell | None:
        """Take a square of free floor, as near the middle as can be, and give its middle cell.

        A lane is kept free all around it, so nothing that is built on it blocks a way. The result
        is None if the room has no such square left.
        """
        if not isinstance(side, int) or side < 1 or side % 2 == 0:
            raise InputError(f"side is {quoted(side)}; it must be an odd number, such as 1 or 3")
        for middle in sorted(self._free, key=self._distance_from_center):
            square = _square(middle, side)
            if not all(cell in self._free for cell in square.cells()):
                continue
            with_lane = square.grown(1, 0, 1).cells()
            if self._walked.issuperset(with_lane):
                self._walked.difference_update(square.cells())
                self._free.difference_update(with_lane)
                return middle
        return None

    @functools.cached_property
    def _free(self) -> set[Cell]:
        return set(self._interior.free_floor())

    @functools.cached_property
    def _walked(self) -> set[Cell]:
        return set(self._interior.dry_floor())

    def _distance_from_center(self, cell: Cell) -> tuple[int, Cell]:
        return sum((a - b) ** 2 for a, b in zip(cell, self.center, strict=True)), cell


@dataclass(frozen=True)
class Site:
    """The whole dungeon."""

    flow: Flow
    rooms: Mapping[str, BuiltRoom]
    """By their names, in the order of the flow."""
    bounds: Box


def _square(middle: Cell, side: int) -> Box:
    return Box.spanning(middle, middle).grown(side // 2, 0, side // 2)

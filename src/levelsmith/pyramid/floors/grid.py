"""Places on a floor's grid. Columns run east and rows south, from 0 on the pyramid's axis."""

from collections.abc import Iterable
from typing import NamedTuple

from levelsmith.pyramid.seals import Gem
from levelsmith.voxel.box import FACINGS


class GridRect(NamedTuple):
    """A rectangle of grid cells, both ends included."""

    west: int
    north: int
    east: int
    south: int

    def fits(self, radius: int) -> bool:
        return max(-self.west, -self.north, self.east, self.south) <= radius

    def slices(self, radius: int) -> tuple[slice, slice]:
        """Where it lies in a [row, column] array of a grid."""
        west, north, east, south = self
        return slice(north + radius, south + radius + 1), slice(west + radius, east + radius + 1)

    def distance_to(self, column: int, row: int) -> int:
        """The steps from its nearest cell to another. It is 0 for one of its own."""
        across = max(self.west - column, column - self.east, 0)
        return across + max(self.north - row, row - self.south, 0)

    def clear_of(self, others: "Iterable[GridRect]") -> bool:
        """Whether at least one cell lies between it and each of the others.

        Rectangles kept apart like this can never cut a floor in two, if narrower than the grid.
        """
        west, north, east, south = self.west - 1, self.north - 1, self.east + 1, self.south + 1
        for other_west, other_north, other_east, other_south in others:
            if (
                other_west <= east
                and west <= other_east
                and other_north <= south
                and north <= other_south
            ):
                return False
        return True


class KeyPlace(NamedTuple):
    """Where the key to a seal lies: in a room, or in one cell of corridor."""

    gem: Gem
    rect: GridRect


class Stair(NamedTuple):
    """A straight stair from its foot cell, over `length` cells, to a cell of the floor above."""

    column: int
    row: int
    turn: int
    length: int

    def cell(self, steps: int) -> tuple[int, int]:
        dx, dz = FACINGS[self.turn]
        return self.column + dx * steps, self.row + dz * steps

    @property
    def foot(self) -> tuple[int, int]:
        return self.column, self.row

    @property
    def head(self) -> tuple[int, int]:
        return self.cell(self.length + 1)

    @property
    def rect(self) -> GridRect:
        """The cells that it takes from both floors."""
        north_west, south_east = sorted([self.cell(1), self.cell(self.length)])
        return GridRect(*north_west, *south_east)

"""Boxes of cells. Axes are right-handed: x east, y up, z south. Arrays are indexed [y, z, x]."""

import functools
import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Cell = tuple[int, int, int]
# Many cells at once, as an array with a row of (x, y, z) for each.
Cells = NDArray[np.int64]

CHUNK = 16
ORIGIN = (0, 0, 0)

# A turn is a number of quarter turns from south, anticlockwise as seen from above.
SOUTH, EAST, NORTH, WEST = range(4)
# For each turn, the (dx, dz) of one step in the direction that it faces.
FACINGS = ((0, 1), (1, 0), (0, -1), (-1, 0))

# Features make boxes by the thousand, and this takes half as long as calling the class.
_new = tuple.__new__


def turned(dx: int, dz: int, turn: int) -> tuple[int, int]:
    """An offset after quarter turns about y, anticlockwise as seen from above."""
    sine, cosine = FACINGS[turn % 4]
    return dx * cosine + dz * sine, dz * cosine - dx * sine


def stepped(cell: Cell, turn: int, steps: int) -> Cell:
    """The cell that lies so many steps from another, in the direction that `turn` faces."""
    x, y, z = cell
    dx, dz = FACINGS[turn % 4]
    return x + steps * dx, y, z + steps * dz


class Box(NamedTuple):
    """The cells from `lo` up to but not including `hi`, each (x, y, z)."""

    lo: Cell
    hi: Cell

    @classmethod
    def spanning(cls, one: Cell, other: Cell) -> "Box":
        """The box with these two cells, both included, at opposite corners."""
        (ax, ay, az), (bx, by, bz) = one, other
        if ax > bx:
            ax, bx = bx, ax
        if ay > by:
            ay, by = by, ay
        if az > bz:
            az, bz = bz, az
        return _new(cls, ((ax, ay, az), (bx + 1, by + 1, bz + 1)))

    @classmethod
    def strip(cls, first: Cell, turn: int, length: int, half: int, height: int = 1) -> "Box":
        """A box that runs `length` cells from `first`, in the direction that `turn` faces.

        It reaches `half` cells to each side of that line, and `height` layers up from it.
        """
        x, y, z = first
        dx, dz = FACINGS[turn % 4]
        last_x, last_z = x + (length - 1) * dx, z + (length - 1) * dz
        aside_x, aside_z = half * dz, half * dx
        return cls.spanning(
            (x - aside_x, y, z - aside_z), (last_x + aside_x, y + height - 1, last_z + aside_z)
        )

    @classmethod
    def doorway(cls, middle: Cell, turn: int, half: int, height: int) -> "Box":
        """An upright box, one cell thick, across a passage that runs the way `turn` faces.

        `middle` is the middle of its lowest layer, and it is `2 * half + 1` wide.
        """
        return cls.strip(middle, turn, 1, half, height)

    @property
    def shape(self) -> tuple[int, int, int]:
        """The shape of an array that holds the box: (height, depth, width)."""
        (x0, y0, z0), (x1, y1, z1) = self
        return y1 - y0, z1 - z0, x1 - x0

    @property
    def volume(self) -> int:
        height, depth, width = self.shape
        return height * depth * width

    def grown(self, x: int, y: int, z: int) -> "Box":
        """The box with this many more cells on both sides of each axis."""
        (x0, y0, z0), (x1, y1, z1) = self
        return _new(Box, ((x0 - x, y0 - y, z0 - z), (x1 + x, y1 + y, z1 + z)))

    def layers(self, bottom: int, top: int) -> "Box":
        """The same footprint, from layer `bottom` up to but not including `top`."""
        (x0, _, z0), (x1, _, z1) = self
        return _new(Box, ((x0, bottom, z0), (x1, top, z1)))

    def layer(self, y: int) -> "Box":
        """The same footprint, in the one layer at height `y`."""
        (x0, _, z0), (x1, _, z1) = self
        return _new(Box, ((x0, y, z0), (x1, y + 1, z1)))

    def moved(self, offset: Cell) -> "Box":
        (x0, y0, z0), (x1, y1, z1) = self
        dx, dy, dz = offset
        return _new(Box, ((x0 + dx, y0 + dy, z0 + dz), (x1 + dx, y1 + dy, z1 + dz)))

    def turned(self, turn: int) -> "Box":
        """The box after quarter turns about the column at x=0, z=0."""
        (x0, y0, z0), (x1, y1, z1) = self
        first_x, first_z = turned(x0, z0, turn)
        last_x, last_z = turned(x1 - 1, z1 - 1, turn)
        return Box.spanning((first_x, y0, first_z), (last_x, y1 - 1, last_z))

    def cells(self) -> list[Cell]:
        (x0, y0, z0), (x1, y1, z1) = self
        return list(itertools.product(range(x0, x1), range(y0, y1), range(z0, z1)))

    def in_whole_chunks(self) -> "Box":
        """The box grown to the borders of the chunks that it meets."""
        x0, y0, z0 = (part - part % CHUNK for part in self.lo)
        x1, y1, z1 = (part + (-part % CHUNK) for part in self.hi)
        return Box((x0, y0, z0), (x1, y1, z1))

    def holds(self, cell: Cell) -> bool:
        """Whether a cell lies in the box."""
        (x0, y0, z0), (x1, y1, z1) = self
        return x0 <= cell[0] < x1 and y0 <= cell[1] < y1 and z0 <= cell[2] < z1

    def contains(self, other: "Box") -> bool:
        """Whether all of another box lies in this one."""
        return self.overlap(other) == other

    def meets(self, other: "Box") -> bool:
        """Whether the two boxes share any cell."""
        (x0, y0, z0), (x1, y1, z1) = self
        (west, bottom, north), (east, top, south) = other
        return x0 < east and west < x1 and y0 < top and bottom < y1 and z0 < south and north < z1

    def overlap(self, other: "Box") -> "Box":
        """The cells that lie in both boxes, which must meet."""
        (x0, y0, z0), (x1, y1, z1) = self
        (west, bottom, north), (east, top, south) = other
        lo = max(x0, west), max(y0, bottom), max(z0, north)
        return _new(Box, (lo, (min(x1, east), min(y1, top), min(z1, south))))

    def joined(self, other: "Box") -> "Box":
        """The least box that contains both."""
        (x0, y0, z0), (x1, y1, z1) = self
        (west, bottom, north), (east, top, south) = other
        lo = min(x0, west), min(y0, bottom), min(z0, north)
        return _new(Box, (lo, (max(x1, east), max(y1, top), max(z1, south))))

    def slices(self, origin: Cell) -> tuple[slice, slice, slice]:
        """The slices that pick the box out of a [y, z, x] array whose first cell is `origin`."""
        (x0, y0, z0), (x1, y1, z1) = self
        x, y, z = origin
        return (
            slice(max(y0 - y, 0), max(y1 - y, 0)),
            slice(max(z0 - z, 0), max(z1 - z, 0)),
            slice(max(x0 - x, 0), max(x1 - x, 0)),
        )


def cells_within(cells: Cells, box: Box) -> NDArray[np.intp]:
    """The indices of those cells that lie in a box."""
    # NumPy is slow along an axis of three, and after one side few cells are left to test.
    x = cells[:, 0]
    found = np.flatnonzero((x >= box.lo[0]) & (x < box.hi[0]))
    for axis in (2, 1):
        along = cells[found, axis]
        found = found[(along >= box.lo[axis]) & (along < box.hi[axis])]
    return found


def cells_from(origins: Cells, offsets: Sequence[Cell]) -> Cells:
    """The cells at some offsets from each of many origins: all for the first offset, and so on."""
    return (_steps(*map(tuple, offsets)).repeat(len(origins), axis=1) + origins).reshape(-1, 3)


# Features ask for the same offsets on every floor.
@functools.lru_cache(maxsize=64)
def _steps(*offsets: tuple[int, ...]) -> Cells:
    return np.array(offsets, np.int64).reshape(-1, 1, 3)


def chunk_of(cell: Cell) -> Cell:
    """The coordinates of the chunk that holds a cell."""
    x, y, z = cell
    return x // CHUNK, y // CHUNK, z // CHUNK


def cube_at(at: Cell, side: int = CHUNK) -> Box:
    """The chunk with these coordinates, or the cube on a grid of another side."""
    x, y, z = at[0] * side, at[1] * side, at[2] * side
    return Box((x, y, z), (x + side, y + side, z + side))

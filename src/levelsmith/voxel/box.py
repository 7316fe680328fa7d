"""Boxes of cells. Axes are right-handed: x east, y up, z south. Arrays are indexed [y, z, x]."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Cell = tuple[int, int, int]

CHUNK = 16

# The [dx, dz] that a thing faces after 0 to 3 quarter turns: south, east, north, west.
FACINGS = ((0, 1), (1, 0), (0, -1), (-1, 0))


def turned(dx: int, dz: int, turn: int) -> tuple[int, int]:
    """An offset after quarter turns about y, anticlockwise as seen from above."""
    sine, cosine = FACINGS[turn % 4]
    return dx * cosine + dz * sine, dz * cosine - dx * sine


class Box(NamedTuple):
    """The cells from `lo` up to but not including `hi`, each (x, y, z)."""

    lo: Cell
    hi: Cell

    @classmethod
    def spanning(cls, one: Cell, other: Cell) -> "Box":
        """The box with these two cells, both included, at opposite corners."""
        (ax, ay, az), (bx, by, bz) = one, other
        lo = min(ax, bx), min(ay, by), min(az, bz)
        return cls(lo, (max(ax, bx) + 1, max(ay, by) + 1, max(az, bz) + 1))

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
        return Box((x0 - x, y0 - y, z0 - z), (x1 + x, y1 + y, z1 + z))

    def layers(self, bottom: int, top: int) -> "Box":
        """The same footprint, from layer `bottom` up to but not including `top`."""
        return Box((self.lo[0], bottom, self.lo[2]), (self.hi[0], top, self.hi[2]))

    def in_whole_chunks(self) -> "Box":
        """The box grown to the borders of the chunks that it meets."""
        x0, y0, z0 = (part - part % CHUNK for part in self.lo)
        x1, y1, z1 = (part + -part % CHUNK for part in self.hi)
        return Box((x0, y0, z0), (x1, y1, z1))

    def holds(self, cell: Cell) -> bool:
        (x0, y0, z0), (x1, y1, z1) = self
        return x0 <= cell[0] < x1 and y0 <= cell[1] < y1 and z0 <= cell[2] < z1

    def contains(self, other: "Box") -> bool:
        return self.overlap(other) == other

    def meets(self, other: "Box") -> bool:
        (x0, y0, z0), (x1, y1, z1) = self
        (a0, b0, c0), (a1, b1, c1) = other
        return x0 < a1 and a0 < x1 and y0 < b1 and b0 < y1 and z0 < c1 and c0 < z1

    def overlap(self, other: "Box") -> "Box":
        """The cells that lie in both boxes, which must meet."""
        x0, y0, z0 = map(max, self.lo, other.lo)
        x1, y1, z1 = map(min, self.hi, other.hi)
        return Box((x0, y0, z0), (x1, y1, z1))

    def slices(self, origin: Cell) -> tuple[slice, slice, slice]:
        """The part of the box that lies in an array whose first cell is `origin`."""
        (x0, y0, z0), (x1, y1, z1) = self
        x, y, z = origin
        return (
            slice(max(y0 - y, 0), max(y1 - y, 0)),
            slice(max(z0 - z, 0), max(z1 - z, 0)),
            slice(max(x0 - x, 0), max(x1 - x, 0)),
        )


def cells_within(cells: NDArray[np.int64], box: Box) -> NDArray[np.intp]:
    """The numbers of the rows of (x, y, z) that lie in a box."""
    return np.flatnonzero(((cells >= box.lo) & (cells < box.hi)).all(axis=1))


def chunk_of(cell: Cell) -> Cell:
    """The coordinates of the chunk that holds a cell."""
    x, y, z = cell
    return x // CHUNK, y // CHUNK, z // CHUNK


def cube_at(at: Cell, side: int = CHUNK) -> Box:
    """The chunk with these coordinates, or the cube on a grid of another side."""
    x, y, z = at[0] * side, at[1] * side, at[2] * side
    return Box((x, y, z), (x + side, y + side, z + side))

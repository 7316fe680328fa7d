"""Bins, which let a small box be painted without reading every stroke of its drawing.

A bin is a strip one chunk deep that runs from west to east. It holds the strokes that touch it.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import lean_kernel
from levelsmith.voxel.box import CHUNK, Box
from levelsmith.voxel.painting.strokes import (
    LAYER,
    NUMBER,
    STROKE_COLUMNS,
    Y0,
    Y1,
    Z0,
    Z1,
    Strokes,
    Table,
)

# A drawing keeps 32-bit numbers, so coordinates are clipped to this.
_FARTHEST = 2**31 - 1


def gathered(tables: Sequence[Table], first_numbers: Iterable[int], heights: range) -> Strokes:
    """Join several tables of strokes, keeping in order those that touch a range of heights.

    Each table's numbers are made to count from its entry in `first_numbers`.
    """
    merged = np.empty((sum(map(len, tables)), STROKE_COLUMNS), np.int32)
    count = 0
    for table, first_number in zip(tables, first_numbers, strict=False):
        count = _gather(table, first_number, heights.start, heights.stop, merged, count)
    return merged[:count]


class Bins(NamedTuple):
    """The strokes of all bins from north to south, in one table."""

    starts: Table
    """The strokes of bin n run from `starts[n]` up to `starts[n + 1]`."""
    strokes: Strokes
    first_z: int
    """The north edge of the first bin."""

    @classmethod
    def of(cls, strokes: Strokes, rank: NDArray[np.int32]) -> "Bins":
        """A bin holds its strokes by rising rank, and those of equal rank in the table's order."""
        if not len(strokes):
            return cls(np.zeros(1, np.int64), strokes, 0)
        first_bins, last_bins = strokes[:, Z0] // CHUNK, (strokes[:, Z1] - 1) // CHUNK
        first = int(first_bins.min())
        starts = np.zeros(int(last_bins.max()) - first + 3, np.int64)
        rows = np.empty(int((last_bins - first_bins).sum()) + len(strokes), np.int64)
        _sort_into_bins(first_bins, last_bins, rank.argsort(kind="stable"), first, starts, rows)
        return cls(starts[:-1], strokes.take(rows, axis=0), first * CHUNK)

    def over(self, box: Box) -> Strokes:
        """The strokes of every bin that the box touches."""
        count = len(self.starts) - 1
        northmost = (box.lo[2] - self.first_z) // CHUNK
        southmost = (box.hi[2] - 1 - self.first_z) // CHUNK
        first, end = min(max(northmost, 0), count), min(max(southmost + 1, 0), count)
        return self.strokes[self.starts[first] : self.starts[end]]


@lean_kernel
def _gather(
    table: Table, first_number: int, bottom: int, top: int, merged: Strokes, count: int
) -> int:
    """Add to the `count` strokes that are merged so far, and return how many there are now."""
    for row in range(len(table)):
        if table[row, Y0] < top and table[row, Y1] > bottom and table[row, Z0] < table[row, Z1]:
            for column in range(LAYER + 1):
                merged[count, column] = min(max(table[row, column], -_FARTHEST), _FARTHEST)
            merged[count, NUMBER] = table[row, NUMBER] + first_number
            count += 1
    return count


@lean_kernel
def _sort_into_bins(
    first_bins: NDArray[np.int32],
    last_bins: NDArray[np.int32],
    order: Table,
    first: int,
    starts: Table,
    rows: Table,
) -> None:
    """A counting sort, which lists the rows of each bin. `first` is the northmost bin."""
    # The count of bin n goes into place n + 2. After the running sum, place n + 1 then holds the
    # start of bin n. Filling moves that on to the bin's end, which is the start of bin n + 1.
    for row in range(len(order)):
        for bin_ in range(first_bins[row] - first, last_bins[row] - first + 1):
            starts[bin_ + 2] += 1
    for place in range(1, len(starts)):
        starts[place] += starts[place - 1]
    for place in range(len(order)):
        row = order[place]
        for bin_ in range(first_bins[row] - first, last_bins[row] - first + 1):
            rows[starts[bin_ + 1]] = row
            starts[bin_ + 1] += 1

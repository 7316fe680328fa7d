"""Bins, which let a small box be painted without reading every operation or anchor of its slab.

A bin is a strip one chunk deep that runs from west to east. It lists the rows that touch it.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from levelsmith.core.kernels import inlined, kernel, lean_kernel
from levelsmith.voxel.box import CHUNK, Box
from levelsmith.voxel.painting.operations import X0, X1, Y0, Y1, Z0, Z1, Spans, Table

# Spans are 32-bit numbers, so coordinates are clipped to this.
_FARTHEST = 2**31 - 1


def gathered(tables: Sequence[Table], offsets: Table, heights: range) -> Table:
    """Join several tables into one, keeping in order the rows that touch a range of heights.

    Each table has a row of `offsets`, which is added to all of its rows.
    """
    merged = np.empty((sum(map(len, tables)), offsets.shape[1]), np.int64)
    count = 0
    for table, offset in zip(tables, offsets, strict=True):
        count += _gather(table, offset, heights.start, heights.stop, merged[count:])
    merged.resize((count, merged.shape[1]), refcheck=False)
    return merged


class Bins(NamedTuple):
    """The entries of all bins from north to south, in one list. Each names a row of a table."""

    starts: Table
    """The entries of bin n run from `starts[n]` up to `starts[n + 1]`."""
    rows: Table
    spans: Spans
    """The x and y ranges of each entry's row, so that a kernel skips far rows without a look."""
    first_z: int
    """The north edge of the first bin."""

    @classmethod
    def of(cls, table: Table, rank: Table) -> "Bins":
        """Bin a table. A bin lists its rows by rising rank, and equal ranks in table order."""
        return cls(*_bin(table, np.argsort(rank, kind="stable")))

    def over(self, box: Box) -> tuple[Table, Spans]:
        """The rows and spans of every bin that the box touches."""
        count = len(self.starts) - 1
        northmost = (box.lo[2] - self.first_z) // CHUNK
        southmost = (box.hi[2] - 1 - self.first_z) // CHUNK
        first, end = min(max(northmost, 0), count), min(max(southmost + 1, 0), count)
        entries = slice(self.starts[first], self.starts[end])
        return self.rows[entries], self.spans[entries]


@lean_kernel
def _gather(table: Table, offset: Table, bottom: int, top: int, merged: Table) -> int:
    count = 0
    for row in table:
        if row[Y0] < top and row[Y1] > bottom and row[Z0] < row[Z1]:
            for column in range(len(offset)):
                merged[count, column] = row[column] + offset[column]
            count += 1
    return count


@inlined
def _chunks_along_z(table: Table, row: int) -> tuple[int, int]:
    """The z of the first chunk that a row touches, and of the one after its last."""
    return table[row, Z0] // CHUNK, (table[row, Z1] - 1) // CHUNK + 1


@kernel
def _bin(table: Table, order: Table) -> tuple[Table, Table, Spans, int]:
    """The fields of `Bins`, by a counting sort."""
    first, end = _FARTHEST, -_FARTHEST
    for row in order:
        north, south = _chunks_along_z(table, row)
        first, end = min(first, north), max(end, south)
    # The count of bin n goes into place n + 2. After the running sum, place n + 1 then holds the
    # start of bin n. Filling moves that on to the bin's end, which is the start of bin n + 1.
    starts = np.zeros(max(end - first, 0) + 2, np.int64)
    for row in order:
        north, south = _chunks_along_z(table, row)
        for number in range(north - first, south - first):
            starts[number + 2] += 1
    for place in range(1, len(starts)):
        starts[place] += starts[place - 1]
    rows, spans = np.zeros(starts[-1], np.int64), np.zeros((starts[-1], 4), np.int32)
    for row in order:
        north, south = _chunks_along_z(table, row)
        for number in range(north - first, south - first):
            entry = starts[number + 1]
            starts[number + 1] += 1
            rows[entry] = row
            for part, column in enumerate((X0, X1, Y0, Y1)):
                spans[entry, part] = min(max(table[row, column], -_FARTHEST), _FARTHEST)
    return starts[:-1], rows, spans, first * CHUNK

"""Tables of rows that start with a box, gathered for a slab and binned by row of chunks."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import kernel, lean_kernel
from levelsmith.voxel.box import CHUNK, Box
from levelsmith.voxel.painting.operations import X0, X1, Y0, Y1, Z0, Z1, Table

Spans = NDArray[np.int32]

_FARTHEST = 2**31 - 1


def gathered(tables: Sequence[Table], offsets: Table, heights: range) -> Table:
    """The rows that touch the heights, in order, each plus its table's row of `offsets`."""
    merged = np.empty((sum(map(len, tables)), offsets.shape[1]), np.int64)
    count = 0
    for table, offset in zip(tables, offsets, strict=True):
        count += _gather(table, offset, heights.start, heights.stop, merged[count:])
    merged.resize((count, merged.shape[1]), refcheck=False)
    return merged


class Bins(NamedTuple):
    """For each row of chunks from north to south, the table rows that touch it, in order."""

    starts: Table
    rows: Table
    spans: Spans
    """Each entry's x and y ranges, packed so that a kernel passes over the far ones quickly."""
    first_z: int

    @classmethod
    def of(cls, table: Table, rank: Table) -> "Bins":
        return cls(*_bin(table, np.argsort(rank, kind="stable")))

    def over(self, box: Box) -> tuple[Table, Spans]:
        """The rows and spans of every bin that the box touches."""
        count = len(self.starts) - 1
        first = min(max((box.lo[2] - self.first_z) // CHUNK, 0), count)
        end = min(max((box.hi[2] - 1 - self.first_z) // CHUNK + 1, 0), count)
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


@kernel
def _bin(table: Table, order: Table) -> tuple[Table, Table, Spans, int]:
    first, end = _FARTHEST, -_FARTHEST
    for row in order:
        first, end = (
            min(first, table[row, Z0] // CHUNK),
            max(end, (table[row, Z1] - 1) // CHUNK + 1),
        )
    # Counts go in two places on, so that filling the bins leaves each one's start in its place.
    starts = np.zeros(max(end - first, 0) + 2, np.int64)
    for row in order:
        for at in range(table[row, Z0] // CHUNK, (table[row, Z1] - 1) // CHUNK + 1):
            starts[at - first + 2] += 1
    for at in range(1, len(starts)):
        starts[at] += starts[at - 1]
    rows, spans = np.zeros(starts[-1], np.int64), np.zeros((starts[-1], 4), np.int32)
    for row in order:
        for at in range(table[row, Z0] // CHUNK, (table[row, Z1] - 1) // CHUNK + 1):
            entry = starts[at - first + 1]
            starts[at - first + 1] += 1
            rows[entry] = row
            for part, column in enumerate((X0, X1, Y0, Y1)):
                spans[entry, part] = min(max(table[row, column], -_FARTHEST), _FARTHEST)
    return starts[:-1], rows, spans, first * CHUNK

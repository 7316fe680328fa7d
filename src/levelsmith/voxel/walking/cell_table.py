"""A number for each of a few cells of a large box, in memory that grows only with those cells.

Cells are named by their place in the box's flattened array. Each run of 32 cells gets its part of
`values` when it is first written to. Until then it shares the first part, which stays empty.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import inlined, jitable

Numbers = NDArray[np.int32]
# Places in a flattened array.
Indices = NDArray[np.int64]

NONE = -1

_RUN_BITS = 5
_RUN = 1 << _RUN_BITS


class CellTable(NamedTuple):
    starts: Numbers
    """For each run of cells, where its values start."""
    values: Numbers
    used: NDArray[np.int64]
    """One number: how much of `values` is given out."""


def empty_table(volume: int, runs: int) -> CellTable:
    """A table for a box of this volume, with room for entries in that many runs of cells."""
    every_run = volume // _RUN + 1
    values = np.empty((min(runs, every_run) + 1) * _RUN, np.int32)
    values[:_RUN] = NONE
    return CellTable(np.zeros(every_run, np.int32), values, np.array([_RUN], np.int64))


@inlined
def look_up(table: CellTable, cell: int) -> int:
    """The cell's number, or `NONE`."""
    return int(table.values[table.starts[cell >> _RUN_BITS] + (cell & (_RUN - 1))])


@jitable
def store(table: CellTable, cell: int, number: int) -> bool:
    """Give a cell its number. False if the table is full."""
    run = cell >> _RUN_BITS
    if not table.starts[run]:
        start = table.used[0]
        if start == len(table.values):
            return False
        for place in range(start, start + _RUN):
            table.values[place] = NONE
        table.starts[run], table.used[0] = start, start + _RUN
    table.values[table.starts[run] + (cell & (_RUN - 1))] = number
    return True

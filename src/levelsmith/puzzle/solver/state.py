"""All that a search remembers, so that it can stop after any step and go on later."""

from typing import NamedTuple

import numpy as np

from levelsmith.puzzle.solver.board import Numbers
from levelsmith.puzzle.solver.table import Bits

# The entries of `State.tally`. A tiling adds its symmetries to TURNS, so each family of tilings
# that are turns of each other adds up to the board's number of symmetries.
TALLIES = 10
DEPTH, ARRIVED, STEPS, SOLUTIONS, TURNS, DEEPEST, BARE_CELLS, PACKED_AT, ANCHOR, SECOND_ANCHOR = (
    range(TALLIES)
)
NO_LIMIT = 1 << 62
DEAD_END = -1

# A kernel that calls another passes NumPy scalars, since each literal would be compiled for anew.
Flag = bool | np.bool_
Integer = int | np.int64


class State(NamedTuple):
    fitting: Bits
    """At each depth, the placements that fit and have not been tried."""
    row: Numbers
    """At each depth, the row of `Table.touching` whose placements are being tried."""
    chosen: Numbers
    left: Numbers
    """By row of `Table.touching`: a cell's bare quarters, or a kind's unplaced pieces."""
    cells: Numbers
    """The cells, with those not yet wholly covered first."""
    cell_place: Numbers
    words: Numbers
    """Scratch: the words of `fitting` that are not empty."""
    packed: Numbers
    """The placement in each of the table's spare columns. A search with none does not pack."""
    tally: Numbers

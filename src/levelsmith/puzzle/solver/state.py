"""All that a search remembers, so that it can stop after any step and go on later."""

from typing import NamedTuple

import numpy as np

from levelsmith.puzzle.parts import Integers
from levelsmith.puzzle.solver.table import Bits

# These are the entries of `State.tally`.
TALLIES = 11
(
    DEPTH,  # How many pieces are placed. It is -1 once the search has finished.
    ARRIVED,  # 1 if the search has just come down to this depth and has not chosen a row yet.
    STEPS,  # How many placements have been tried.
    SOLUTIONS,  # How many tilings have been counted.
    SYMMETRY_SUM,  # Each family of tilings adds the board's number of symmetries to this.
    BARE_CELLS,  # How many cells are not wholly covered.
    COMPACTED_AT,  # The depth from which the spare columns are in use, or NO_LIMIT.
    ANCHOR,  # This and the next are the kinds that `symmetry` keeps from turning.
    SECOND_ANCHOR,
    ANCHORS_FIRST_PLACED,  # 1 while the anchor is whichever piece is placed first.
    KEPT,  # In grading, how many pieces lay on the board in all the wins together.
) = range(TALLIES)

NO_LIMIT = 1 << 62
DEAD_END = -1

# A kernel passes NumPy scalars to another, since Numba would compile a version for each literal.
Flag = bool | np.bool_
Integer = int | np.int64


class State(NamedTuple):
    fitting: Bits
    """At each depth, the placements that fit and have not been tried."""
    row: Integers
    """At each depth, the row of `Table.touching` whose placements are being tried."""
    chosen: Integers
    """At each depth, the placement that was made."""
    left: Integers
    """For each row of `Table.touching`, a cell's bare quarters or a kind's unplaced pieces."""
    cells: Integers
    """The cells, with those not yet wholly covered first."""
    cell_index: Integers
    """Where each cell stands in `cells`."""
    words: Integers
    """Working memory, for a list of the words of `fitting` that are not empty."""
    compacted: Integers
    """The placement in each of the table's spare columns. If it is empty, nothing is compacted."""
    tally: Integers

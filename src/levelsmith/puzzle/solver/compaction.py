"""Copying the placements that still fit into the table's spare columns, once they are few.

Below that depth the search reads one group of words in each row, however wide the table is. The
copies keep their order, so the search takes the same steps.
"""

import numpy as np

from levelsmith.core.bits import count_bits, lowest_bit
from levelsmith.core.kernels import inlined, jitable
from levelsmith.puzzle.solver.state import COMPACTED_AT, DEPTH, State
from levelsmith.puzzle.solver.table import GROUP, ONE, Bits, Table, enter


@inlined
def words_in_use(state: State) -> tuple[int, int]:
    """The first word of a row that is in use at this depth, and the word just past the last."""
    spare = state.fitting.shape[1] - GROUP
    if state.tally[DEPTH] >= state.tally[COMPACTED_AT]:
        return spare, spare + GROUP
    # A table of one group has no spare group.
    return 0, spare or GROUP


@jitable
def compact_if_few(table: Table, state: State) -> None:
    """Copy the placements that fit at this depth into the spare columns, if there is room."""
    fitting = state.fitting[state.tally[DEPTH]]
    spare, count = len(fitting) - GROUP, 0
    for word in range(spare):
        count += count_bits(fitting[word])
    if count > len(state.compacted):
        return
    _clear(fitting, spare)
    for row in range(len(table.touching)):
        if state.left[row]:
            _clear(table.touching[row], spare)
            for side in range(4 if row < len(table.sparing) else 0):
                _clear(table.sparing[row, side], spare)
    count = 0
    for word in range(spare):
        bits = fitting[word]
        while bits:
            placement = state.compacted[count] = word * 64 + lowest_bit(bits)
            enter(table, placement, spare * 64 + count)
            fitting[spare + (count >> 6)] |= ONE << np.uint64(count & 63)
            bits &= bits - ONE
            count += 1
    state.tally[COMPACTED_AT] = state.tally[DEPTH]


@inlined
def _clear(line: Bits, first: int) -> None:
    for member in range(GROUP):
        line[np.uintp(first + member)] = 0

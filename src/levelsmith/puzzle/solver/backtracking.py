"""Depth-first search over the table.

At each depth a bitset holds the placements that still fit. The search takes the cell or the kind
with the fewest, and tries them one by one. A tried placement is struck out for the rest of that
depth, which is what keeps equal pieces from giving one tiling twice.
"""

from typing import Any

import numpy as np

from levelsmith.core.bits import count_bits, lowest_bit
from levelsmith.core.kernels import allocating, inlined, jitable, lean_kernel
from levelsmith.puzzle.level import WHOLE
from levelsmith.puzzle.parts import Integers
from levelsmith.puzzle.solver.board import Board
from levelsmith.puzzle.solver.compaction import compact_if_few, words_in_use
from levelsmith.puzzle.solver.spares import strike_spares_without_room
from levelsmith.puzzle.solver.state import (
    ANCHOR,
    ANCHORS_FIRST_PLACED,
    ARRIVED,
    BARE_CELLS,
    COMPACTED_AT,
    DEAD_END,
    DEPTH,
    NO_LIMIT,
    SECOND_ANCHOR,
    SOLUTIONS,
    STEPS,
    SYMMETRY_SUM,
    TALLIES,
    Flag,
    Integer,
    State,
)
from levelsmith.puzzle.solver.symmetry import (
    NO_ANCHOR,
    anchor_first_placed,
    break_symmetry,
    choose_anchors,
    count_tiling,
)
from levelsmith.puzzle.solver.table import (
    CELL_WEIGHT,
    COPIES,
    CORNER,
    END,
    END_WORD,
    FIRST_WORD,
    GROUP,
    KIND,
    ONE,
    SPARES,
    START,
    WEIGHT,
    Bits,
    Table,
    covering,
)

# `advance` returns one of these, to say why it stopped.
EXHAUSTED, FOUND, PAUSED = range(3)
# The index of any cell fits in this many bits.
_INDEX_BITS = 10

# These are the most steps, the most solutions and the greatest SYMMETRY_SUM to go on to.
Limits = tuple[Integer, Integer, Integer]


@allocating
def start_search(board: Board, table: Table, symmetric: Flag) -> State:
    """The state of a search that has placed nothing yet.

    With `symmetric`, most tilings that are turns of another are counted but not visited.
    """
    rows, words = table.touching.shape
    block = np.zeros((7, max(rows, words, table.pieces + 1, TALLIES)), np.int64)
    fitting = np.zeros((table.pieces + 1, words), np.uint64)
    left, cells, cell_index, tally = block[0], block[1], block[2], block[3]
    state = State(fitting, block[4], block[5], left, cells, cell_index, block[6], left[:0], tally)
    _lay_out(board.bare, table, state, symmetric and len(board.symmetries) > 1)
    return state


@lean_kernel
def _lay_out(bare: Integers, table: Table, state: State, needs_anchors: Flag) -> None:
    tally, bare_cells = state.tally, 0
    for cell in range(len(bare)):
        state.left[cell] = bare[cell]
        if bare[cell]:
            state.cells[bare_cells], state.cell_index[cell] = cell, bare_cells
            bare_cells += 1
    for kind in range(len(table.kinds)):
        state.left[len(bare) + kind] = table.kinds[kind, COPIES]
        for word in range(table.kinds[kind, FIRST_WORD], table.kinds[kind, END_WORD]):
            state.fitting[0, word] |= table.touching[len(bare) + kind, word]
    # A search that is plainly hopeless is finished before it begins.
    tally[DEPTH] = 0 if table.may_be_solvable else -1
    tally[ARRIVED], tally[BARE_CELLS], tally[COMPACTED_AT] = 1, bare_cells, NO_LIMIT
    tally[ANCHOR] = tally[SECOND_ANCHOR] = NO_ANCHOR
    if needs_anchors:
        choose_anchors(table, state)


def viable_placements(board: Board, table: Table) -> Bits:
    """The placements that are no dead end at once, when each is tried on the empty board."""
    state = start_search(board, table, False)
    state.tally[ARRIVED] = 0
    advance(board, table, state, (NO_LIMIT, NO_LIMIT, NO_LIMIT), True)
    viable: Bits = state.fitting[0]
    return viable


@lean_kernel
def advance(board: Board, table: Table, state: State, limits: Limits, probing: Flag) -> int:
    """Search until one of the `limits` is reached, or nothing is left.

    With `probing`, it does the work of `viable_placements`, which spares compiling all this twice.
    """
    tally = state.tally
    most_steps, most_solutions, most_symmetry_sum = limits
    while tally[DEPTH] >= 0:
        depth = tally[DEPTH]
        if tally[ARRIVED]:
            tally[ARRIVED] = 0
            if depth == 1 and tally[ANCHORS_FIRST_PLACED]:
                anchor_first_placed(board, table, state)
            elif depth < 2 and tally[ANCHOR] != NO_ANCHOR:
                break_symmetry(board, table, state)
            if not tally[BARE_CELLS]:
                state.row[depth] = DEAD_END
                count_tiling(board, table, state)
                if tally[SOLUTIONS] >= most_solutions or tally[SYMMETRY_SUM] >= most_symmetry_sum:
                    return FOUND
            else:
                if table.has_spares:
                    strike_spares_without_room(table, state)
                row = state.row[depth] = _tightest(table, state)
                # `break_symmetry` needs placements in their own columns, so depth 0 never compacts.
                if len(state.compacted) and 0 < depth < tally[COMPACTED_AT] and row != DEAD_END:
                    compact_if_few(table, state)
        column = next_placement(table, state)
        if probing:
            column = _next_probe(table, state, column)
        if column == DEAD_END:
            take_back(table, state)
        elif tally[STEPS] >= most_steps:
            return PAUSED
        else:
            place(table, state, column)
    return EXHAUSTED


@jitable
def _next_probe(table: Table, state: State, onward: int) -> Any:
    """Try every placement at depth 0, go no deeper than 1, and restore those that lead `onward`."""
    tried = state.tally[STEPS]
    if state.tally[DEPTH] == 0:
        return tried if tried < len(table.placements) else DEAD_END
    if onward != DEAD_END or not state.tally[BARE_CELLS]:
        state.fitting[0, (tried - 1) >> 6] |= ONE << np.uint64((tried - 1) & 63)
    return DEAD_END


@inlined
def _tightest(table: Table, state: State) -> int:
    """The row with the fewest placements that fit, or `DEAD_END` if some row has too few."""
    first, end = words_in_use(state)
    if end - first == GROUP:
        # This is the same call, but the compiler now knows the width and unrolls the loops.
        return _tightest_within(table, state, first, first + GROUP)
    return _tightest_within(table, state, first, end)


@inlined
def _tightest_within(table: Table, state: State, first: int, end: int) -> int:
    touching, left = table.touching, state.left
    fitting = state.fitting[state.tally[DEPTH]]
    cell_count = len(table.sparing)
    best, fewest = DEAD_END, NO_LIMIT
    for kind in range(len(table.kinds)):
        row = np.uintp(cell_count + kind)
        needed = left[row] - table.kinds[np.uintp(kind), SPARES]
        if needed > 0:
            # A kind needs one placement for each of its pieces, so only the surplus is a choice.
            options = -needed
            if end - first == GROUP:
                options += _shared_in_group(fitting, touching[row], first)
            else:
                for word in range(table.kinds[kind, FIRST_WORD], table.kinds[kind, END_WORD]):
                    options += count_bits(fitting[np.uintp(word)] & touching[row, np.uintp(word)])
            if options < 0:
                return DEAD_END
            weighed = options * table.kinds[kind, WEIGHT]
            if weighed < fewest:
                best, fewest = cell_count + kind, weighed
    if fewest == 0:
        return best
    filled = 0 if end - first == GROUP else _list_filled(fitting, end, state.words)
    # Where only spares are left, no kind was weighed, and any cell will do.
    options_to_beat = min((fewest + CELL_WEIGHT - 1) // CELL_WEIGHT, len(table.placements)) + 1
    # A cell's options and its index are packed in one number, so the least needs no branch.
    least = to_beat = options_to_beat << _INDEX_BITS
    for cell_index in range(state.tally[BARE_CELLS]):
        line = touching[np.uintp(state.cells[cell_index])]
        options = _shared_in_group(fitting, line, first) if end - first == GROUP else 0
        for at in range(0, filled, GROUP):
            for member in range(GROUP):
                index = np.uintp(state.words[np.uintp(at + member)])
                options += count_bits(fitting[index] & line[index])
            if options >= least >> _INDEX_BITS:
                break
        if options == 0:
            return DEAD_END
        least = min(least, options << _INDEX_BITS | cell_index)
    return best if least == to_beat else int(state.cells[least & (1 << _INDEX_BITS) - 1])


@inlined
def _list_filled(fitting: Bits, end: int, words: Integers) -> int:
    """List the words that are not empty, and pad the list to whole groups with an empty one."""
    filled = 0
    # Small pieces come last and fit most places. Counting them first rules a cell out soonest.
    for word in range(end - 1, -1, -1):
        words[filled] = word
        filled += fitting[word] != 0
    while filled % GROUP:
        words[filled] = end - 1
        filled += 1
    return filled


@inlined
def _shared_in_group(one: Bits, other: Bits, first: int) -> int:
    """How many bits two bitsets share in the group of words that starts at `first`."""
    shared = 0
    for member in range(GROUP):
        word = np.uintp(first + member)
        shared += count_bits(one[word] & other[word])
    return shared


@inlined
def next_placement(table: Table, state: State) -> int:
    """The column of the next placement to try at this depth, or `DEAD_END` if none is left.

    A placement's column is its number, unless the search has compacted.
    """
    depth = state.tally[DEPTH]
    row = state.row[depth]
    if row != DEAD_END:
        first, end = words_in_use(state)
        for word in range(first, end):
            untried = state.fitting[depth, np.uintp(word)] & table.touching[row, np.uintp(word)]
            if untried:
                return word * 64 + lowest_bit(untried)
    return DEAD_END


@jitable
def place(table: Table, state: State, column: int) -> None:
    """Go one depth down by making a placement, and strike out those that clash with it."""
    tally, left, touching = state.tally, state.left, table.touching
    depth = tally[DEPTH]
    first, end = words_in_use(state)
    words = range(np.uintp(first), np.uintp(end))
    before, after = state.fitting[depth], state.fitting[depth + 1]
    before[column >> 6] ^= ONE << np.uint64(column & 63)
    placement = state.chosen[depth] = state.compacted[column - 64 * first] if first else column
    entry = table.placements[np.uintp(placement)]
    row, corner = np.uintp(len(table.sparing) + entry[KIND]), entry[CORNER]
    left[row] -= 1
    # Once a kind has no piece left, this mask strikes out all of its placements.
    spent = ~np.uint64(0) if left[row] == 0 else np.uint64(0)
    for word in words:
        after[word] = before[word] & ~(touching[row, word] & spent)
    for index in range(entry[START], entry[END]):
        part = table.parts[np.uintp(index)]
        cell = np.uintp(corner + (part >> 4))
        if part & WHOLE == WHOLE:
            for word in words:
                after[word] &= ~touching[cell, word]
        else:
            for word in words:
                after[word] &= ~covering(table, cell, part & WHOLE, word, False)
        left[cell] ^= part & WHOLE
        if not left[cell]:
            # The cell is now covered, so it swaps places with the last of the bare cells.
            tally[BARE_CELLS] -= 1
            bare, at = np.uintp(tally[BARE_CELLS]), np.uintp(state.cell_index[cell])
            last = np.uintp(state.cells[bare])
            state.cells[at], state.cell_index[last] = last, at
            state.cells[bare], state.cell_index[cell] = cell, bare
    tally[DEPTH], tally[ARRIVED] = depth + 1, 1
    tally[STEPS] += 1


@jitable
def take_back(table: Table, state: State) -> None:
    """Go one depth up, and undo the placement that was made there."""
    tally = state.tally
    if tally[DEPTH] == tally[COMPACTED_AT]:
        tally[COMPACTED_AT] = NO_LIMIT
    tally[DEPTH] -= 1
    if tally[DEPTH] >= 0:
        entry = table.placements[np.uintp(state.chosen[tally[DEPTH]])]
        corner = entry[CORNER]
        state.left[len(table.sparing) + entry[KIND]] += 1
        for index in range(entry[START], entry[END]):
            part = table.parts[np.uintp(index)]
            cell = np.uintp(corner + (part >> 4))
            # The cells that this placement closed lie just past the bare ones.
            tally[BARE_CELLS] += not state.left[cell]
            state.left[cell] ^= part & WHOLE

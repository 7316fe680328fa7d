"""Depth-first search over the table. It can stop after any step and go on later.

At each depth a bitset holds the placements that still fit. The search takes the cell or the kind
with the fewest, and tries them one by one. A tried placement is struck out for the rest of that
depth, which is what keeps equal pieces from giving one tiling twice.
"""

from typing import NamedTuple

import numpy as np

from levelsmith.core.bits import count_bits, lowest_bit
from levelsmith.core.kernels import inlined, jitable, kernel, lean_kernel
from levelsmith.puzzle.level import WHOLE
from levelsmith.puzzle.solver.board import Board, Numbers
from levelsmith.puzzle.solver.table import (
    CELL_WEIGHT,
    COPIES,
    CORNER,
    END,
    END_WORD,
    FIRST_WORD,
    KIND,
    ONE,
    START,
    WEIGHT,
    Bits,
    Table,
    covering,
    image_of,
)

# The entries of `State.tally`. A tiling adds its symmetries to TURNS, so each family of tilings
# that are turns of each other adds up to the board's number of symmetries.
DEPTH, ARRIVED, STEPS, SOLUTIONS, TURNS, ANCHOR_KIND, DEEPEST, BARE_CELLS = range(8)
# Why `advance` returned.
EXHAUSTED, FOUND, PAUSED = range(3)
NO_LIMIT = 1 << 62
DEAD_END = -1
_GROUP = 4

# A kernel that calls another passes NumPy scalars, since each literal would be compiled for anew.
Flag = bool | np.bool_
Integer = int | np.int64
Limits = tuple[Integer, Integer, Integer]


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
    tally: Numbers


@kernel
def start_search(board: Board, table: Table, symmetric: Flag) -> State:
    """With `symmetric`, one piece keeps to one of each family of its turned placements."""
    rows, words = table.touching.shape
    cell_count = len(board.bare)
    longest = max(rows, words + _GROUP, table.pieces + 1, BARE_CELLS + 1)
    block = np.zeros((7, longest), np.int64)
    left, cells, cell_place, tally = block[0], block[1], block[2], block[3]
    fitting = np.zeros((table.pieces + 1, words), np.uint64)
    for cell in range(cell_count):
        left[cell] = board.bare[cell]
        if board.bare[cell]:
            cells[tally[BARE_CELLS]], cell_place[cell] = cell, tally[BARE_CELLS]
            tally[BARE_CELLS] += 1
    tally[DEPTH], tally[ARRIVED], tally[ANCHOR_KIND] = table.areas_agree - 1, 1, -1
    fewest = NO_LIMIT
    for kind in range(len(table.kinds)):
        left[cell_count + kind] = table.kinds[kind, COPIES]
        options = 0
        for word in range(table.kinds[kind, FIRST_WORD], table.kinds[kind, END_WORD]):
            fitting[0, word] |= table.touching[cell_count + kind, word]
            options += count_bits(table.touching[cell_count + kind, word])
        if symmetric and table.kinds[kind, COPIES] == 1 and options < fewest:
            fewest, tally[ANCHOR_KIND] = options, kind
    for placement in range(len(table.placements) if len(board.symmetries) > 1 else 0):
        if table.placements[placement, KIND] == tally[ANCHOR_KIND]:
            for symmetry in range(1, len(board.symmetries)):
                if image_of(board, table, placement, symmetry) < placement:
                    fitting[0, placement >> 6] &= ~(ONE << np.uint64(placement & 63))
    return State(fitting, block[4], block[5], left, cells, cell_place, block[6], tally)


@lean_kernel
def advance(
    board: Board, table: Table, state: State, floor: Integer, limits: Limits, by_eye: Flag
) -> int:
    """Search below the depth `floor`, up to a limit of steps, of solutions and of turns."""
    tally = state.tally
    most_steps, most_solutions, most_turns = limits
    while tally[DEPTH] >= floor:
        depth = tally[DEPTH]
        if tally[ARRIVED]:
            tally[ARRIVED] = 0
            tally[DEEPEST] = max(tally[DEEPEST], depth)
            if depth == table.pieces:
                state.row[depth] = DEAD_END
                _count_tiling(board, table, state)
                if tally[SOLUTIONS] >= most_solutions or tally[TURNS] >= most_turns:
                    return FOUND
            elif by_eye:
                state.row[depth] = tightest_by_eye(board, table, state)
            else:
                state.row[depth] = _tightest(table, state)
        placement = next_placement(table, state)
        if placement == DEAD_END:
            take_back(table, state)
        elif tally[STEPS] >= most_steps:
            return PAUSED
        else:
            place(table, state, placement)
    return EXHAUSTED


@inlined
def _tightest(table: Table, state: State) -> int:
    """The row with the fewest placements that fit, or a dead end if one has too few."""
    touching, left = table.touching, state.left
    fitting = state.fitting[state.tally[DEPTH]]
    cell_count = len(table.sparing)
    best, fewest = DEAD_END, NO_LIMIT
    for kind in range(len(table.kinds)):
        row = cell_count + kind
        if left[row]:
            options = 1 - left[row]
            for word in range(table.kinds[kind, FIRST_WORD], table.kinds[kind, END_WORD]):
                options += count_bits(fitting[np.uintp(word)] & touching[row, np.uintp(word)])
            if options < 1:
                return DEAD_END
            weighed = (options - 1) * table.kinds[kind, WEIGHT]
            if weighed < fewest:
                best, fewest = row, weighed
    if fewest == 0:
        return best
    fewest = (fewest + CELL_WEIGHT - 1) // CELL_WEIGHT + 1
    filled = 0
    # Small pieces come last and fit most places, so from the end a cell shows soonest to be loose.
    for word in range(len(fitting) - 1, -1, -1):
        state.words[filled] = word
        filled += fitting[word] != 0
    # The last word is always empty. It fills out the groups, which spare most of the branches.
    while filled % _GROUP:
        state.words[filled] = len(fitting) - 1
        filled += 1
    for place in range(state.tally[BARE_CELLS]):
        cell = np.uintp(state.cells[place])
        options = 0
        line = touching[cell]
        for at in range(0, filled, _GROUP):
            for member in range(_GROUP):
                index = np.uintp(state.words[np.uintp(at + member)])
                options += count_bits(fitting[index] & line[index])
            if options >= fewest:
                break
        if options < fewest:
            if options == 0:
                return DEAD_END
            best, fewest = state.cells[place], options
    return best


@jitable
def options_of(table: Table, state: State, row: int) -> int:
    options = 0
    for word, fitting in enumerate(state.fitting[state.tally[DEPTH]]):
        options += count_bits(fitting & table.touching[row, word])
    return options


@jitable
def tightest_by_eye(board: Board, table: Table, state: State) -> int:
    """`_tightest` as a person sees it, who weighs only the nooks and the largest piece left."""
    best = len(board.bare)
    while not state.left[best]:
        best += 1
    fewest = options_of(table, state, best)
    for cell in range(len(board.bare)):
        x, left = cell % board.width, state.left
        above, below = cell - board.width, cell + board.width
        open_across = 0 < x < board.width - 1 and left[cell - 1] != 0 and left[cell + 1] != 0
        open_down = above >= 0 and below < len(board.bare) and left[above] != 0 and left[below] != 0
        if left[cell] and (left[cell] != WHOLE or not (open_across or open_down)):
            options = options_of(table, state, cell)
            if options < fewest:
                best, fewest = cell, options
    return best if fewest else DEAD_END


@inlined
def next_placement(table: Table, state: State) -> int:
    depth = state.tally[DEPTH]
    row = state.row[depth]
    for word in range(0 if row == DEAD_END else state.fitting.shape[1]):
        untried = state.fitting[depth, word] & table.touching[row, word]
        if untried:
            return word * 64 + lowest_bit(untried)
    return DEAD_END


@inlined
def place(table: Table, state: State, placement: int) -> None:
    tally, left, touching = state.tally, state.left, table.touching
    depth = tally[DEPTH]
    before, after = state.fitting[depth], state.fitting[depth + 1]
    before[placement >> 6] ^= ONE << np.uint64(placement & 63)
    state.chosen[depth] = placement
    row, corner = (
        len(table.sparing) + table.placements[placement, KIND],
        table.placements[placement, CORNER],
    )
    parts = table.parts[table.placements[placement, START] : table.placements[placement, END]]
    left[row] -= 1
    spent = ~np.uint64(0) if left[row] == 0 else np.uint64(0)
    for word in range(len(before)):
        after[word] = before[word] & ~(touching[row, word] & spent)
    for part in parts:
        cell = corner + (part >> 4)
        if part & WHOLE == WHOLE:
            for word in range(len(after)):
                after[word] &= ~touching[np.uintp(cell), word]
        else:
            for word in range(len(after)):
                after[word] &= ~covering(table, cell, part & WHOLE, word, False)
        left[cell] ^= part & WHOLE
        if not left[cell]:
            tally[BARE_CELLS] -= 1
            last, at = state.cells[tally[BARE_CELLS]], state.cell_place[cell]
            state.cells[at], state.cell_place[last] = last, at
            state.cells[tally[BARE_CELLS]], state.cell_place[cell] = cell, tally[BARE_CELLS]
    tally[DEPTH], tally[ARRIVED] = depth + 1, 1
    tally[STEPS] += 1


@inlined
def take_back(table: Table, state: State) -> None:
    state.tally[DEPTH] -= 1
    if state.tally[DEPTH] >= 0:
        kind, start, end, corner = table.placements[state.chosen[state.tally[DEPTH]]]
        state.left[len(table.sparing) + kind] += 1
        for part in table.parts[start:end]:
            cell = corner + (part >> 4)
            # The cells that this placement closed lie just past the bare ones.
            state.tally[BARE_CELLS] += not state.left[cell]
            state.left[cell] ^= part & WHOLE


@jitable
def _count_tiling(board: Board, table: Table, state: State) -> None:
    """Tally the tiling, and with it those that were skipped as its turns."""
    chosen, symmetries = state.chosen[: table.pieces], len(board.symmetries)
    anchor = DEAD_END
    for placement in chosen:
        if table.placements[placement, KIND] == state.tally[ANCHOR_KIND]:
            anchor = placement
    keep_anchor = keep_tiling = 1
    for symmetry in range(1, symmetries):
        if anchor == DEAD_END or image_of(board, table, anchor, symmetry) == anchor:
            keep_anchor += 1
            keep_tiling += _is_kept(board, table, chosen, symmetry)
    family = symmetries // keep_anchor
    state.tally[SOLUTIONS] += family
    state.tally[TURNS] += family * keep_tiling


@jitable
def _is_kept(board: Board, table: Table, chosen: Numbers, symmetry: int) -> bool:
    for placement in chosen:
        image, present = image_of(board, table, placement, symmetry), False
        for other in chosen:
            present |= other == image
        if not present:
            return False
    return True

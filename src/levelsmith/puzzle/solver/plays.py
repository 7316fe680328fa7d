"""Playing a level out many times over, as the person that grades model would.

With several solutions, the work depends on which one the person stumbles on. No single route
tells it, so it is measured.
"""

import numpy as np

from levelsmith.core.bits import count_bits, lowest_bit
from levelsmith.core.kernels import inlined, lean_kernel
from levelsmith.core.randomness import below, mix
from levelsmith.puzzle.solver.answers import OutOfBudgetError
from levelsmith.puzzle.solver.backtracking import (
    options_of,
    place,
    start_search,
    take_back,
    tightest_by_eye,
)
from levelsmith.puzzle.solver.board import Board
from levelsmith.puzzle.solver.search import Search
from levelsmith.puzzle.solver.state import ARRIVED, DEAD_END, DEPTH, SOLUTIONS, STEPS, State
from levelsmith.puzzle.solver.table import ONE, Bits, Table

# A person gives up on a choice after so many placements, and takes it back unrefuted.
PATIENCE = 2000

_WINS = 64
_MOST_STEPS = 2**18
# Every level is played with the same draws, so its grade never changes.
_KEY = 0x1E7E15


def wasted_per_win(search: Search, budget: int) -> float:
    """The mean number of placements that a person takes back before they win a solvable level."""
    board, table = search.board, search.table
    state = start_search(board, table, False)
    tally, untouched = state.tally, state.fitting[0].copy()
    while tally[SOLUTIONS] < _WINS and tally[STEPS] < _MOST_STEPS:
        if tally[STEPS] >= budget:
            raise OutOfBudgetError(budget)
        pause_at = min(int(tally[STEPS]) + search.slice_size, _MOST_STEPS, budget)
        _play(board, table, state, untouched, pause_at)
    return int(tally[STEPS]) / max(int(tally[SOLUTIONS]), 1) - table.pieces


@lean_kernel
def _play(board: Board, table: Table, state: State, untouched: Bits, pause_at: int) -> None:
    """Play from the empty board again and again, each time to a win or the end of patience."""
    tally = state.tally
    while tally[SOLUTIONS] < _WINS and tally[STEPS] < pause_at:
        give_up_at = tally[STEPS] + PATIENCE
        while tally[DEPTH] < table.pieces and tally[STEPS] < give_up_at:
            if tally[ARRIVED]:
                state.row[tally[DEPTH]], tally[ARRIVED] = tightest_by_eye(board, table, state), 0
            placement = _random_placement(table, state)
            if placement == DEAD_END:
                take_back(table, state)
            else:
                place(table, state, placement)
        tally[SOLUTIONS] += tally[DEPTH] == table.pieces
        while tally[DEPTH] > 0:
            take_back(table, state)
        for word in range(len(untouched)):
            state.fitting[0, word] = untouched[word]
        tally[ARRIVED] = 1


@inlined
def _random_placement(table: Table, state: State) -> int:
    """Any of the untried placements of the row that is being worked on."""
    depth = state.tally[DEPTH]
    row = state.row[depth]
    if row != DEAD_END:
        to_skip = below(mix(np.int64(_KEY), state.tally[STEPS]), options_of(table, state, row))
        for word in range(state.fitting.shape[1]):
            untried = state.fitting[depth, word] & table.touching[row, word]
            if to_skip < count_bits(untried):
                for _ in range(to_skip):
                    untried &= untried - ONE
                return word * 64 + lowest_bit(untried)
            to_skip -= count_bits(untried)
    return DEAD_END

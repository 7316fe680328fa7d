"""Grades, from a model of how a person solves. The model is not fitted to players.

At each step the person weighs the nooks of the board and the largest piece left, and works on
whichever has the fewest placements. If there is only one, it is forced. Otherwise the person tries
them in any order, and follows each wrong one in the same manner until it comes to a dead end.

Givens cost nothing, and a spare is only ever tried in a nook.

A piece that stays down costs one try. One that is taken back costs a try for each way that a piece
can be turned, since a gap is known to be hopeless only once every way was held against it. The
score is the base 2 logarithm of the tries.

For a unique level the cost is worked out along its solution. With several solutions it depends on
which one the person stumbles on, so the level is played many times and the mean is taken.
"""

import math

import numpy as np

from levelsmith.core.bits import count_bits, lowest_bit
from levelsmith.core.errors import InputError
from levelsmith.core.kernels import inlined, jitable, lean_kernel
from levelsmith.core.randomness import below, mix
from levelsmith.puzzle.level import Difficulty, Grade, Level
from levelsmith.puzzle.parts import Integers
from levelsmith.puzzle.solver.answers import DEFAULT_BUDGET, OutOfBudgetError
from levelsmith.puzzle.solver.backtracking import next_placement, place, start_search, take_back
from levelsmith.puzzle.solver.board import Board, board_of, parts_of
from levelsmith.puzzle.solver.eye import options_of, tightest_by_eye
from levelsmith.puzzle.solver.search import Search, checked_limit
from levelsmith.puzzle.solver.state import (
    ARRIVED,
    BARE_CELLS,
    DEAD_END,
    DEPTH,
    KEPT,
    SOLUTIONS,
    STEPS,
    State,
)
from levelsmith.puzzle.solver.table import ONE, START, Bits, Table

# A score under the first is easy, and one from the second up is hard.
MEDIUM_FROM, HARD_FROM = 4.0, 6.0
BAND_SCORES: dict[Difficulty, tuple[float, float]] = {
    "easy": (0, MEDIUM_FROM),
    "medium": (MEDIUM_FROM, HARD_FROM),
    "hard": (HARD_FROM, math.inf),
}

# A level that is not proved unique within so many steps is graded as one of several solutions.
_STEPS_TO_PROVE = 2**16
# A person gives up on a choice after so many placements, and takes it back unrefuted.
_PATIENCE = 2000
# A level of several solutions is played until it is won this often, or these steps are spent.
_WINS, _MOST_STEPS_OF_PLAY = 64, 2**18
# Every level is played with the same draws, so its grade never changes.
_PLAY_KEY = 0x1E7E15

# These are the columns of what `_follow` records at each depth. `_walk` explains the first four,
# and the last is the placement by which the solution goes on.
_RIGHT, _WRONG, _WASTED, _DEEPEST, _ONWARD = range(5)


def band_of(score: float) -> Difficulty:
    return "easy" if score < MEDIUM_FROM else "medium" if score < HARD_FROM else "hard"


def distance_to_band(score: float, band: Difficulty) -> float:
    lowest, highest = BAND_SCORES[band]
    return max(lowest - score, score - highest, 0)


def grade(level: Level, budget: int | None = DEFAULT_BUDGET) -> Grade:
    """How hard the level is. Only its givens and shapes count, not where those are stored."""
    return grade_search(Search(board_of(level), parts_of(level)), budget)


def grade_search(search: Search, budget: int | None = DEFAULT_BUDGET) -> Grade:
    """The grade of the level of a search that has not begun."""
    if not search.advance(budget):
        if search.finished:
            raise InputError("the level has no solution, so it has no grade")
        raise OutOfBudgetError(search.steps)
    most_steps = checked_limit("budget", budget)
    rows = _walk(search, most_steps)
    kept: float = len(rows)
    if _is_proved_unique(search, most_steps):
        # In a random order, a wrong placement comes before all of r right ones once in r + 1 times.
        wasted = math.fsum(steps / (right + 1) for right, _, steps, _ in rows)
    else:
        kept, wasted = _placements_per_win(search, len(rows), most_steps)
    tries = kept + wasted * _ways_per_shape(search.table)
    score = round(math.log2(max(tries, 1)), 2)
    choices = [right + wrong for right, wrong, _, _ in rows]
    deepest = max((row[_DEEPEST] for row in rows), default=0)
    return Grade(score, band_of(score), choices.count(1), max(choices, default=0), deepest)


def _walk(search: Search, budget: int) -> list[list[int]]:
    """A row of four counts for each piece of the solution just found.

    They are the right placements on offer, the wrong ones, the steps that the wrong ones waste, and
    how deep those lead.
    """
    board, table = search.board, search.table
    in_solution = np.zeros(len(table.placements), np.int64)
    chosen = search.chosen()
    in_solution[chosen] = 1
    record = np.zeros((len(chosen), _ONWARD + 1), np.int64)
    state = start_search(board, table, False)
    untouched = state.fitting[0].copy()
    while not _follow(board, table, state, in_solution, record, untouched, search.slice_size):
        if state.tally[STEPS] >= budget:
            raise OutOfBudgetError(budget)
    search.steps_of_grading += state.tally.item(STEPS)
    rows: list[list[int]] = record[:, :_ONWARD].tolist()
    return rows


def _is_proved_unique(search: Search, budget: int) -> bool:
    """Search on for a second solution.

    A budget that is too small raises an error, so that it can never lead to a different grade.
    """
    found_another = search.run(min(budget, _STEPS_TO_PROVE), distinct=2)
    if not (found_another or search.finished) and budget < _STEPS_TO_PROVE:
        raise OutOfBudgetError(budget)
    return search.finished and search.distinct == 1


def _ways_per_shape(table: Table) -> float:
    """The mean number of different ways in which a shape fits on the board: 1 if pieces slide."""
    # The placements of one way of one shape lie together, and share their parts.
    ways = 1 + np.count_nonzero(np.diff(table.placements[:, START]))
    return int(ways) / max(len(table.kinds), 1)


@lean_kernel
def _follow(
    board: Board,
    table: Table,
    state: State,
    in_solution: Integers,
    record: Integers,
    untouched: Bits,
    slice_size: int,
) -> bool:
    """Walk one solution, and at each step try every other placement that the person would weigh.

    Returns False after about `slice_size` steps. The next call goes on from there.
    """
    tally = state.tally
    pause_at = tally[STEPS] + slice_size
    while tally[DEPTH] < len(record):
        depth = tally[DEPTH]
        fitting, row = state.fitting[depth], record[depth]
        if tally[ARRIVED]:
            state.row[depth], tally[ARRIVED] = tightest_by_eye(board, table, state), 0
            _copy(fitting, untouched)
        placement = next_placement(table, state)
        if placement == DEAD_END:
            _copy(untouched, fitting)
            place(table, state, row[_ONWARD])
        elif tally[STEPS] >= pause_at:
            return False
        elif in_solution[placement]:
            row[_ONWARD] = placement
            row[_RIGHT] += 1
            fitting[placement >> 6] ^= ONE << np.uint64(placement & 63)
        else:
            before = tally[STEPS]
            wins, deepest = _pursue(board, table, state, placement)
            row[_RIGHT if wins else _WRONG] += 1
            if not wins:
                row[_WASTED] += tally[STEPS] - before
                row[_DEEPEST] = max(row[_DEEPEST], deepest)
    return True


@jitable
def _pursue(board: Board, table: Table, state: State, placement: int) -> tuple[bool, int]:
    """Follow a placement until it wins, is refuted or patience ends, and then take it all back.

    Returns whether it won, and how many pieces deep it led.
    """
    tally = state.tally
    start, give_up_at = tally[DEPTH], tally[STEPS] + _PATIENCE
    wins, is_over, deepest = False, False, 0
    while True:
        if placement == DEAD_END:
            take_back(table, state)
            if tally[DEPTH] == start:
                return wins, deepest
        else:
            place(table, state, placement)
            deepest = max(deepest, tally[DEPTH] - start)
            wins = tally[BARE_CELLS] == 0
            is_over = wins or tally[STEPS] >= give_up_at
            state.row[tally[DEPTH]], tally[ARRIVED] = tightest_by_eye(board, table, state), 0
        placement = DEAD_END if is_over else next_placement(table, state)


@jitable
def _copy(source: Bits, target: Bits) -> None:
    for word in range(len(source)):
        target[word] = source[word]


def _placements_per_win(search: Search, in_one_solution: int, budget: int) -> tuple[float, float]:
    """The mean numbers of placements that a person keeps, and takes back, to win a level."""
    board, table = search.board, search.table
    state = start_search(board, table, False)
    tally, untouched = state.tally, state.fitting[0].copy()
    while tally[SOLUTIONS] < _WINS and tally[STEPS] < _MOST_STEPS_OF_PLAY:
        if tally[STEPS] >= budget:
            raise OutOfBudgetError(budget)
        pause_at = min(int(tally[STEPS]) + search.slice_size, _MOST_STEPS_OF_PLAY, budget)
        _play(board, table, state, untouched, pause_at)
    wins = int(tally[SOLUTIONS])
    kept = int(tally[KEPT]) / wins if wins else in_one_solution
    return kept, int(tally[STEPS]) / max(wins, 1) - kept


@lean_kernel
def _play(board: Board, table: Table, state: State, untouched: Bits, pause_at: int) -> None:
    """Play from the empty board again and again, each time until it is won or patience ends."""
    tally = state.tally
    while tally[SOLUTIONS] < _WINS and tally[STEPS] < pause_at:
        give_up_at = tally[STEPS] + _PATIENCE
        while tally[BARE_CELLS] and tally[STEPS] < give_up_at:
            if tally[ARRIVED]:
                state.row[tally[DEPTH]], tally[ARRIVED] = tightest_by_eye(board, table, state), 0
            placement = _random_placement(table, state)
            if placement == DEAD_END:
                take_back(table, state)
            else:
                place(table, state, placement)
        if not tally[BARE_CELLS]:
            tally[SOLUTIONS] += 1
            tally[KEPT] += tally[DEPTH]
        while tally[DEPTH] > 0:
            take_back(table, state)
        _copy(untouched, state.fitting[0])
        tally[ARRIVED] = 1


@inlined
def _random_placement(table: Table, state: State) -> int:
    """A random untried placement of the row that is being worked on, or `DEAD_END`."""
    depth = state.tally[DEPTH]
    row = state.row[depth]
    if row != DEAD_END:
        to_skip = below(mix(np.int64(_PLAY_KEY), state.tally[STEPS]), options_of(table, state, row))
        for word in range(state.fitting.shape[1]):
            untried = state.fitting[depth, word] & table.touching[row, word]
            if to_skip < count_bits(untried):
                for _ in range(to_skip):
                    untried &= untried - ONE
                return word * 64 + lowest_bit(untried)
            to_skip -= count_bits(untried)
    return DEAD_END

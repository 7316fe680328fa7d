"""Grades, from a model of how a person solves. The model is not fitted to players.

At each step the person weighs the nooks of the board and the largest piece left, and works on
whichever leaves the fewest placements. A lone one is forced. Otherwise they try them in any order,
and follow each wrong one, in the same manner, until it shows.
"""

import math

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError
from levelsmith.core.kernels import lean_kernel
from levelsmith.puzzle.level import Difficulty, Grade, Level
from levelsmith.puzzle.solver.answers import DEFAULT_BUDGET, OutOfBudgetError
from levelsmith.puzzle.solver.backtracking import (
    FOUND,
    advance,
    next_placement,
    place,
    start_search,
    take_back,
    tightest_by_eye,
)
from levelsmith.puzzle.solver.board import Board, Numbers, board_of, parts_of
from levelsmith.puzzle.solver.search import Search, checked_limit
from levelsmith.puzzle.solver.state import (
    ARRIVED,
    DEAD_END,
    DEEPEST,
    DEPTH,
    NO_LIMIT,
    SOLUTIONS,
    STEPS,
    State,
)
from levelsmith.puzzle.solver.table import ONE, Bits, Table

# A score under the first is easy, and one from the second up is hard.
MEDIUM_FROM, HARD_FROM = 4.0, 6.0

# A person gives up on a wrong choice after so many placements, and takes it back unrefuted.
_PATIENCE = 2000
_RIGHT, _WRONG, _WASTED, _DEEPEST, _ONWARD = range(5)


def band_of(score: float) -> Difficulty:
    return "easy" if score < MEDIUM_FROM else "medium" if score < HARD_FROM else "hard"


def grade(level: Level, budget: int | None = DEFAULT_BUDGET) -> Grade:
    """How hard the level is. Only its shapes count, not where the pieces are stored."""
    return grade_parts(board_of(level), parts_of(level), budget)


def grade_parts(
    board: Board, parts: NDArray[np.integer], budget: int | None = DEFAULT_BUDGET
) -> Grade:
    search = Search(board, parts)
    if not search.advance(budget):
        if search.finished:
            raise InputError("the level has no solution, so it has no grade")
        raise OutOfBudgetError(search.steps)
    table = search.table
    in_solution = np.zeros(len(table.placements), np.int64)
    in_solution[search.state.chosen[: table.pieces]] = 1
    steps = np.zeros((table.pieces, _ONWARD + 1), np.int64)
    state = start_search(board, table, False)
    untouched, most_steps = state.fitting[0].copy(), checked_limit("budget", budget)
    while not _follow(board, table, state, in_solution, steps, untouched, search.slice_size):
        if state.tally[STEPS] >= most_steps:
            raise OutOfBudgetError(most_steps)
    rows = steps[:, :_ONWARD].tolist()
    # In a random order, a wrong placement comes before all of r right ones once in r + 1 times.
    effort = math.fsum(1 + wasted / (right + 1) for right, _, wasted, _ in rows)
    score = round(math.log2(max(effort, 1)), 2)
    choices = [right + wrong for right, wrong, _, _ in rows]
    deepest = max((row[_DEEPEST] for row in rows), default=0)
    return Grade(score, band_of(score), choices.count(1), max(choices, default=0), deepest)


@lean_kernel
def _follow(
    board: Board,
    table: Table,
    state: State,
    in_solution: Numbers,
    steps: Numbers,
    untouched: Bits,
    slice_size: int,
) -> bool:
    """Walk one solution, and at each step try every other placement that the person would weigh.

    Returns False after about `slice_size` steps. The next call goes on from there.
    """
    tally, fitting = state.tally, state.fitting
    pause_at = tally[STEPS] + slice_size
    for depth in range(tally[DEPTH], table.pieces):
        if tally[ARRIVED]:
            state.row[depth], tally[ARRIVED] = tightest_by_eye(board, table, state), 0
            for word in range(len(untouched)):
                untouched[word] = fitting[depth, word]
        placement = next_placement(table, state)
        while placement != DEAD_END:
            if tally[STEPS] >= pause_at:
                return False
            if in_solution[placement]:
                steps[depth, _ONWARD] = placement
                steps[depth, _RIGHT] += 1
                fitting[depth, placement >> 6] ^= ONE << np.uint64(placement & 63)
            else:
                before, tally[DEEPEST] = tally[STEPS], 0
                place(table, state, placement)
                limits = before + _PATIENCE, tally[SOLUTIONS] + 1, np.int64(NO_LIMIT)
                if advance(board, table, state, depth + 1, limits, np.bool_(True)) == FOUND:
                    steps[depth, _RIGHT] += 1
                else:
                    steps[depth, _WRONG] += 1
                    steps[depth, _WASTED] += tally[STEPS] - before
                    steps[depth, _DEEPEST] = max(steps[depth, _DEEPEST], tally[DEEPEST] - depth)
                while tally[DEPTH] > depth:
                    take_back(table, state)
                tally[ARRIVED] = 0
            placement = next_placement(table, state)
        for word in range(len(untouched)):
            fitting[depth, word] = untouched[word]
        place(table, state, steps[depth, _ONWARD])
    return True

"""Deciding for many levels at once whether each has exactly one solution."""

import itertools
from collections.abc import Iterable, Iterator

import numpy as np

from levelsmith.core.kernels import kernel
from levelsmith.puzzle.level import Level
from levelsmith.puzzle.pack import Pack
from levelsmith.puzzle.parts import PIECE, Integers
from levelsmith.puzzle.solver.answers import DEFAULT_BUDGET
from levelsmith.puzzle.solver.backtracking import PAUSED, advance, start_search
from levelsmith.puzzle.solver.board import Board, SolverParts, board_of, parts_and_starts, parts_of
from levelsmith.puzzle.solver.search import Search, checked_limit, checked_parts
from levelsmith.puzzle.solver.shapes import find_shapes
from levelsmith.puzzle.solver.state import NO_LIMIT, SYMMETRY_SUM
from levelsmith.puzzle.solver.table import build_table

# The kernel gives each level only a short try, so that it returns to Python often. The few levels
# that need more are then searched one by one.
_LEVELS_AT_ONCE, _PLACEMENTS_AT_ONCE = 128, 1 << 23
_SHORT_TRY = 1 << 21
_UNDECIDED = -1


def is_unique(level: Level, budget: int | None = DEFAULT_BUDGET) -> bool | None:
    """Whether it has one tiling, up to the turns that its moves allow. None if the budget ends."""
    return _decide(board_of(level), parts_of(level), budget)


def are_unique(levels: Iterable[Level], budget: int | None = DEFAULT_BUDGET) -> list[bool | None]:
    """Whether each level is unique, as `is_unique` says. Each level gets the whole budget."""
    answers: list[bool | None] = []
    for board, parts, starts in _batches(levels):
        # A step costs more on a larger board, so the try is shorter there.
        short_try = _SHORT_TRY // len(board.bare) ** 2 * 16 + 1
        steps = min(checked_limit("budget", budget), short_try)
        outcomes = np.empty(len(starts) - 1, np.int64)
        # A table has a placement for each cell, piece and way, and each cell may be a piece.
        at_once = max(1, _PLACEMENTS_AT_ONCE // (len(board.bare) ** 2 * len(board.ways)))
        for first in range(0, len(outcomes), at_once):
            _try_each(board, parts, starts[first:], steps, outcomes[first : first + at_once])
        for at, outcome in enumerate(outcomes.tolist()):
            if outcome == _UNDECIDED:
                answers.append(_decide(board, parts[starts[at] : starts[at + 1]], budget))
            else:
                answers.append(bool(outcome))
    return answers


def _decide(board: Board, parts: SolverParts, budget: int | None) -> bool | None:
    search = Search(board, parts)
    stopped_at_two = search.run(budget, distinct=2)
    return search.distinct == 1 if stopped_at_two or search.finished else None


def _batches(levels: Iterable[Level]) -> Iterator[tuple[Board, SolverParts, Integers]]:
    """Batches of levels that share a board: the board, all the parts, and each level's start."""
    if isinstance(levels, Pack):
        board = board_of(levels[0]) if len(levels) else None
        for first in range(0, len(levels), _LEVELS_AT_ONCE):
            parts = levels.parts[first : first + _LEVELS_AT_ONCE]
            starts = np.arange(len(parts) + 1) * parts.shape[1]
            yield board, checked_parts(parts.reshape(-1, 4)), starts  # type: ignore[misc]
        return
    for _, alike in itertools.groupby(levels, _board_key):
        while batch := list(itertools.islice(alike, _LEVELS_AT_ONCE)):
            many_parts, starts = parts_and_starts(batch)
            yield board_of(batch[0]), checked_parts(many_parts), starts


def _board_key(level: Level) -> object:
    givens = [piece.cells for piece in level.pieces if piece.fixed]
    return level.width, level.height, level.blocked, level.moves, givens


@kernel
def _try_each(
    board: Board, parts: SolverParts, starts: Integers, steps: int, outcomes: Integers
) -> None:
    per_family = len(board.symmetries)
    limits = steps, np.int64(NO_LIMIT), per_family + 1
    for level in range(len(outcomes)):
        own, pieces = parts[starts[level] : starts[level + 1]], 0
        for row in range(len(own)):
            pieces = max(pieces, own[row, PIECE] + 1)
        table = build_table(board, find_shapes(own, pieces, board.ways))
        state = start_search(board, table, np.bool_(True))
        paused = advance(board, table, state, limits, np.bool_(False)) == PAUSED
        outcomes[level] = _UNDECIDED if paused else state.tally[SYMMETRY_SUM] == per_family

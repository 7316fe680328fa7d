"""A search in progress, run in slices so that Ctrl-C and progress reports get their turn."""

import functools
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError, quoted
from levelsmith.puzzle.level import WHOLE, Cell
from levelsmith.puzzle.parts import PIECE, QUARTERS, X, Y
from levelsmith.puzzle.solver import backtracking
from levelsmith.puzzle.solver.backtracking import FOUND, NO_LIMIT, PAUSED
from levelsmith.puzzle.solver.board import Board, Rows, check_pieces
from levelsmith.puzzle.solver.shapes import find_shapes
from levelsmith.puzzle.solver.table import FIRST_PIECE, KIND, build_table

Progress = Callable[[int], None] | None

# Words of the table read between two returns to Python: a few hundredths of a second.
_WORK_PER_SLICE = 1 << 27
_FARTHEST = 1 << 24


def checked_parts(parts: NDArray[np.integer]) -> Rows:
    """The rows as the kernels take them, if they are safe to take."""
    rows = np.require(parts, np.int32, ("C", "W"))
    if rows.ndim != 2 or rows.shape[1] != 4:
        raise InputError(f"parts have the shape {rows.shape}; each must be x, y, piece, quarters")
    lowest, highest = rows.min(axis=0, initial=0).tolist(), rows.max(axis=0, initial=0).tolist()
    check_pieces(highest[PIECE] + 1)
    if min(lowest[PIECE], lowest[QUARTERS]) < 0 or highest[QUARTERS] > WHOLE:
        raise InputError(f"a piece's number is negative, or its quarters are not from 0 to {WHOLE}")
    if max(highest[X], highest[Y], -lowest[X], -lowest[Y]) > _FARTHEST:
        raise InputError(f"a piece lies more than {_FARTHEST:,} cells from the board")
    return rows


def checked_limit(name: str, limit: int | None) -> int:
    if limit is None:
        return NO_LIMIT
    if isinstance(limit, bool) or not hasattr(limit, "__index__") or limit < 1:
        raise InputError(f"{name} is {quoted(limit)}; it must be a whole number from 1 up")
    return min(int(limit), NO_LIMIT)


class Search:
    """With `symmetric`, most tilings that are turns of another are counted but not visited."""

    def __init__(self, board: Board, parts: NDArray[np.integer], symmetric: bool = True) -> None:
        self.board = board
        self.shapes = find_shapes(checked_parts(parts), board.ways)
        self.table = build_table(board, self.shapes)
        self.state = backtracking.start_search(board, self.table, symmetric)
        self._cells: dict[tuple[int, int], tuple[Cell, ...]] = {}

    @property
    def steps(self) -> int:
        """The placements tried so far."""
        return int(self.state.tally[backtracking.STEPS])

    @property
    def slice_size(self) -> int:
        """How many steps to take between two returns to Python."""
        return max(_WORK_PER_SLICE // max(self.table.touching.size, 1024), 1)

    @property
    def solutions(self) -> int:
        return int(self.state.tally[backtracking.SOLUTIONS])

    @property
    def distinct(self) -> int:
        """Exact once it has finished, and until then no more than the truth."""
        return -(-int(self.state.tally[backtracking.TURNS]) // len(self.board.symmetries))

    @property
    def finished(self) -> bool:
        """Whether every tiling has been counted."""
        return bool(self.state.tally[backtracking.DEPTH] < 0)

    def advance(self, budget: int | None = None, on_progress: Progress = None) -> bool:
        """Go on to the next solution, if there is one within `budget` steps from the very start."""
        return self.run(budget, on_progress, solutions=self.solutions + 1)

    def run(
        self,
        budget: int | None = None,
        on_progress: Progress = None,
        solutions: int = NO_LIMIT,
        distinct: int | None = None,
    ) -> bool:
        """Go on to the end, or the budget's. True if it stopped at so many solutions instead."""
        most_steps = checked_limit("budget", budget)
        turns = NO_LIMIT if distinct is None else (distinct - 1) * len(self.board.symmetries) + 1
        while True:
            limits = min(self.steps + self.slice_size, most_steps), solutions, turns
            outcome = backtracking.advance(self.board, self.table, self.state, 0, limits, False)
            if outcome != PAUSED or self.steps >= most_steps:
                return outcome == FOUND
            if on_progress:
                on_progress(self.steps)

    def pieces(self, symmetry: int = 0) -> list[tuple[Cell, ...]]:
        """Where each piece lies in the solution just found, or in its image under a symmetry."""
        found: list[tuple[Cell, ...]] = [()] * self.table.pieces
        # Placements are numbered kind by kind.
        chosen = sorted(self.state.chosen[: self.table.pieces].tolist())
        for piece, placement in zip(self._pieces_by_kind, chosen, strict=True):
            if (placement, symmetry) not in self._cells:
                self._cells[placement, symmetry] = self._cells_of(placement, symmetry)
            found[piece] = self._cells[placement, symmetry]
        return found

    def family(self) -> list[list[tuple[Cell, ...]]]:
        """`pieces` of the solution just found, and of each turn of it that is being skipped."""
        kind = int(self.state.tally[backtracking.ANCHOR_KIND])
        if kind < 0:
            return [self.pieces()]
        anchor = int(self.table.kinds[kind, FIRST_PIECE])
        images = map(self.pieces, range(len(self.board.symmetries)))
        return list({pieces[anchor]: pieces for pieces in images}.values())

    @functools.cached_property
    def _pieces_by_kind(self) -> list[int]:
        firsts = self.table.kinds[:, FIRST_PIECE].tolist()
        equal = self.shapes.first_equal.tolist()
        return sorted(range(self.table.pieces), key=lambda piece: firsts.index(equal[piece]))

    def _cells_of(self, placement: int, symmetry: int) -> tuple[Cell, ...]:
        _, start, end, corner = self.table.placements[placement].tolist()
        board, parts = self.board, self.table.parts[start:end].tolist()
        images, way = board.images[symmetry].item, board.ways[board.symmetries[symmetry]].item
        cells = sorted((images(corner + (part >> 4)), way(part & WHOLE)) for part in parts)
        return tuple(Cell(at % board.width, at // board.width, held) for at, held in cells)

    def pieces_that_fit_nowhere(self) -> list[int]:
        counts = np.bincount(self.table.placements[:, KIND], minlength=len(self.table.kinds))
        return sorted(self.table.kinds[counts == 0, FIRST_PIECE].tolist())

    def cells_that_nothing_fits(self) -> list[tuple[int, int]]:
        cells = len(self.board.bare)
        untouched = (self.board.bare != 0) & ~self.table.touching[:cells].any(axis=1)
        return [divmod(cell, self.board.width)[::-1] for cell in np.flatnonzero(untouched).tolist()]

"""A search in progress, run in slices so that Ctrl-C and progress reports get their turn."""

import functools
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError, quoted
from levelsmith.puzzle.level import WHOLE, Cell
from levelsmith.puzzle.parts import NOBODY, PIECE, QUARTERS, X, Y
from levelsmith.puzzle.solver import backtracking
from levelsmith.puzzle.solver.backtracking import FOUND, PAUSED
from levelsmith.puzzle.solver.board import SPARE, Board, SolverParts, check_pieces
from levelsmith.puzzle.solver.shapes import find_shapes
from levelsmith.puzzle.solver.state import (
    ANCHOR,
    DEPTH,
    NO_LIMIT,
    SECOND_ANCHOR,
    SOLUTIONS,
    STEPS,
    SYMMETRY_SUM,
)
from levelsmith.puzzle.solver.symmetry import NO_ANCHOR
from levelsmith.puzzle.solver.table import COPIES, FIRST_PIECE, GROUP, KIND, SPARES, build_table

Progress = Callable[[int], None] | None

# The search returns to Python after reading this many words, in a few hundredths of a second.
_WORK_PER_SLICE = 1 << 27
# This stands for the placement of a spare that a solution leaves out.
UNUSED = -1
_FARTHEST = 1 << 24
# A search counts as long after this many steps and one more for each placement.
_LONG_SEARCH = 4096
# These weigh a search's `work`. Its steps cost as much as the table has words, and so many more.
_WORK_OF_ANY_SEARCH, _PLACEMENTS_PER_WORK = 50, 10
_WORDS_OF_ANY_STEP, _WORDS_PER_WORK = 10_000, 50_000


def checked_parts(parts: NDArray[np.integer]) -> SolverParts:
    """The parts as the kernels take them. Refuses any that would make a kernel read astray."""
    rows = np.require(parts, np.int32, ("C", "W"))
    if rows.ndim != 2 or rows.shape[1] != 4:
        raise InputError(f"parts have the shape {rows.shape}; each must be x, y, piece, quarters")
    lowest, highest = rows.min(axis=0, initial=0).tolist(), rows.max(axis=0, initial=0).tolist()
    check_pieces(highest[PIECE] + 1)
    if min(lowest[PIECE], lowest[QUARTERS]) < 0 or highest[QUARTERS] > WHOLE | SPARE:
        raise InputError(f"a piece's number is negative, or its quarters are not from 0 to {WHOLE}")
    if max(highest[X], highest[Y], -lowest[X], -lowest[Y]) > _FARTHEST:
        raise InputError(f"a piece lies more than {_FARTHEST:,} cells from the board")
    return rows


def checked_limit(name: str, limit: int | None) -> int:
    """A limit as the kernels take it, where None is no limit. `name` is for the refusal."""
    if limit is None:
        return NO_LIMIT
    if isinstance(limit, bool) or not hasattr(limit, "__index__") or limit < 1:
        raise InputError(f"{name} is {quoted(limit)}; it must be a whole number from 1 up")
    return min(int(limit), NO_LIMIT)


@functools.lru_cache(maxsize=16)
def _cell_maker(width: int) -> Callable[[int], Cell]:
    """A function from a part's key to its `Cell`, which makes each cell only once."""
    return functools.cache(lambda key: Cell(key // 16 % width, key // 16 // width, key & WHOLE))


class Search:
    """A search for the tilings of a board, which can be stopped and taken up again.

    Most tilings that are turns of another are counted but not visited. `pieces` is only for the
    generator, which knows how many it has, and whose parts need no check.
    """

    def __init__(self, board: Board, parts: NDArray[np.integer], pieces: int | None = None) -> None:
        if pieces is None:
            parts = checked_parts(parts)
            pieces = int(parts[:, PIECE].max(initial=NOBODY)) + 1
        self.board = board
        self.shapes = find_shapes(parts.astype(np.int32, copy=False), pieces, board.ways)
        self.table = build_table(board, self.shapes)
        # It takes this many steps between two returns to Python.
        self.slice_size = max(_WORK_PER_SLICE // max(self.table.touching.size, 1024), 1)
        self.restart()

    def restart(self) -> None:
        """Begin again on the same table, with nothing found and no step taken."""
        self.state = backtracking.start_search(self.board, self.table, True)
        # Grading adds the steps that it takes on the same table.
        self.steps_of_grading = 0
        self._long_from = _LONG_SEARCH + len(self.table.placements)

    @property
    def steps(self) -> int:
        """The placements tried so far."""
        return self.state.tally.item(STEPS)

    @property
    def work(self) -> int:
        """What it has cost so far, in about microseconds, but the same on every machine."""
        table, per_step = self.table, _WORDS_OF_ANY_STEP + self.table.touching.size
        placing = len(table.placements) // _PLACEMENTS_PER_WORK
        setting_up = _WORK_OF_ANY_SEARCH + len(table.touching) + placing
        return setting_up + (self.steps + self.steps_of_grading) * per_step // _WORDS_PER_WORK

    @property
    def solutions(self) -> int:
        return self.state.tally.item(SOLUTIONS)

    @property
    def distinct(self) -> int:
        """The families of tilings found. It is a lower bound until the search has finished."""
        whole, partly_counted = divmod(
            self.state.tally.item(SYMMETRY_SUM), len(self.board.symmetries)
        )
        return whole + 1 if partly_counted else whole

    @property
    def finished(self) -> bool:
        """Whether every tiling has been counted."""
        return self.state.tally.item(DEPTH) < 0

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
        """Search on until nothing is left, the budget is spent, or enough has been found.

        Returns True only in the last case: on reaching so many `solutions`, or `distinct` ones.
        """
        most_steps = checked_limit("budget", budget)
        per_family = len(self.board.symmetries)
        symmetry_sum = NO_LIMIT if distinct is None else (distinct - 1) * per_family + 1
        while True:
            pause_at = min(self.steps + self.slice_size, most_steps, self._long_from)
            limits = pause_at, solutions, symmetry_sum
            outcome = backtracking.advance(self.board, self.table, self.state, limits, False)
            if outcome != PAUSED or self.steps >= most_steps:
                return outcome == FOUND
            if self.steps == self._long_from:
                self._prepare_for_long_search()
            elif on_progress:
                on_progress(self.steps)

    def _prepare_for_long_search(self) -> None:
        """Drop the hopeless placements and allow compaction. A short search repays neither."""
        # The trials' time grows as the square of the table, so a large one goes without.
        if len(self.table.placements) <= self.slice_size:
            self.state.fitting[:] &= backtracking.viable_placements(self.board, self.table)
        if self.table.touching.shape[1] > GROUP:
            self.state = self.state._replace(compacted=np.empty(64 * GROUP, np.int64))
        self._long_from = NO_LIMIT

    def chosen(self) -> list[int]:
        """The placements of the solution just found, in the order of making them."""
        placements: list[int] = self.state.chosen[: self.state.tally.item(DEPTH)].tolist()
        return placements

    def placements(self) -> list[int]:
        """The placement of each piece in the solution just found, or `UNUSED`."""
        # Placements are numbered kind by kind.
        chosen = sorted(self.chosen())
        if self.table.has_spares:
            left_over = self.state.left[len(self.board.bare) :].tolist()
            end = 0
            for copies, unused in zip(
                self.table.kinds[:, COPIES].tolist(), left_over, strict=False
            ):
                end += copies
                chosen[end - unused : end - unused] = [UNUSED] * unused
        return [chosen[rank] for rank in self._ranks]

    def pieces(self) -> list[tuple[Cell, ...]]:
        """Where each piece lies in the solution just found. An unused spare has no cells."""
        return [self._cells(self._keys(placement)) for placement in self.placements()]

    def anchors(self) -> list[int]:
        """The pieces that tell the solution just found from the turns of it that are skipped."""
        kinds = self.state.tally.item(ANCHOR), self.state.tally.item(SECOND_ANCHOR)
        return [self.table.kinds.item(kind, FIRST_PIECE) for kind in kinds if kind != NO_ANCHOR]

    def images(self, placement: int) -> list[tuple[Cell, ...]]:
        """A placement's cells, and then its cells in each other symmetry of the board."""
        keys = self._keys(placement)
        turned = [sorted([turn[key] for key in keys]) for turn in self._turns]
        return list(map(self._cells, [keys, *turned]))

    @functools.cached_property
    def _ranks(self) -> list[int]:
        """Each piece's index in a list of all the pieces sorted by kind, a kind's spares last."""
        firsts = self.table.kinds[:, FIRST_PIECE].tolist()
        kinds = [
            firsts.index(first) for first in self.shapes.first_equal[: self.table.pieces].tolist()
        ]
        by_kind = sorted(range(len(kinds)), key=lambda at: (kinds[at], self.shapes.is_spare[at]))
        return sorted(range(len(kinds)), key=by_kind.__getitem__)

    def _keys(self, placement: int) -> list[int]:
        """The key of each of a placement's parts, which is 16 times its cell plus its quarters."""
        if placement == UNUSED:
            return []
        _, start, end, corner = self.table.placements[placement].tolist()
        return [16 * corner + part for part in self.table.parts[start:end].tolist()]

    @functools.cached_property
    def _turns(self) -> list[list[int]]:
        """What each key becomes in each symmetry but the first."""
        board = self.board
        keys = 16 * board.images[:, :, None] + board.ways[board.symmetries, None, : WHOLE + 1]
        return [turn.ravel().tolist() for turn in keys[1:]]

    def _cells(self, keys: list[int]) -> tuple[Cell, ...]:
        return tuple(map(_cell_maker(self.board.width), keys))

    def pieces_that_fit_nowhere(self) -> list[int]:
        """The first piece that is no spare, of each kind that has one but no placement."""
        counts = np.bincount(self.table.placements[:, KIND], minlength=len(self.table.kinds))
        kinds, shapes = self.table.kinds, self.shapes
        misfits = kinds[(counts == 0) & (kinds[:, COPIES] > kinds[:, SPARES]), FIRST_PIECE]
        return sorted(
            int(np.argmax((shapes.first_equal == first) & (shapes.is_spare == 0)))
            for first in misfits
        )

    def cells_that_nothing_fits(self) -> list[tuple[int, int]]:
        cells = len(self.board.bare)
        untouched = (self.board.bare != 0) & ~self.table.touching[:cells].any(axis=1)
        width = self.board.width
        return [(cell % width, cell // width) for cell in np.flatnonzero(untouched).tolist()]

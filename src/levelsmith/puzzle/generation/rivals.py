"""Finding a *rival*, which is a second solution, and telling which changes would spoil it.

If a rival takes two neighbours along by the same motion they stay neighbours, so a cut between them
suits the rival too. A cut between any other two pieces spoils the rival.
"""

import functools
import itertools
from collections.abc import Hashable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.puzzle.generation.drafts import OWNER, RECEIVER, Cells, Draft, Drafter
from levelsmith.puzzle.generation.motions import PARTED, STAYING, Tiling
from levelsmith.puzzle.level import Grade
from levelsmith.puzzle.parts import NOBODY, PIECE, Integers
from levelsmith.puzzle.solver.board import Board
from levelsmith.puzzle.solver.grading import grade_search
from levelsmith.puzzle.solver.search import Search

# A draft that takes more steps than this to prove counts as not unique.
PROOF_STEPS = 30_000
# Most searches end within this many steps. Before a longer one, small groups are searched alone.
_GLANCE = 1_500
# Such a group has this many pieces.
_NEIGHBOURHOOD = 7


class Finding(NamedTuple):
    """What a search found. If it has neither a proof nor a rival, it ran out of steps."""

    unique: bool
    rival: Tiling | None = None


def spoilers(rival: Tiling, changes: Integers) -> Integers:
    """The cuts or moves whose two pieces a rival parts, so that it cannot survive them."""
    return changes.compress(rival.fates(changes[:, OWNER : RECEIVER + 1]) == PARTED, axis=0)


class Examiner:
    """Searches the drafts of one candidate, and adds up the `steps` and the `work` of that."""

    def __init__(self, board: Board, drafter: Drafter) -> None:
        self.steps = self.work = 0
        self._board, self._drafter = board, drafter
        self._latest: tuple[Draft, Search] | None = None
        self._all_pieces = np.arange(drafter.blocks)
        self._none_left_out = np.zeros(drafter.blocks, np.bool_)
        self._groups_without_rival: set[frozenset[Cells]] = set()
        # On a tight board the same drafts keep coming back. Each answer is kept with its steps,
        # which count again, since the limits on steps decide which levels a seed gives.
        self._glances: dict[Hashable, tuple[Finding, int]] = {}
        self._counts: dict[Hashable, tuple[int, int]] = {}

    def examine(self, draft: Draft) -> Finding:
        """A proof that the draft is unique, or a rival, or neither."""
        if known := self._glances.get(draft.key):
            self.steps += known[1]
            return known[0]
        search = self._search(draft)
        find_rival = functools.partial(self._rival, draft, self._none_left_out, search)
        rival = find_rival(_GLANCE)
        if rival or search.finished:
            self._glances[draft.key] = Finding(not rival, rival), search.steps
        else:
            rival = self._rival_nearby(draft) or find_rival(PROOF_STEPS)
        self.work += search.work
        return Finding(not rival and search.finished, rival)

    def count(self, draft: Draft, most: int) -> int:
        """The draft's distinct solutions, or `most` if there may be that many."""
        key = draft.key, most
        if key not in self._counts:
            search = self._search(draft)
            search.run(PROOF_STEPS, distinct=most)
            self.work += search.work
            found = min(search.distinct, most) if search.finished else most
            self._counts[key] = found, search.steps
        found, steps = self._counts[key]
        self.steps += steps
        return found

    def grade(self, draft: Draft) -> Grade:
        """The grade of a unique draft. Its steps are not counted."""
        search = self._search(draft)
        grade = grade_search(search)
        self.work += search.work
        return grade

    def separate_rivals(self, draft: Draft) -> int:
        """How many rivals there are that each move a few neighbours, and no piece of another."""
        moved, found = set[int](), 0
        for group in self._neighbourhoods(draft):
            loose = [number for number in group if number not in moved]
            if len(loose) > 1 and (rival := self._rival_among(draft, loose)):
                moved.update(itertools.compress(loose, rival.fates(np.c_[loose]) != STAYING))
                found += 1
        return found

    def _search(self, draft: Draft) -> Search:
        """A search that has not begun. The next call may take it over, to spare a new table."""
        if self._latest and self._latest[0] is draft:
            self._latest[1].restart()
        else:
            self._latest = draft, Search(self._board, draft.parts, self._drafter.blocks)
        return self._latest[1]

    def _rival(
        self, draft: Draft, is_left_out: NDArray[np.bool_], search: Search, budget: int
    ) -> Tiling | None:
        """Search on for a rival, in which the pieces that were left out of the search stay."""
        before, rival = search.steps, None
        while not rival and search.advance(budget):
            tiling = Tiling(draft.parts, is_left_out, search)
            # If all the pieces share a motion, this is only the draft itself, perhaps turned.
            rival = tiling if tiling.fates(self._all_pieces[None])[0] == PARTED else None
        self.steps += search.steps - before
        return rival

    def _rival_nearby(self, draft: Draft) -> Tiling | None:
        """Look for a rival that moves only a few neighbouring pieces, which is quick to find."""
        pieces = draft.pieces()
        for loose in self._neighbourhoods(draft):
            key = frozenset(pieces[number] for number in loose)
            if key in self._groups_without_rival:
                continue
            if rival := self._rival_among(draft, loose):
                return rival
            self._groups_without_rival.add(key)
        return None

    def _rival_among(self, draft: Draft, loose: list[int]) -> Tiling | None:
        """A rival that moves only the `loose` pieces, if a glance finds one."""
        numbers = np.full(self._drafter.blocks, NOBODY)
        numbers[loose] = range(len(loose))
        is_left_out = numbers == NOBODY
        parts = draft.parts[~is_left_out[draft.parts[:, PIECE]]]
        parts[:, PIECE] = numbers[parts[:, PIECE]]
        search = Search(self._board.under(parts), parts, len(loose))
        rival = self._rival(draft, is_left_out, search, _GLANCE)
        self.work += search.work
        return rival

    def _neighbourhoods(self, draft: Draft) -> Iterator[list[int]]:
        """For each piece, a group of that piece and those nearest to it."""
        beside: list[list[int]] = [[] for _ in range(self._drafter.blocks)]
        for _, owner, receiver in self._drafter.border(draft.owners).tolist():
            beside[owner].append(receiver)
        for middle, nearest in enumerate(beside):
            further = [far for near in nearest for far in beside[near]]
            yield list(dict.fromkeys([middle, *nearest, *further]))[:_NEIGHBOURHOOD]

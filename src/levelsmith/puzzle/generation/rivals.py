"""Finding a *rival*, which is a second solution, and telling which changes would spoil it.

A rival takes each piece to a new place by a *motion*, which is a way and a slide. If two neighbours
have the same motion they stay neighbours, so a cut between them suits the rival too. A cut between
any other two pieces spoils the rival.
"""

import functools
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from levelsmith.puzzle.generation.drafts import Cells, Cut, Draft, Drafter, Move
from levelsmith.puzzle.level import Grade
from levelsmith.puzzle.moves import EAST_X, ways
from levelsmith.puzzle.parts import NOBODY, PIECE, Parts
from levelsmith.puzzle.solver.board import Board
from levelsmith.puzzle.solver.grading import grade_search
from levelsmith.puzzle.solver.search import Search

# A draft that takes more steps than this to prove counts as not unique.
PROOF_STEPS = 30_000
# Most searches end within this many steps. Before a longer one, small groups are searched alone.
_GLANCE = 1_500
# Such a group has this many pieces.
_NEIGHBOURHOOD = 7

# A motion is one number, which packs a way, a slide in y and a slide in x, with this room for each.
_PER_WAY, _PER_Y = 2**24, 2**12
_STAYING = 0
# A shape is the x, y and quarters of each cell, once the piece is slid to (0, 0).
_Shape = frozenset[tuple[int, int, int]]
_Change = TypeVar("_Change", Cut, Move)


class Finding(NamedTuple):
    """What a search found. If it has neither a proof nor motions, it ran out of steps."""

    unique: bool
    motions: Sequence[set[int]] = ()
    """For each piece, the motions that lay it on a piece of the rival."""

    def spoilers(self, changes: Iterable[_Change]) -> list[_Change]:
        """The cuts or moves whose two pieces the rival parts, so that it cannot survive them."""
        motions = self.motions
        return [each for each in changes if motions[each[1]].isdisjoint(motions[each[2]])]


class Examiner:
    """Searches the drafts of one candidate, and adds up the `steps` and the `work` of that."""

    def __init__(self, board: Board, drafter: Drafter) -> None:
        self.steps = self.work = 0
        self._board, self._drafter = board, drafter
        self._groups_without_rival: set[frozenset[Cells]] = set()
        # On a tight board the same drafts keep coming back. Each answer is kept with its steps,
        # which count again, since the limits on steps decide which levels a seed gives.
        self._glances: dict[Hashable, tuple[Finding, int]] = {}
        self._counts: dict[Hashable, tuple[int, int]] = {}

    def examine(self, draft: Draft) -> Finding:
        """A proof that the draft is unique, or a rival, or neither."""
        key = draft.owners, draft.cuts
        if known := self._glances.get(key):
            self.steps += known[1]
            return known[0]
        pieces, search = draft.pieces(), self._search(draft)
        motions = self._rival(search, _GLANCE, pieces)
        if motions or search.finished:
            self._glances[key] = Finding(not motions, motions), search.steps
        else:
            motions = self._rival_nearby(draft, pieces) or self._rival(search, PROOF_STEPS, pieces)
        self.work += search.work
        return Finding(not motions and search.finished, motions)

    def count(self, draft: Draft, most: int) -> int:
        """The draft's distinct solutions, or `most` if there may be that many."""
        key = draft.owners, draft.cuts, most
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
        pieces, moved, found = draft.pieces(), set[int](), 0
        for group in self._neighbourhoods(draft, len(pieces)):
            loose = [number for number in group if number not in moved]
            if len(loose) > 1 and (motions := self._rival_among(draft, pieces, loose)):
                moved.update(number for number in loose if _STAYING not in motions[number])
                found += 1
        return found

    def _search(self, draft: Draft) -> Search:
        return Search(self._board, draft.parts, self._drafter.blocks)

    def _rival(
        self, search: Search, budget: int, pieces: list[Cells], staying: Sequence[Cells] = ()
    ) -> list[set[int]]:
        """Search on for a rival, and return each piece's motions, or nothing if none is found.

        `staying` has the pieces that were left out of the search.
        """
        before = search.steps
        found: list[set[int]] = []
        while not found and search.advance(budget):
            motions = _motions(pieces, [*search.pieces(), *staying], len(self._board.ways))
            # If all the pieces share a motion, this is only the draft itself, perhaps turned.
            found = [] if set.intersection(*motions) else motions
        self.steps += search.steps - before
        return found

    def _rival_nearby(self, draft: Draft, pieces: list[Cells]) -> list[set[int]]:
        """Look for a rival that moves only a few neighbouring pieces, which is quick to find."""
        for loose in self._neighbourhoods(draft, len(pieces)):
            key = frozenset(pieces[number] for number in loose)
            if key in self._groups_without_rival:
                continue
            if motions := self._rival_among(draft, pieces, loose):
                return motions
            self._groups_without_rival.add(key)
        return []

    def _rival_among(self, draft: Draft, pieces: list[Cells], loose: list[int]) -> list[set[int]]:
        """The motions of a rival that moves only the `loose` pieces, if a glance finds one."""
        staying = [cells for number, cells in enumerate(pieces) if number not in loose]
        board = self._board.without(cell for cells in staying for cell in cells)
        search = Search(board, _parts_of_only(draft.parts, loose, len(pieces)), len(loose))
        motions = self._rival(search, _GLANCE, pieces, staying)
        self.work += search.work
        return motions

    def _neighbourhoods(self, draft: Draft, count: int) -> Iterator[list[int]]:
        """For each of `count` pieces, a group of that piece and those nearest to it."""
        beside: list[list[int]] = [[] for _ in range(count)]
        for _, owner, receiver in self._drafter.border(draft.owners):
            beside[owner].append(receiver)
        for middle in range(count):
            further = [far for near in beside[middle] for far in beside[near]]
            yield list(dict.fromkeys([middle, *beside[middle], *further]))[:_NEIGHBOURHOOD]


def _parts_of_only(parts: Parts, chosen: list[int], count: int) -> Parts:
    """The parts of some of `count` pieces, which are numbered anew in the order given."""
    numbers = np.full(count, NOBODY)
    numbers[chosen] = range(len(chosen))
    kept: Parts = parts[numbers[parts[:, PIECE]] != NOBODY]
    kept[:, PIECE] = numbers[kept[:, PIECE]]
    return kept


def _motions(pieces: list[Cells], rival: list[Cells], way_count: int) -> list[set[int]]:
    """For each piece, every motion that lays it exactly on some piece of the rival."""
    corners: dict[_Shape, list[int]] = {}
    for cells in rival:
        [(shape, corner)] = _turned_shapes(cells, 1)
        corners.setdefault(shape, []).append(corner)
    return [
        {
            corner - origin
            for shape, origin in _turned_shapes(cells, way_count)
            for corner in corners.get(shape, ())
        }
        for cells in pieces
    ]


@functools.lru_cache(maxsize=2**13)
def _turned_shapes(cells: Cells, way_count: int) -> list[tuple[_Shape, int]]:
    """For each way, a piece's shape, and the way and the corner that it has then, as a motion.

    Steering spends much of its time here, so this makes plain tuples and sorts nothing.
    """
    shapes = []
    for way, row in enumerate(_way_rows()[:way_count]):
        east_x, east_y, south_x, south_y = row[EAST_X:]
        xs = [x * east_x + y * south_x for x, y, _ in cells]
        ys = [x * east_y + y * south_y for x, y, _ in cells]
        left, top = min(xs), min(ys)
        turned = zip(xs, ys, cells, strict=True)
        shape = frozenset([(x - left, y - top, row[cell[2]]) for x, y, cell in turned])
        shapes.append((shape, way * _PER_WAY + top * _PER_Y + left))
    return shapes


@functools.cache
def _way_rows() -> list[list[int]]:
    rows: list[list[int]] = ways("flip").tolist()
    return rows

"""Finding a rival, a second solution, and telling which changes to a draft would spoil it.

A rival moves each piece by some motion: a turn and a slide. Two neighbours that it moves alike stay
neighbours, and any cut between them suits the rival too. A cut between any other two spoils it.
"""

import functools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from levelsmith.puzzle.generation.drafts import Cells, Change, Draft, Drafter
from levelsmith.puzzle.moves import normalized, oriented
from levelsmith.puzzle.parts import PIECE
from levelsmith.puzzle.solver.board import Board
from levelsmith.puzzle.solver.search import Search

# A draft that takes more steps than this to prove counts as not unique.
PROOF_STEPS = 30_000
# Most searches end within this many steps. Before a longer one, neighbours are searched alone.
_GLANCE = 1_500
_NEIGHBOURHOOD = 7

Motion = tuple[int, int, int]


class Finding(NamedTuple):
    """With neither a proof nor a rival, the search ran out of steps."""

    unique: bool
    motions: Sequence[set[Motion]] = ()
    """For each piece, the motions that lay it on a piece of the rival."""

    def is_spoilt_by(self, change: Change) -> bool:
        return self.motions[change.owner].isdisjoint(self.motions[change.receiver])


class Examiner:
    """Searches the drafts of one candidate. `steps` is all that it has spent."""

    def __init__(self, board: Board, drafter: Drafter) -> None:
        self.steps = 0
        self._board, self._drafter = board, drafter
        self._settled: set[frozenset[Cells]] = set()

    def examine(self, draft: Draft) -> Finding:
        """A proof that the draft is unique, or a rival, or neither."""
        pieces, search = draft.pieces(), Search(self._board, draft.parts)
        motions = self._rival(search, _GLANCE, pieces)
        if not motions and not search.finished:
            motions = self._rival_nearby(draft, pieces) or self._rival(search, PROOF_STEPS, pieces)
        return Finding(not motions and search.finished, motions)

    def count(self, draft: Draft, most: int) -> int:
        """The draft's distinct solutions, or `most` if there may be that many."""
        search = Search(self._board, draft.parts)
        search.run(PROOF_STEPS, distinct=most)
        self.steps += search.steps
        return min(search.distinct, most) if search.finished else most

    def _rival(
        self, search: Search, budget: int, pieces: list[Cells], staying: Sequence[Cells] = ()
    ) -> list[set[Motion]]:
        before = search.steps
        found: list[set[Motion]] = []
        while not found and search.advance(budget):
            motions = _motions(pieces, [*search.pieces(), *staying], len(self._board.ways))
            # One motion for all of the pieces only turns the whole board.
            found = [] if set.intersection(*motions) else motions
        self.steps += search.steps - before
        return found

    def _rival_nearby(self, draft: Draft, pieces: list[Cells]) -> list[set[Motion]]:
        """A rival that moves only a few neighbours."""
        for loose in self._neighbourhoods(draft, len(pieces)):
            key = frozenset(pieces[number] for number in loose)
            if key in self._settled:
                continue
            numbers = np.full(len(pieces), -1)
            numbers[loose] = range(len(loose))
            rows = draft.parts[numbers[draft.parts[:, PIECE]] >= 0]
            rows[:, PIECE] = numbers[rows[:, PIECE]]
            staying = [cells for number, cells in enumerate(pieces) if number not in loose]
            board = self._board.without(cell for cells in staying for cell in cells)
            if motions := self._rival(Search(board, rows), _GLANCE, pieces, staying):
                return motions
            self._settled.add(key)
        return []

    def _neighbourhoods(self, draft: Draft, count: int) -> Iterator[list[int]]:
        beside: list[list[int]] = [[] for _ in range(count)]
        for move in self._drafter.border(draft.owners):
            beside[move.owner].append(move.receiver)
        for middle in range(count):
            further = [far for near in beside[middle] for far in beside[near]]
            yield list(dict.fromkeys([middle, *beside[middle], *further]))[:_NEIGHBOURHOOD]


def _motions(pieces: list[Cells], rival: list[Cells], ways: int) -> list[set[Motion]]:
    corners: dict[Cells, list[tuple[int, int]]] = {}
    for cells in rival:
        shape, left, top = _lying(cells, 0)
        corners.setdefault(shape, []).append((left, top))
    motions: list[set[Motion]] = [set() for _ in pieces]
    for cells, found in zip(pieces, motions, strict=True):
        for way in range(ways):
            shape, left, top = _lying(cells, way)
            for x, y in corners.get(shape, ()):
                found.add((way, x - left, y - top))
    return motions


@functools.lru_cache(maxsize=2**13)
def _lying(cells: Cells, way: int) -> tuple[Cells, int, int]:
    """A turned piece's shape, and its left and top."""
    turned = oriented(cells, way)
    xs, ys, _ = zip(*turned, strict=True)
    return normalized(turned), min(xs), min(ys)

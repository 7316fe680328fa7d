"""Drafts, which are levels that steering may still change.

A draft is the owner of each whole cell, and a list of cuts. The cuts are made afresh for every
draft, by the rule of step 4, so no change can break that rule. Cells are named by their slot in the
level's parts.
"""

import functools
import math
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from levelsmith.core.kernels import lean_kernel
from levelsmith.puzzle.generation.cuts import (
    ahead_on_axis,
    facing,
    make_cut,
    note_owners,
    quarters_to_give,
)
from levelsmith.puzzle.level import WHOLE, Cell, shared_cell
from levelsmith.puzzle.parts import (
    NOBODY,
    PIECE,
    QUARTERS,
    Integers,
    Parts,
    Scratch,
    X,
    Y,
    spot_count,
    spot_of,
)
from levelsmith.puzzle.settings import Settings

Cells = tuple[Cell, ...]
# The solver takes no more pieces than a byte can number.
Owners = bytes

# These weigh a drafter's `work`.
_WORK_OF_A_DRAFT, _EDGES_PER_WORK = 30, 6


# Cuts and moves are the rows of arrays. In a move, the whole cell of a slot goes from its owner to
# a piece beside it. In a cut only a share goes, and a fourth column has the side of the receiver.
_SLOT, OWNER, RECEIVER, _AHEAD = range(4)
_NO_CUTS = np.empty((0, _AHEAD + 1), np.int64)


class Draft(NamedTuple):
    owners: Owners
    cuts: Integers
    parts: Parts
    open_cuts: Integers
    """The cuts that could be made next."""

    @property
    def key(self) -> Hashable:
        """This is equal for equal drafts of one candidate."""
        return self.owners, self.cuts.tobytes()

    def pieces(self) -> list[Cells]:
        cells: list[list[Cell]] = [[] for _ in range(max(self.owners) + 1)]
        for x, y, piece, quarters in self.parts.tolist():
            cells[piece].append(shared_cell(x, y, quarters))
        return list(map(tuple, cells))


def sizes_of(owners: Owners) -> Integers:
    """How many whole cells each piece has."""
    return np.bincount(np.frombuffer(owners, np.uint8))


class Drafter:
    """Makes the drafts of one candidate, from the parts that steps 1 to 3 gave it."""

    def __init__(self, settings: Settings, grown: Parts) -> None:
        board = settings.silhouette
        self.blocks = settings.blocks
        # This adds up what its drafts and moves have cost, in the units of `Search.work`.
        self.work = 0
        self._area, self._size_range = board.area, settings.size_range
        fewest_quarters, most_quarters = self._size_range
        starting_cells = 2 if settings.starts_with_pairs else 1
        self._fewest_cells = max(starting_cells, math.ceil(fewest_quarters / 4))
        self._most_cells = most_quarters // 4
        # The second copy only makes room for the parts that cuts add.
        self._uncut_parts = np.concatenate([grown[: board.area]] * 2)
        self._board = board
        spots = spot_count(board.height)
        self._scratch = (
            np.empty(board.area + 8, np.int32),
            np.full((spots, 4), NOBODY, np.int32),
            np.empty(settings.blocks, np.int64),
            np.zeros(spots, np.int32),
        )
        self.grown = self.make(grown[: board.area, PIECE].astype(np.uint8).tobytes())

    @functools.cached_property
    def _beside(self) -> list[list[int]]:
        """The slots beside each slot. Many candidates never move a cell, and so need none."""
        cells = self._uncut_parts[: self._area].tolist()
        slots = {(x, y): slot for slot, (x, y, _, _) in enumerate(cells)}
        return [[slots[near] for near in self._board.beside(place)] for place in slots]

    @functools.cached_property
    def _edges(self) -> Integers:
        """For each slot and each one beside it, the slots that give the columns of a move."""
        edges = [(slot, slot, near) for slot, each in enumerate(self._beside) for near in each]
        return np.array(edges, np.int64).reshape(-1, RECEIVER + 1)

    def make(self, owners: Owners, cuts: Integers = _NO_CUTS) -> Draft:
        """The draft with those of the cuts that the rule allows, in their order."""
        self.work += _WORK_OF_A_DRAFT
        parts, cuts = self._uncut_parts.copy(), cuts.copy()
        parts[: self._area, PIECE] = np.frombuffer(owners, np.uint8)
        open_cuts = np.empty((2 * self._area, cuts.shape[1]), np.int64)
        made, opened = _cut_again(
            parts, self._area, cuts, open_cuts, self._size_range, *self._scratch
        )
        return Draft(owners, cuts[:made], parts[: self._area + made], open_cuts[:opened])

    def with_cut(self, draft: Draft, cut: Integers) -> Draft:
        return self.make(draft.owners, np.concatenate([draft.cuts, cut[None]]))

    def without_cut(self, draft: Draft, index: int) -> Draft:
        others = draft.cuts[:index], draft.cuts[index + 1 :]
        return self.make(draft.owners, np.concatenate(others))

    def border(self, owners: Owners) -> Integers:
        """A move for each cell and each other piece beside it."""
        self.work += len(self._edges) // _EDGES_PER_WORK
        moves = np.frombuffer(owners, np.uint8).astype(np.int64).take(self._edges)
        moves[:, _SLOT] = self._edges[:, _SLOT]
        return moves.compress(moves[:, OWNER] != moves[:, RECEIVER], axis=0)

    def fits(self, cells: int) -> bool:
        """Whether a piece may have so many whole cells."""
        return self._fewest_cells <= cells <= self._most_cells

    def moved(self, owners: Owners, sizes: Sequence[int], move: Sequence[int]) -> Owners | None:
        """The owners after a cell is moved, or None if a piece would split or not fit its range."""
        self.work += 2
        slot, owner, receiver = move
        remaining = sizes[owner] - 1
        if remaining < self._fewest_cells or sizes[receiver] >= self._most_cells:
            return None
        own_beside = [near for near in self._beside[slot] if owners[near] == owner]
        # A cell that touches its piece on one side only cannot split it.
        if len(own_beside) > 1:
            flood, seen = own_beside[:1], {slot, own_beside[0]}
            for cell in flood:
                for near in self._beside[cell]:
                    if owners[near] == owner and near not in seen:
                        seen.add(near)
                        flood.append(near)
            if len(flood) < remaining:
                return None
        return owners[:slot] + bytes([receiver]) + owners[slot + 1 :]


@lean_kernel
def _cut_again(
    parts: Parts,
    area: int,
    wanted: Integers,
    open_cuts: Integers,
    size_range: tuple[int, int],
    queue: Scratch,
    owners: Scratch,
    sizes: Integers,
    reached: Scratch,
) -> tuple[int, int]:
    """Make the wanted cuts that are allowed, and then list the cuts that could follow them.

    The cuts that were made are moved to the front of `wanted`, and the others that are possible are
    written to `open_cuts`. Returns the number of each.
    """
    note_owners(parts, area, owners, sizes)
    made = opened = 0
    # One loop tries the wanted cuts and then both axes of every cell, since the test is the same.
    for turn in range(len(wanted) + 2 * area):
        listing = turn - len(wanted)
        is_wanted = listing < 0
        slot, axis = listing >> 1, listing & 1
        if is_wanted:
            slot, axis = wanted[turn, _SLOT], wanted[turn, _AHEAD] & 1
        spot, piece = spot_of(parts[slot, X], parts[slot, Y]), np.int64(parts[slot, PIECE])
        ahead = ahead_on_axis(spot, axis, piece, owners)
        if ahead < 0 or parts[slot, QUARTERS] != WHOLE:
            continue
        given = quarters_to_give(spot, ahead, piece, size_range, owners, sizes, reached, queue)
        if not given:
            continue
        row = wanted[made] if is_wanted else open_cuts[opened]
        row[_SLOT], row[OWNER] = slot, piece
        row[RECEIVER], row[_AHEAD] = facing(spot, ahead, owners), ahead
        if is_wanted:
            make_cut(parts, slot, area + made, spot, ahead, given, owners, sizes)
            made += 1
        else:
            opened += 1
    return made, opened

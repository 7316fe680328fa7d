"""Visiting only one tiling of most families, and counting the others without a visit.

An *anchor* is a kind with one piece. The symmetries turn each of its placements into others, and it
is allowed only the lowest numbered of those. Where a symmetry leaves the anchor in place, as on a
middle row, a second anchor breaks the symmetry that is left. That is sound only if the search began
by going through the first anchor's placements, so that all the tilings that share one lie in one
branch.

A spare cannot be such an anchor, since a tiling may lack it. Where only spares are single, the
anchor is whichever piece is placed first. Its branch stands for every tiling that has a turn of
that placement, so those turns are struck out of all later branches.
"""

import numpy as np

from levelsmith.core.bits import count_bits
from levelsmith.core.kernels import jitable
from levelsmith.puzzle.parts import Integers
from levelsmith.puzzle.solver.board import Board
from levelsmith.puzzle.solver.state import (
    ANCHOR,
    ANCHORS_FIRST_PLACED,
    DEPTH,
    NO_LIMIT,
    SECOND_ANCHOR,
    SOLUTIONS,
    SYMMETRY_SUM,
    State,
)
from levelsmith.puzzle.solver.table import (
    COPIES,
    END_WORD,
    FIRST_WORD,
    KIND,
    ONE,
    SPARES,
    Table,
    image_of,
)

NO_ANCHOR = -1


@jitable
def choose_anchors(table: Table, state: State) -> None:
    """Choose the kind with the fewest placements, and as second, the one with the most."""
    fewest, most = NO_LIMIT, 0
    for kind in range(len(table.kinds)):
        if table.kinds[kind, COPIES] == 1 and not table.kinds[kind, SPARES]:
            options = 0
            for word in range(table.kinds[kind, FIRST_WORD], table.kinds[kind, END_WORD]):
                options += count_bits(table.touching[len(table.sparing) + kind, word])
            if options < fewest:
                fewest, state.tally[ANCHOR] = options, kind
            # A kind with many placements is seldom symmetric itself.
            if options >= most:
                most, state.tally[SECOND_ANCHOR] = options, kind
    state.tally[ANCHORS_FIRST_PLACED] = table.has_spares and state.tally[ANCHOR] == NO_ANCHOR


@jitable
def anchor_first_placed(board: Board, table: Table, state: State) -> None:
    """On arriving at depth 1, make the piece just placed the anchor of its branch."""
    placement = state.chosen[0]
    kind = table.placements[placement, KIND]
    if table.kinds[kind, COPIES] > 1:
        # A tiling may hold two turns of this placement, so from here on every tiling is visited.
        state.tally[ANCHORS_FIRST_PLACED], state.tally[ANCHOR] = 0, NO_ANCHOR
        return
    state.tally[ANCHOR] = kind
    for symmetry in range(1, len(board.symmetries)):
        image = image_of(board, table, placement, symmetry)
        state.fitting[0, image >> 6] &= ~(ONE << np.uint64(image & 63))


@jitable
def break_symmetry(board: Board, table: Table, state: State) -> None:
    """On arriving at depth 0 or 1, strike out the turned placements of that depth's anchor."""
    tally, depth = state.tally, state.tally[DEPTH]
    if depth and state.row[0] != len(board.bare) + tally[ANCHOR]:
        tally[SECOND_ANCHOR] = NO_ANCHOR
    kind = tally[SECOND_ANCHOR if depth else ANCHOR]
    for symmetry in range(1, 0 if kind == NO_ANCHOR else len(board.symmetries)):
        if _is_kept(board, table, state.chosen, depth, symmetry):
            for placement in range(len(table.placements)):
                is_anchor = table.placements[placement, KIND] == kind
                if is_anchor and image_of(board, table, placement, symmetry) < placement:
                    state.fitting[depth, placement >> 6] &= ~(ONE << np.uint64(placement & 63))


@jitable
def count_tiling(board: Board, table: Table, state: State) -> None:
    """Tally the tiling, and with it those that were skipped as its turns."""
    tally, chosen, symmetries = state.tally, state.chosen, len(board.symmetries)
    placed = tally[DEPTH]
    # These count the symmetries that leave the anchors in place, and those that leave every piece.
    keeping_anchors = keeping_tiling = 1
    for symmetry in range(1, symmetries):
        kept = True
        for depth in range(placed):
            placement = chosen[depth]
            kind = table.placements[placement, KIND]
            if kept and (kind == tally[ANCHOR] or kind == tally[SECOND_ANCHOR]):
                kept = image_of(board, table, placement, symmetry) == placement
        if kept:
            keeping_anchors += 1
            keeping_tiling += _is_kept(board, table, chosen, placed, symmetry)
    family = symmetries // keeping_anchors
    tally[SOLUTIONS] += family
    tally[SYMMETRY_SUM] += family * keeping_tiling


@jitable
def _is_kept(board: Board, table: Table, chosen: Integers, count: int, symmetry: int) -> bool:
    """Whether a symmetry turns the set of the first `count` chosen placements into itself."""
    for one in range(count):
        image, present = image_of(board, table, chosen[one], symmetry), False
        for other in range(count):
            present |= chosen[other] == image
        if not present:
            return False
    return True

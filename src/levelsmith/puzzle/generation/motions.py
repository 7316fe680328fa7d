"""Holding another tiling against a draft, to see which pieces it moves as one.

A tiling takes each piece to a new place by a *motion*, which is a way and a slide. A piece that has
equals, or looks the same when turned, has several motions.
"""

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import inlined, lean_kernel
from levelsmith.puzzle.level import WHOLE
from levelsmith.puzzle.moves import EAST_X, EAST_Y, SOUTH_X, SOUTH_Y
from levelsmith.puzzle.parts import NOBODY, PIECE, QUARTERS, Integers, Parts, X, Y
from levelsmith.puzzle.solver.search import Search
from levelsmith.puzzle.solver.state import Integer
from levelsmith.puzzle.solver.table import CORNER, END, START

# The pieces of a group all stay where they are, or share some other motion, or share none.
STAYING, TOGETHER, PARTED = range(3)

# The slots of each piece of the draft form a chain. These are the rows of `chains`: by piece, its
# first slot and how many it has, and by slot, the next one.
_FIRST, _LENGTH, _NEXT = range(3)


class Tiling:
    """The tiling that a search has just found, in which the pieces that were left out stay."""

    def __init__(self, draft: Parts, is_left_out: NDArray[np.bool_], search: Search) -> None:
        board, table = search.board, search.table
        placed = table.placements.take(search.state.chosen[: table.pieces], axis=0)
        parts, chains = draft.copy(), np.zeros((3, 2 * len(draft)), np.int64)
        # By y, x and quarters, this has the piece of the tiling that holds just those.
        holders = np.empty((board.height, board.width, WHOLE + 1), np.int16)
        holders.fill(NOBODY)
        _lay(draft, is_left_out, placed, table.parts, parts, holders, chains)
        self._arrays = draft, board.ways, parts, holders, chains

    def fates(self, groups: Integers) -> Integers:
        """`STAYING`, `TOGETHER` or `PARTED` for each row, which lists some pieces of the draft."""
        fates = np.empty(len(groups), np.int64)
        _find_fates(np.ascontiguousarray(groups), fates, *self._arrays)
        return fates


@lean_kernel
def _lay(
    draft: Parts,
    is_left_out: NDArray[np.bool_],
    placed: NDArray[np.int32],
    placed_parts: Integers,
    parts: Parts,
    holders: NDArray[np.int16],
    chains: Integers,
) -> None:
    """Give the placements new numbers and the slots of the searched pieces, and index it all."""
    slot = 0
    for index in range(len(placed)):
        piece = len(is_left_out) + index
        chains[_LENGTH, piece] = placed[index, END] - placed[index, START]
        for at in range(placed[index, START], placed[index, END]):
            while is_left_out[draft[slot, PIECE]]:
                slot += 1
            cell, width = placed[index, CORNER] + (placed_parts[at] >> 4), holders.shape[1]
            parts[slot, X], parts[slot, Y] = cell % width, cell // width
            parts[slot, PIECE], parts[slot, QUARTERS] = piece, placed_parts[at] & WHOLE
            slot += 1
    for slot in range(len(draft)):
        holders[parts[slot, Y], parts[slot, X], parts[slot, QUARTERS]] = parts[slot, PIECE]
        owner = draft[slot, PIECE]
        chains[_NEXT, slot], chains[_FIRST, owner] = chains[_FIRST, owner], slot
        chains[_LENGTH, owner] += 1


@lean_kernel
def _find_fates(
    groups: Integers,
    fates: Integers,
    draft: Parts,
    ways: Integers,
    parts: Parts,
    holders: NDArray[np.int16],
    chains: Integers,
) -> None:
    """Try staying, and then each motion that takes a group's first part to a part of the tiling."""
    for row in range(len(groups)):
        group = groups[row]
        leader, length = chains[_FIRST, group[0]], chains[_LENGTH, group[0]]
        x, y, fates[row] = np.int64(draft[leader, X]), np.int64(draft[leader, Y]), PARTED
        if _all_land(group, ways[0], np.int64(0), np.int64(0), draft, holders, chains):
            fates[row] = STAYING
            continue
        for slot in range(len(parts)):
            if fates[row] == PARTED and chains[_LENGTH, parts[slot, PIECE]] == length:
                for number in range(len(ways)):
                    way = ways[number]
                    east = parts[slot, X] - x * way[EAST_X] - y * way[SOUTH_X]
                    south = parts[slot, Y] - x * way[EAST_Y] - y * way[SOUTH_Y]
                    if _all_land(group, way, east, south, draft, holders, chains):
                        fates[row] = TOGETHER


@inlined
def _all_land(
    group: Integers,
    way: Integers,
    east: Integer,
    south: Integer,
    draft: Parts,
    holders: NDArray[np.int16],
    chains: Integers,
) -> bool:
    """Whether a motion lays each of some pieces exactly on a piece of the tiling."""
    for member in range(len(group)):
        piece = group[member]
        slot, length, first_holder = chains[_FIRST, piece], chains[_LENGTH, piece], NOBODY
        for _ in range(length):
            x = east + draft[slot, X] * way[EAST_X] + draft[slot, Y] * way[SOUTH_X]
            y = south + draft[slot, X] * way[EAST_Y] + draft[slot, Y] * way[SOUTH_Y]
            if not (0 <= x < holders.shape[1] and 0 <= y < holders.shape[0]):
                return False
            holder = holders[y, x, way[draft[slot, QUARTERS]]]
            if holder == NOBODY or chains[_LENGTH, holder] != length:
                return False
            if first_holder != NOBODY and holder != first_holder:
                return False
            slot, first_holder = chains[_NEXT, slot], holder
    return True

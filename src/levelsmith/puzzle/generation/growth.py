"""Steps 1 to 3: start each piece on a random cell, then let pieces grow in turn until none can.

A piece's *frontier* is the spots beside it that were free when it last grew. Pieces wait for their
turn in a queue, which is kept in a circular buffer called the *ring*. An entry is a header, which
holds the piece's number and the length of its frontier, followed by that frontier. Only the growing
piece adds to the ring, so a frontier of any length needs no storage of its own.

`offered[spot]` is the last turn on which a free spot joined a frontier, or `TAKEN`.
"""

import functools
from typing import Any, NamedTuple

import numpy as np

from levelsmith.core.kernels import jitable
from levelsmith.core.randomness import below, mix
from levelsmith.puzzle.boards.silhouette import Silhouette
from levelsmith.puzzle.level import WHOLE
from levelsmith.puzzle.parts import (
    SPOT_STEPS,
    Parts,
    Scratch,
    spot_count,
    spot_of,
    unsigned,
    write_part,
)

TAKEN = 2**31 - 1
NO_ROOM = -1
_HEADER = 2


class Layout(NamedTuple):
    """A board as the arrays that step 1 reads."""

    spots: Scratch
    """The spots of the open cells, in reading order."""
    islands: Scratch
    """For each spot, the number of the island that it lies in."""
    partners: Scratch
    """For each spot, the other half of its domino, or 0. A full rectangle needs none."""
    has_piece: Scratch
    """Step 1 notes here which islands have a piece."""


def layout_of(board: Silhouette) -> Layout:
    return Layout(*_survey_board(board), np.empty(board.island_count, np.int32))


@functools.lru_cache(maxsize=16)
def _survey_board(board: Silhouette) -> tuple[Scratch, Scratch, Scratch]:
    is_open = np.ones((board.height, board.width), bool)
    for x, y in board.blocked:
        is_open[y, x] = False
    rows, columns = np.nonzero(is_open)
    islands, partners = np.zeros((2, spot_count(board.height)), np.int32)
    for number, island in enumerate(board.islands):
        for cell in island:
            islands[spot_of(*cell)] = number
            if cell in board.partners:
                partners[spot_of(*cell)] = spot_of(*board.partners[cell])
    return np.array(spot_of(columns, rows), np.int32), islands, partners


def ring_length(area: int) -> int:
    """A power of two that holds four frontier spots and one header for every cell."""
    return 1 << ((4 + _HEADER) * area + 4).bit_length()


@jitable
def deal(deck: Scratch, dealt: int, draw: int) -> Any:
    """Draw a random card from `deck[dealt:]`, and leave the others in `deck[dealt + 1:]`."""
    chosen = dealt + below(draw, len(deck) - dealt)
    card = deck[chosen]
    deck[chosen] = deck[dealt]
    return np.int64(card)


@jitable
def start_pieces(
    key: int,
    blocks: int,
    pairs: bool,
    planned: bool,
    layout: Layout,
    parts: Parts,
    deck: Scratch,
    offered: Scratch,
    ring: Scratch,
) -> int:
    """Step 1. Returns where the ring's queue ends, or `NO_ROOM` if not all pairs fitted.

    With `planned`, each pair is one of the layout's dominoes, and so there is room for all.
    """
    for cell in range(len(deck)):
        deck[cell] = layout.spots[cell]
        offered[unsigned(deck[cell])] = 0
    empty_islands = len(layout.has_piece)
    for island in range(empty_islands):
        layout.has_piece[island] = 0
    piece = slot = tail = 0
    for dealt in range(len(deck)):
        draw = mix(key, dealt)
        spot = deal(deck, dealt, draw)
        if offered[spot] == TAKEN or (pairs and _is_enclosed(spot, offered)):
            continue
        if planned and not layout.partners[spot]:
            continue
        if empty_islands:
            if not layout.has_piece[layout.islands[spot]]:
                layout.has_piece[layout.islands[spot]] = 1
                empty_islands -= 1
            elif blocks - piece == empty_islands:
                # Every piece that is left is needed for an island that has none yet.
                continue
        start, turn = tail + _HEADER, piece + 1
        write_part(parts, slot, spot, piece, WHOLE)
        end = _take(spot, turn, start, offered, ring)
        slot += 1
        if pairs:
            if planned:
                # The partner stays in the frontier, since taken spots are dropped before growing.
                spot = np.int64(layout.partners[spot])
            else:
                spot = _pick(mix(draw, slot), start, end, ring)
                end -= 1
            write_part(parts, slot, spot, piece, WHOLE)
            end = _take(spot, turn, end, offered, ring)
            slot += 1
        tail = _enqueue(piece, start, end, ring)
        piece += 1
        if piece == blocks:
            return tail
    return NO_ROOM


@jitable
def grow_pieces(
    key: int,
    blocks: int,
    slot: int,
    area: int,
    tail: int,
    parts: Parts,
    offered: Scratch,
    ring: Scratch,
) -> int:
    """Steps 2 and 3: fill the board from `slot` on. Returns the cells placed when step 2 ended.

    On its turn a piece takes a random number of cells, up to an even share of the board. Step 2 is
    the first round of turns, and step 3 is all the others.
    """
    head, turn = 0, blocks
    share = area // blocks
    first_round_end, after_first_round = tail, slot
    while slot < area:
        turn += 1
        piece, length = np.int64(ring[_wrap(head, ring)]), np.int64(ring[_wrap(head + 1, ring)])
        start = end = tail + _HEADER
        # Copy the frontier to the end of the queue, without the spots that have been taken since.
        for index in range(head + _HEADER, head + _HEADER + length):
            end = _offer(np.int64(ring[_wrap(index, ring)]), turn, end, offered, ring)
        head += _HEADER + int(length)

        draw = mix(key, turn)
        last = slot + below(draw, share + 1)
        while slot < last and end > start:
            spot = _pick(mix(draw, slot), start, end, ring)
            write_part(parts, slot, spot, piece, WHOLE)
            end = _take(spot, turn, end - 1, offered, ring)
            slot += 1
        tail = _enqueue(piece, start, end, ring)
        if head <= first_round_end:
            after_first_round = slot
    return after_first_round


@jitable
def _wrap(index: int, ring: Scratch) -> Any:
    """Where an index falls in the ring, whose length is a power of two."""
    return unsigned(index & (len(ring) - 1))


@jitable
def _is_enclosed(spot: int, offered: Scratch) -> bool:
    """Whether all four neighbours of a spot are taken."""
    lowest = TAKEN
    for side in range(4):
        lowest = min(lowest, offered[spot + SPOT_STEPS[side]])
    return lowest == TAKEN


@jitable
def _offer(spot: Any, turn: int, end: int, offered: Scratch, ring: Scratch) -> int:
    """Add a spot to the frontier unless it is taken or already there; return the new end."""
    # Writing always and keeping sometimes avoids a branch that no processor could predict.
    ring[_wrap(end, ring)] = spot
    last_offer = offered[unsigned(spot)]
    offered[unsigned(spot)] = max(last_offer, turn)
    return end + int(last_offer < turn)


@jitable
def _take(spot: int, turn: int, end: int, offered: Scratch, ring: Scratch) -> int:
    """Mark a spot as taken and offer its neighbours to the frontier; return the new end."""
    offered[unsigned(spot)] = TAKEN
    for side in range(4):
        end = _offer(spot + SPOT_STEPS[side], turn, end, offered, ring)
    return end


@jitable
def _pick(draw: int, start: int, end: int, ring: Scratch) -> Any:
    """Draw a spot from the frontier, which then ends one entry sooner."""
    index = _wrap(start + below(draw, end - start), ring)
    spot = ring[index]
    ring[index] = ring[_wrap(end - 1, ring)]
    return np.int64(spot)


@jitable
def _enqueue(piece: Any, start: int, end: int, ring: Scratch) -> int:
    """Queue a piece for another turn unless it is hemmed in; return the queue's new end."""
    ring[_wrap(start - _HEADER, ring)] = piece
    ring[_wrap(start - 1, ring)] = end - start
    return end if end > start else start - _HEADER

"""Steps 1 to 3: start each piece on a random cell, then let pieces grow in turn until none can.

Pieces wait for their turn in a ring, each as its number, the length of its frontier, and that
frontier: the spots beside it that were free when it last grew. Only the growing piece adds to the
ring, so a frontier of any length needs no storage of its own.

`offered[spot]` is the last turn on which a free spot joined a frontier, or `TAKEN`.
"""

from typing import Any

import numpy as np

from levelsmith.core.kernels import jitable
from levelsmith.core.randomness import below, mix
from levelsmith.puzzle.level import WHOLE
from levelsmith.puzzle.parts import SPOT_STEPS, Parts, Scratch, unsigned, write_part

TAKEN = 2**31 - 1
_HEADER = 2


def ring_length(area: int) -> int:
    """A power of two that holds four frontier spots and one header for every cell."""
    return 1 << ((4 + _HEADER) * area + 4).bit_length()


@jitable
def deal(deck: Scratch, dealt: int, draw: int) -> Any:
    """A random card of `deck[dealt:]`. The others are left in `deck[dealt + 1:]`."""
    chosen = dealt + below(draw, len(deck) - dealt)
    card = deck[chosen]
    deck[chosen] = deck[dealt]
    return np.int64(card)


@jitable
def start_pieces(
    key: int, blocks: int, pairs: bool, parts: Parts, deck: Scratch, offered: Scratch, ring: Scratch
) -> int:
    """Step 1. `deck` holds the board's spots. Returns where the ring's queue ends."""
    piece = slot = tail = 0
    for dealt in range(len(deck)):
        draw = mix(key, dealt)
        spot = deal(deck, dealt, draw)
        if offered[spot] == TAKEN or (pairs and _is_enclosed(spot, offered)):
            continue
        start, turn = tail + _HEADER, piece + 1
        write_part(parts, slot, spot, piece, WHOLE)
        end = _take(spot, turn, start, offered, ring)
        slot += 1
        if pairs:
            spot = _pick(mix(draw, slot), start, end, ring)
            write_part(parts, slot, spot, piece, WHOLE)
            end = _take(spot, turn, end - 1, offered, ring)
            slot += 1
        tail = _enqueue(piece, start, end, ring)
        piece += 1
        if piece == blocks:
            break
    return tail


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
    """Steps 2 and 3, from `slot` on. Returns how many cells were placed when step 2 ended."""
    head, turn = 0, blocks
    share = area // blocks
    first_round_end, after_first_round = tail, slot
    while slot < area:
        turn += 1
        piece, length = ring[_wrap(head, ring)], np.int64(ring[_wrap(head + 1, ring)])
        start = end = tail + _HEADER
        for place in range(head + _HEADER, head + _HEADER + length):
            end = _offer(ring[_wrap(place, ring)], turn, end, offered, ring)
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
def _wrap(place: int, ring: Scratch) -> Any:
    return unsigned(place & (len(ring) - 1))


@jitable
def _is_enclosed(spot: int, offered: Scratch) -> bool:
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
    offered[unsigned(spot)] = TAKEN
    for side in range(4):
        end = _offer(spot + SPOT_STEPS[side], turn, end, offered, ring)
    return end


@jitable
def _pick(draw: int, start: int, end: int, ring: Scratch) -> Any:
    """Draw a spot from the frontier, which then ends one place sooner."""
    place = _wrap(start + below(draw, end - start), ring)
    spot = ring[place]
    ring[place] = ring[_wrap(end - 1, ring)]
    return np.int64(spot)


@jitable
def _enqueue(piece: Any, start: int, end: int, ring: Scratch) -> int:
    """Queue a piece for another turn unless it is hemmed in; return the queue's new end."""
    ring[_wrap(start - _HEADER, ring)] = piece
    ring[_wrap(start - 1, ring)] = end - start
    return end if end > start else start - _HEADER

"""Telling new levels from repeats: a signature is a hash of a level's shapes, wherever they lie."""

import functools

import numpy as np

from levelsmith.core.kernels import jitable, kernel
from levelsmith.core.randomness import mix
from levelsmith.puzzle import moves as turns
from levelsmith.puzzle.level import WHOLE
from levelsmith.puzzle.parts import PIECE, QUARTERS, STRIDE, Integers, Parts, X, Y
from levelsmith.puzzle.settings import Moves

# The signature of a candidate that does not meet the settings.
UNFIT = 0

_PER_X, _PER_Y = WHOLE + 1, WHOLE + 2
_HIGHEST = 2**63 - 1
_SALT = 0x3C6EF372FE94F82B


@functools.cache
def orientations(moves: Moves) -> Integers:
    """A row for each way a piece may lie: what each set of quarters becomes, and then how far
    one step in x, and one in y, moves along a flat board."""
    rows = turns.ways(moves)
    steps = rows[:, turns.EAST_X :: 2] + rows[:, turns.EAST_Y :: 2] * 2 * STRIDE
    return np.hstack([rows[:, : turns.EAST_X], steps])


@jitable
def signature(
    parts: Parts, used: int, ways: Integers, anchors: Integers, hashes: Integers, shapes: Integers
) -> int:
    """The same for any two levels whose pieces are equal under `ways`, and never `UNFIT`."""
    for piece in range(len(shapes)):
        shapes[piece] = _HIGHEST
    for way in range(len(ways)):
        per_x, per_y = ways[way, _PER_X], ways[way, _PER_Y]
        for piece in range(len(shapes)):
            anchors[piece], hashes[piece] = _HIGHEST, 0
        for slot in range(used):
            owner = parts[slot, PIECE]
            anchors[owner] = min(anchors[owner], parts[slot, X] * per_x + parts[slot, Y] * per_y)
        for slot in range(used):
            owner = parts[slot, PIECE]
            offset = parts[slot, X] * per_x + parts[slot, Y] * per_y - anchors[owner]
            hashes[owner] ^= mix(_SALT, offset << 4 | ways[way, parts[slot, QUARTERS]])
        for piece in range(len(shapes)):
            shapes[piece] = min(shapes[piece], hashes[piece])
    total = 0
    for piece in range(len(shapes)):
        # A sum, since equal pieces must not cancel; of 62 bits, so that it cannot overflow.
        total = (total + (mix(_SALT, shapes[piece]) >> 1)) & (_HIGHEST >> 1)
    return total << 1 | 1


def signature_of(parts: Parts, moves: Moves) -> int:
    """The signature of one level, whose spare rows come last."""
    used = np.ascontiguousarray(parts[: np.count_nonzero(parts[:, QUARTERS])], np.uint16)
    by_piece = np.empty((3, int(used[:, PIECE].max()) + 1), np.int64)
    return _signature_of(used, orientations(moves), *by_piece)


@kernel
def _signature_of(
    parts: Parts, ways: Integers, anchors: Integers, hashes: Integers, shapes: Integers
) -> int:
    return signature(parts, len(parts), ways, anchors, hashes, shapes)


class Sieve:
    """Lets through up to `count` candidates not seen before, until `patience` in a row fail,
    or the first `opening` do."""

    def __init__(self, count: int, opening: int, patience: int) -> None:
        self.found = 0
        self._count, self._patience, self._run = count, patience, patience - opening
        self._seen = np.zeros(1 << (count + count // 2).bit_length(), np.int64)

    @property
    def gave_up(self) -> bool:
        """Whether the run of repeats has reached its limit."""
        return self._run >= self._patience

    def admit(self, signatures: Integers) -> Integers:
        """The indices of the new ones among the next candidates."""
        admitted = np.empty(min(len(signatures), self._count - self.found), np.int64)
        found, self._run = _admit(signatures, self._seen, self._run, self._patience, admitted)
        self.found += found
        return admitted[:found]


@kernel
def _admit(
    signatures: Integers, seen: Integers, run: int, patience: int, admitted: Integers
) -> tuple[int, int]:
    wrap = len(seen) - 1
    found = 0
    for index in range(len(signatures)):
        if found == len(admitted) or run == patience:
            break
        value = signatures[index]
        place = value >> 1 & wrap
        while seen[place] != UNFIT and seen[place] != value:
            place = (place + 1) & wrap
        if value == UNFIT or seen[place] == value:
            run += 1
        else:
            seen[place] = value
            admitted[found] = index
            found += 1
            run = 0
    return found, run

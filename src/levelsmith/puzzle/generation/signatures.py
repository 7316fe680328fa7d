"""Telling new levels from repeats: a signature is a hash of a level's shapes, wherever they lie."""

import functools
from collections.abc import Sequence

import numpy as np

from levelsmith.core.kernels import jitable, lean_kernel
from levelsmith.core.randomness import mix
from levelsmith.puzzle.level import WHOLE, Cell, Level
from levelsmith.puzzle.moves import EAST_X, EAST_Y, SOUTH_X, SOUTH_Y, normalized, ways
from levelsmith.puzzle.parts import PIECE, QUARTERS, STRIDE, Integers, Parts, X, Y
from levelsmith.puzzle.settings import Moves

# This stands for the signature of a candidate that does not meet the settings.
UNFIT = 0

_PER_X, _PER_Y = WHOLE + 1, WHOLE + 2
_HIGHEST = 2**63 - 1
_SALT = 0x3C6EF372FE94F82B


@functools.cache
def flat_ways(moves: Moves) -> Integers:
    """The table of `ways`, for a board that is stored as one flat array.

    Each row holds what each set of quarters becomes, and then how far along the array one step in
    x, and one step in y, moves.
    """
    rows = ways(moves)
    # Rows are two strides apart, since a turned piece may reach both left and right.
    steps = rows[:, [EAST_X, SOUTH_X]] + rows[:, [EAST_Y, SOUTH_Y]] * 2 * STRIDE
    return np.ascontiguousarray(np.hstack([rows[:, :EAST_X], steps]))


def signatures_of(levels: Parts, used: Integers, pieces: int, moves: Moves) -> Integers:
    """The signatures of levels of so many `pieces`, each from the rows that it has `used`."""
    signatures, by_piece = np.empty(len(levels), np.int64), np.empty((3, pieces), np.int64)
    _sign_each(levels, used, flat_ways(moves), signatures, *by_piece)
    return signatures


@lean_kernel
def _sign_each(
    levels: Parts,
    used: Integers,
    ways: Integers,
    signatures: Integers,
    firsts: Integers,
    hashes: Integers,
    shapes: Integers,
) -> None:
    for index in range(len(levels)):
        signatures[index] = _signature(levels[index], used[index], ways, firsts, hashes, shapes)


@jitable
def _signature(
    parts: Parts, used: int, ways: Integers, firsts: Integers, hashes: Integers, shapes: Integers
) -> int:
    """A hash that is the same for any two levels whose pieces are equal under `ways`.

    A piece is hashed in each way, by the offsets of its parts from its first. The least of those
    hashes stands for its shape. The result is odd, and so never `UNFIT`.
    """
    for piece in range(len(shapes)):
        shapes[piece] = _HIGHEST
    for way in range(len(ways)):
        per_x, per_y = ways[way, _PER_X], ways[way, _PER_Y]
        for piece in range(len(shapes)):
            firsts[piece], hashes[piece] = _HIGHEST, 0
        for slot in range(used):
            owner = parts[slot, PIECE]
            firsts[owner] = min(firsts[owner], parts[slot, X] * per_x + parts[slot, Y] * per_y)
        for slot in range(used):
            owner = parts[slot, PIECE]
            offset = parts[slot, X] * per_x + parts[slot, Y] * per_y - firsts[owner]
            hashes[owner] ^= mix(_SALT, offset << 4 | ways[way, parts[slot, QUARTERS]])
        for piece in range(len(shapes)):
            shapes[piece] = min(shapes[piece], hashes[piece])
    total = 0
    for piece in range(len(shapes)):
        # Equal pieces would cancel in an XOR, so they are summed, in 62 bits to avoid overflow.
        total = (total + (mix(_SALT, shapes[piece]) >> 1)) & (_HIGHEST >> 1)
    return total << 1 | 1


def signature_of(parts: Parts, moves: Moves) -> int:
    """The signature of one level, whose empty rows come last."""
    used = np.ascontiguousarray(parts[: np.count_nonzero(parts[:, QUARTERS])], np.uint16)
    pieces = int(used[:, PIECE].max()) + 1
    return int(signatures_of(used[None], np.array([len(used)], np.int64), pieces, moves)[0])


def level_signature(level: Level) -> int:
    """A number that is the same for levels of the same pieces, however turned or mirrored.

    A spare differs from a piece that must be used, and givens count by the space that they leave.
    """
    needed = [piece.cells for piece in level.pieces if not (piece.fixed or piece.optional)]
    spares = [piece.cells for piece in level.pieces if piece.optional]
    given = {quarter for piece in level.pieces if piece.fixed for quarter in piece.quarters()}
    if not (spares or given):
        return _shapes_signature(needed)
    space = [Cell(x, y, 1 << side) for x, y, side in level.open_quarters() - given]
    total = _SALT
    for shapes in (needed, spares, [space]):
        total = int(mix(total, _shapes_signature(shapes)))
    return total & _HIGHEST | 1


def _shapes_signature(shapes: Sequence[Sequence[Cell]]) -> int:
    rows = [(x, y, at, held) for at, cells in enumerate(shapes) for x, y, held in normalized(cells)]
    return signature_of(np.array(rows, np.uint16), "flip") if rows else UNFIT


class Sieve:
    """Lets through up to `count` candidates whose signatures it has not seen before.

    It gives up when `patience` candidates in a row fail, or when the first `first_patience` do.
    """

    def __init__(self, count: int, first_patience: int, patience: int) -> None:
        self.found = 0
        self._count, self._patience, self._failures = count, patience, patience - first_patience
        self._seen = np.zeros(1 << (count + count // 2).bit_length(), np.int64)

    @property
    def gave_up(self) -> bool:
        """Whether too many candidates in a row have failed."""
        return self._failures >= self._patience

    def admit(self, signatures: Integers) -> Integers:
        """The indices of the new ones among the next candidates."""
        admitted = np.empty(min(len(signatures), self._count - self.found), np.int64)
        found, self._failures = _admit(
            signatures, self._seen, self._failures, self._patience, admitted
        )
        self.found += found
        return admitted[:found]


@lean_kernel
def _admit(
    signatures: Integers, seen: Integers, failures: int, patience: int, admitted: Integers
) -> tuple[int, int]:
    """`seen` is a hash table with linear probing, in which `UNFIT` marks an empty bucket."""
    wrap = len(seen) - 1
    found = 0
    for index in range(len(signatures)):
        if found == len(admitted) or failures == patience:
            break
        value = signatures[index]
        bucket = value >> 1 & wrap
        while seen[bucket] != UNFIT and seen[bucket] != value:
            bucket = (bucket + 1) & wrap
        if value == UNFIT or seen[bucket] == value:
            failures += 1
        else:
            seen[bucket] = value
            admitted[found] = index
            found += 1
            failures = 0
    return found, failures

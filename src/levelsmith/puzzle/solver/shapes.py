"""The shapes that a level's pieces can take, with pieces that the moves make equal as one kind."""

from typing import Any, NamedTuple

import numpy as np

from levelsmith.core.bits import count_bits
from levelsmith.core.kernels import allocating, jitable, lean_kernel
from levelsmith.puzzle.level import WHOLE
from levelsmith.puzzle.moves import EAST_X, EAST_Y, SOUTH_X, SOUTH_Y
from levelsmith.puzzle.parts import PIECE, QUARTERS, Integers, X, Y
from levelsmith.puzzle.solver.board import SPARE, SolverParts

# A shape is a sorted run of keys, each of which packs a y, an x and some quarters.
Y_SHIFT, X_SHIFT, X_MASK = 32, 4, (1 << 28) - 1


class Shapes(NamedTuple):
    keys: Integers
    """A row for each way. A piece's keys begin at its start, and its ways are in sorted order."""
    starts: Integers
    lengths: Integers
    areas: Integers
    """The area of each piece, in quarters."""
    first_equal: Integers
    """For each piece, the first one that the moves make equal to it."""
    is_spare: Integers


@allocating
def find_shapes(parts: SolverParts, pieces: int, ways: Integers) -> Shapes:
    # Numba types an indexed row as contiguous, but not an unpacked one, which would be compiled
    # for separately.
    rows = np.zeros((7, pieces), np.int64)
    keys = np.empty((len(ways), len(parts)), np.int64)
    shapes = Shapes(keys, rows[0], rows[1], rows[2], rows[3], rows[4])
    _fill_shapes(parts, ways, shapes, rows[5], rows[6])
    return shapes


@lean_kernel
def _fill_shapes(
    parts: SolverParts, ways: Integers, shapes: Shapes, left: Integers, top: Integers
) -> None:
    for row in range(len(parts)):
        piece = parts[row, PIECE]
        shapes.lengths[piece] += 1
        shapes.is_spare[piece] = parts[row, QUARTERS] >= SPARE
    pieces, end = len(shapes.lengths), 0
    for piece in range(pieces):
        shapes.starts[piece] = end
        end += shapes.lengths[piece]
    for way in range(len(ways)):
        _turn_pieces(parts, ways[way], shapes.keys[way], shapes.starts, shapes.lengths, left, top)
    for piece in range(pieces):
        start, area = shapes.starts[piece], 0
        for at in range(start, start + shapes.lengths[piece]):
            area += count_bits(np.uint64(shapes.keys[0, at] & WHOLE))
        _sort_ways(shapes, piece)
        other = 0
        while compare_shapes(shapes, other, 0, piece, 0):
            other += 1
        shapes.areas[piece], shapes.first_equal[piece] = area, other


@jitable
def compare_shapes(shapes: Shapes, one: int, one_way: int, other: int, other_way: int) -> Any:
    """Negative, zero or positive, in an order that depends on the two shapes alone."""
    keys, starts, length = shapes.keys, shapes.starts, shapes.lengths[one]
    difference, at = length - shapes.lengths[other], 0
    while difference == 0 and at < length:
        difference = keys[one_way, starts[one] + at] - keys[other_way, starts[other] + at]
        at += 1
    return difference


@jitable
def _sort_ways(shapes: Shapes, piece: int) -> None:
    """Sort a piece's shapes, so that no search or grade depends on which way up it was stored."""
    keys, start = shapes.keys, shapes.starts[piece]
    for unsorted in range(1, len(keys)):
        way = unsorted
        while way and compare_shapes(shapes, piece, way - 1, piece, way) > 0:
            for at in range(start, start + shapes.lengths[piece]):
                keys[way - 1, at], keys[way, at] = keys[way, at], keys[way - 1, at]
            way -= 1


@jitable
def _turn_pieces(
    parts: SolverParts,
    way: Integers,
    keys: Integers,
    starts: Integers,
    lengths: Integers,
    left: Integers,
    top: Integers,
) -> None:
    """Write each piece's keys in one way. A cell that a piece lists twice gets one key."""
    for piece in range(len(lengths)):
        left[piece] = top[piece] = 1 << 40
        lengths[piece] = 0
    # The first pass finds each piece's left and top, and the second writes keys from there.
    for is_second_pass in range(2):
        for row in range(len(parts)):
            piece, quarters = parts[row, PIECE], way[parts[row, QUARTERS] & WHOLE]
            x = parts[row, X] * way[EAST_X] + parts[row, Y] * way[SOUTH_X]
            y = parts[row, X] * way[EAST_Y] + parts[row, Y] * way[SOUTH_Y]
            if quarters and is_second_pass:
                key = (y - top[piece]) << Y_SHIFT | (x - left[piece]) << X_SHIFT | quarters
                lengths[piece] = _insert(keys, starts[piece], lengths[piece], key)
            elif quarters:
                left[piece], top[piece] = min(left[piece], x), min(top[piece], y)


@jitable
def _insert(keys: Integers, start: int, length: int, key: int) -> int:
    """Add a key to a sorted run, or merge it with that of the same cell. Returns the new length."""
    index = later = start + length
    while index > start and keys[index - 1] >> X_SHIFT > key >> X_SHIFT:
        index -= 1
    if index > start and keys[index - 1] >> X_SHIFT == key >> X_SHIFT:
        keys[index - 1] |= key
        return length
    while later > index:
        keys[later] = keys[later - 1]
        later -= 1
    keys[index] = key
    return length + 1

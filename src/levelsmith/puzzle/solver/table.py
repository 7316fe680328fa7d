"""The table of every placement that fits the board, as one bitset for each cell and each kind.

Placements are numbered kind by kind, largest kind first, which is also the order of trying them.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.bits import count_bits, lowest_bit
from levelsmith.core.kernels import allocating, inlined, jitable, lean_kernel
from levelsmith.puzzle.level import WHOLE
from levelsmith.puzzle.parts import NOBODY, Integers
from levelsmith.puzzle.solver.board import Board
from levelsmith.puzzle.solver.shapes import X_MASK, X_SHIFT, Y_SHIFT, Shapes, compare_shapes

Bits = NDArray[np.uint64]
Index = int | np.uintp

ONE = np.uint64(1)
# A row is read this many words at a time, which spares most of the branches. A table that is wider
# than one group ends in a spare group, which `compaction` uses.
GROUP = 8

# These are the columns of `Table.placements`.
KIND, START, END, CORNER = range(4)
# These are the columns of `Table.kinds`. A kind's placements lie from FIRST_WORD up to END_WORD.
# SPARES is how many of its COPIES may be left out.
COPIES, FIRST_WORD, END_WORD, FIRST_PIECE, SPARES, AREA, WEIGHT = range(7)

# The search works on the row whose placements weigh least, and those of a cell weigh this much. A
# large piece splits the board, and so prunes more than its count of placements suggests. A kind's
# weight is therefore divided by the cube of how much larger it is than a usual piece.
CELL_WEIGHT = 64
_LEAST_WEIGHT = 4


class Table(NamedTuple):
    touching: Bits
    """A row for each cell, with the placements that cover any of it, and then one for each kind."""
    sparing: Bits
    """For each cell and side, the placements that touch the cell but leave that quarter bare."""
    placements: NDArray[np.int32]
    kinds: Integers
    parts: Integers
    """A placement's parts run from its START to its END. Each is 16 times the offset of its cell
    from the placement's CORNER, plus its quarters."""
    pieces: int
    may_be_solvable: bool
    """Whether the givens fit, and some choice of the spares makes the areas agree."""
    has_spares: bool
    room: int
    """The area that spares must fill, in quarters."""


@allocating
def build_table(board: Board, shapes: Shapes) -> Table:
    pieces, cells = len(shapes.lengths), len(board.bare)
    kinds = np.zeros((pieces, WEIGHT + 1), np.int64)
    parts = np.empty(shapes.keys.size, np.int64)
    placements = np.empty((pieces * len(shapes.keys) * cells, 4), np.int32)
    kind_count, count, spares, room = _list_all(board, shapes, kinds, parts, placements)
    kinds, placements = kinds[:kind_count], placements[:count]
    # At least one word past the placements stays empty.
    groups = (count + 63) // (64 * GROUP) + 1
    spare_groups = 1 if groups > 1 else 0
    words = (groups + spare_groups) * GROUP
    areas_agree = room == 0
    if spares and room > 0:
        areas_agree = _spares_can_fill(kinds, room, np.zeros(room + 1, np.int64))
    may_be_solvable = areas_agree and board.misplaced_given == NOBODY
    touching = np.zeros((cells + kind_count, words), np.uint64)
    sparing = np.zeros((cells, 4, words), np.uint64)
    table = Table(
        touching, sparing, placements, kinds, parts, pieces, may_be_solvable, spares > 0, room
    )
    _enter_all(table)
    return table


@lean_kernel
def _list_all(
    board: Board, shapes: Shapes, kinds: Integers, parts: Integers, placements: NDArray[np.int32]
) -> tuple[int, int, int, int]:
    """Returns the numbers of kinds, placements and spares, and the room that spares must fill."""
    kind_count = _list_kinds(shapes, kinds)
    count = _list_placements(board, shapes, kinds, kind_count, parts, placements)
    spares = room = 0
    for cell in range(len(board.bare)):
        room += count_bits(np.uint64(board.bare[cell]))
    for piece in range(len(shapes.areas)):
        spares += shapes.is_spare[piece]
        room -= shapes.areas[piece] * (1 - shapes.is_spare[piece])
    return kind_count, count, spares, room


@lean_kernel
def _spares_can_fill(kinds: Integers, room: int, is_sum: Integers) -> bool:
    """Whether the areas of some of the spares add up to `room`. `is_sum` is working memory."""
    is_sum[0] = 1
    for kind in range(len(kinds)):
        for _ in range(kinds[kind, SPARES]):
            for total in range(room, kinds[kind, AREA] - 1, -1):
                is_sum[total] |= is_sum[total - kinds[kind, AREA]]
    return bool(is_sum[room])


@lean_kernel
def _enter_all(table: Table) -> None:
    for placement in range(len(table.placements)):
        enter(table, placement, placement)


@inlined
def enter(table: Table, placement: int, column: int) -> None:
    """Set a column's bit in the rows that a placement touches."""
    # An unsigned index spares Numba's test for a negative one.
    entry, word = table.placements[np.uintp(placement)], np.uintp(column >> 6)
    corner, bit = entry[CORNER], ONE << np.uint64(column & 63)
    table.touching[np.uintp(len(table.sparing) + entry[KIND]), word] |= bit
    for at in range(entry[START], entry[END]):
        part = table.parts[np.uintp(at)]
        cell = np.uintp(corner + (part >> 4))
        table.touching[cell, word] |= bit
        if part & WHOLE != WHOLE:
            for side in range(4):
                table.sparing[cell, side, word] |= bit * np.uint64(~part >> side & 1)


@jitable
def _goes_before(shapes: Shapes, one: int, other: int) -> Any:
    """Whether one piece is tried before another: the larger first, and then by shape."""
    larger = shapes.areas[one] - shapes.areas[other]
    return (larger or compare_shapes(shapes, one, 0, other, 0)) > 0


@jitable
def _list_kinds(shapes: Shapes, kinds: Integers) -> int:
    """Fill in the kinds in the order of trying them, and return how many there are."""
    pieces, count = len(shapes.lengths), 0
    for piece in range(pieces):
        if shapes.first_equal[piece] == piece:
            index = count
            while index and _goes_before(shapes, piece, kinds[index - 1, FIRST_PIECE]):
                kinds[index, FIRST_PIECE] = kinds[index - 1, FIRST_PIECE]
                index -= 1
            kinds[index, FIRST_PIECE] = piece
            count += 1
    for kind in range(count):
        first, copies, spares = kinds[kind, FIRST_PIECE], 0, 0
        for piece in range(pieces):
            if shapes.first_equal[piece] == first:
                copies += 1
                spares += shapes.is_spare[piece]
        area, usual = shapes.areas[first], shapes.areas[kinds[count * 2 // 3, FIRST_PIECE]]
        weight = CELL_WEIGHT * usual * usual * usual // max(area * area * area, 1)
        kinds[kind, COPIES], kinds[kind, SPARES], kinds[kind, AREA] = copies, spares, area
        kinds[kind, WEIGHT] = max(min(weight, CELL_WEIGHT), _LEAST_WEIGHT)
    return count


@jitable
def _list_placements(
    board: Board,
    shapes: Shapes,
    kinds: Integers,
    kind_count: int,
    parts: Integers,
    placements: NDArray[np.int32],
) -> int:
    """Fill in every placement that lies on bare quarters, and return how many there are."""
    count = end = 0
    for kind in range(kind_count):
        piece = kinds[kind, FIRST_PIECE]
        kinds[kind, FIRST_WORD] = count >> 6
        for way in range(len(shapes.keys)):
            repeated = way > 0 and compare_shapes(shapes, piece, way - 1, piece, way) == 0
            start, right, bottom = end, 0, 0
            for at in range(shapes.starts[piece], shapes.starts[piece] + shapes.lengths[piece]):
                key = shapes.keys[way, at]
                x, y = key >> X_SHIFT & X_MASK, key >> Y_SHIFT
                right, bottom = max(right, x), max(bottom, y)
                parts[end] = (y * board.width + x) << 4 | key & WHOLE
                end += 1
            is_skipped = repeated or start == end
            for y in range(0 if is_skipped else board.height - bottom):
                for corner in range(y * board.width, (y + 1) * board.width - right):
                    taken = 0
                    for at in range(start, end):
                        taken |= parts[at] & ~board.bare[corner + (parts[at] >> 4)]
                    if not taken & WHOLE:
                        placements[count, KIND], placements[count, CORNER] = kind, corner
                        placements[count, START], placements[count, END] = start, end
                        count += 1
        kinds[kind, END_WORD] = (count + 63) >> 6
    return count


@inlined
def covering(table: Table, cell: Index, quarters: int, word: Index, every: bool) -> Any:
    """One word of the placements that cover any of some quarters of a cell, or `every` one."""
    spare_all, spare_any = ~np.uint64(0), np.uint64(0)
    for side in range(4):
        if quarters >> side & 1:
            spare_all &= table.sparing[cell, side, word]
            spare_any |= table.sparing[cell, side, word]
    return table.touching[cell, word] & ~(spare_any if every else spare_all)


@jitable
def image_of(board: Board, table: Table, placement: int, symmetry: int) -> int:
    """The placement that another turns into under one of the board's symmetries."""
    entry, way = table.placements[placement], board.symmetries[symmetry]
    kind = entry[KIND]
    for word in range(table.kinds[kind, FIRST_WORD], table.kinds[kind, END_WORD]):
        found = table.touching[len(board.bare) + kind, word]
        for at in range(entry[START], entry[END]):
            part = table.parts[at]
            cell = np.uintp(board.images[symmetry, entry[CORNER] + (part >> 4)])
            found &= covering(table, cell, board.ways[way, part & WHOLE], np.uintp(word), True)
        if found:
            return word * 64 + lowest_bit(found)
    return -1

"""The text of a whole pack, copied together from fragments by a kernel. It knows no JSON."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError
from levelsmith.core.kernels import inlined, lean_kernel
from levelsmith.puzzle.pack import Pack
from levelsmith.puzzle.parts import PIECE, QUARTERS, Integers, Parts, X, Y, unsigned

Letters = NDArray[np.uint8]


class Fragments(NamedTuple):
    """A level's text is its opening, its candidate number, its pieces and its closing."""

    fixed: tuple[bytes, bytes, bytes, bytes]
    """The opening, the separator of cells, the closing, and the separator of levels."""
    first_pieces: Sequence[bytes]
    """The opening of the first piece, for each shade."""
    later_pieces: Sequence[bytes]
    xs: Sequence[bytes]
    """A cell is one of `xs`, one of `ys` and one of `quarters`."""
    ys: Sequence[bytes]
    quarters: Sequence[bytes]


_OPENING, _BETWEEN_CELLS, _CLOSING, _BETWEEN_LEVELS = range(4)
_MOST_DIGITS = 19
_ZERO = ord("0")
_NONE = -1


class Typesetter:
    """Makes the text of packs that share a seed and settings. Threads may share it."""

    def __init__(self, fragments: Fragments) -> None:
        texts = list(itertools.chain.from_iterable(fragments))
        self._letters = np.frombuffer(b"".join(texts), np.uint8)
        self._starts = np.cumsum([0, *map(len, texts)], dtype=np.int64)
        self._groups = np.cumsum([len(group) for group in fragments], dtype=np.int64)
        _, first, later, *cell = (max(map(len, group)) for group in fragments)
        self._per_level = sum(map(len, fragments.fixed)) + _MOST_DIGITS
        self._per_piece = max(first, later)
        self._per_cell = sum(cell) + len(fragments.fixed[_BETWEEN_CELLS])

    def text(self, pack: Pack) -> memoryview:
        """The text of every level of the pack."""
        blocks, rows = pack.settings.blocks, pack.parts.shape[1]
        longest = self._per_level + blocks * self._per_piece + rows * self._per_cell
        text = np.empty(len(pack) * longest, np.uint8)
        # The view is always read-only, so that the kernel is compiled for only one type of array.
        parts = np.ascontiguousarray(pack.parts, np.uint16).view()
        parts.flags.writeable = False
        length = _set_levels(
            parts,
            np.array(pack.candidates, np.int64),
            pack.shades(),
            self._letters,
            self._starts,
            self._groups,
            np.empty(blocks, np.int64),
            np.empty(rows, np.int64),
            text,
        )
        if length == _NONE:
            raise InputError("the pack's parts do not fit its settings")
        return text[:length].data


@inlined
def _put(fragment: int, letters: Letters, starts: Integers, text: Letters, end: int) -> int:
    """Copy a fragment to the end of the text, and return the new end."""
    start = starts[unsigned(fragment)]
    length = starts[unsigned(fragment + 1)] - start
    for step in range(length):
        text[unsigned(end + step)] = letters[unsigned(start + step)]
    return end + length  # type: ignore[no-any-return]


@lean_kernel
def _set_levels(
    levels: Parts,
    candidates: Integers,
    shades: Integers,
    letters: Letters,
    starts: Integers,
    groups: Integers,
    first_rows: Integers,
    next_rows: Integers,
    text: Letters,
) -> int:
    """Write the levels into `text` and return its length, or `_NONE` if a part is out of range.

    Fragment `f` is `letters[starts[f]:starts[f + 1]]`, and `groups` holds where each field of
    `Fragments` ends in that numbering.
    """
    first_pieces, later_pieces, xs, ys, quarters, last = (
        groups[0], groups[1], groups[2], groups[3], groups[4], groups[5]
    )  # fmt: skip
    end = 0
    for level in range(len(candidates)):
        parts = levels[level]
        # Chain the rows of each piece, in the order of placing.
        for piece in range(len(first_rows)):
            first_rows[piece] = _NONE
        for row in range(len(parts) - 1, -1, -1):
            if parts[row, QUARTERS]:
                owner = parts[row, PIECE]
                is_outside = xs + parts[row, X] >= ys or ys + parts[row, Y] >= quarters
                has_bad_quarters = quarters + parts[row, QUARTERS] >= last
                if is_outside or has_bad_quarters or owner >= len(first_rows):
                    return _NONE
                next_rows[row], first_rows[owner] = first_rows[owner], row

        if level:
            end = _put(_BETWEEN_LEVELS, letters, starts, text, end)
        end = _put(_OPENING, letters, starts, text, end)
        number, power = candidates[level], 1
        while power <= number // 10:
            power *= 10
        while power:
            text[end] = _ZERO + number // power % 10
            end, power = end + 1, power // 10
        for piece in range(len(first_rows)):
            openings = later_pieces if piece else first_pieces
            end = _put(openings + shades[level, piece], letters, starts, text, end)
            row = first_rows[piece]
            while row != _NONE:
                end = _put(xs + parts[row, X], letters, starts, text, end)
                end = _put(ys + parts[row, Y], letters, starts, text, end)
                end = _put(quarters + parts[row, QUARTERS], letters, starts, text, end)
                row = next_rows[row]
                if row != _NONE:
                    end = _put(_BETWEEN_CELLS, letters, starts, text, end)
        end = _put(_CLOSING, letters, starts, text, end)
    return end

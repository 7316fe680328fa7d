"""A walk over NBT that builds nothing, to refuse a file before the library is given it.

The library trusts every length, reads zeros past the end, and calls itself for each level.
"""

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError
from levelsmith.core.kernels import jitable, kernel
from levelsmith.voxel.files.limits import DEEPEST_NESTING, MOST_TAGS

_END, _BYTE_ARRAY, _STRING, _LIST, COMPOUND, _INT_ARRAY, _LONG_ARRAY = 0, 7, 8, 9, 10, 11, 12
# By the tag's type, the bytes of a number, or of one item of an array.
_WIDTHS = (0, 1, 2, 4, 8, 4, 8, 1, 0, 0, 0, 4, 8)

_SOUND, _CUT_SHORT, _NO_SUCH_TYPE, _TOO_DEEP, _TOO_MANY = range(5)
_REFUSALS = {
    _CUT_SHORT: "it is cut short or damaged: the NBT at byte {:,} asks for more than is left",
    _NO_SUCH_TYPE: "it is damaged: the NBT at byte {:,} has a type that does not exist",
    _TOO_DEEP: f"its NBT nests deeper than the limit of {DEEPEST_NESTING} levels",
    _TOO_MANY: f"its NBT has more than the limit of {MOST_TAGS:,} tags; save a smaller part of it",
}


def check_outline(content: memoryview) -> None:
    """Refuse NBT that is malformed, or past the limits on nesting and on tags."""
    fault, place = _first_fault(np.frombuffer(content, np.uint8))
    if fault != _SOUND:
        raise InputError(_REFUSALS[fault].format(place))


@jitable
def _unsigned(data: NDArray[np.uint8], at: int, width: int) -> int:
    """A big-endian number. Bytes past the end count as 0, and the caller notices the overrun."""
    value = 0
    for place in range(at, at + width):
        value = value * 256 + (int(data[place]) if place < len(data) else 0)
    return value


@kernel
def _first_fault(data: NDArray[np.uint8]) -> tuple[int, int]:
    # For each open list, the type and number of its remaining items. A compound's number is -1.
    # The file itself counts as a list of one compound, whose type and name come first.
    item_types = np.full(DEEPEST_NESTING + 2, COMPOUND, np.int64)
    remaining = np.ones(DEEPEST_NESTING + 2, np.int64)
    depth, tags = 0, 0
    at = 3 + _unsigned(data, 1, 2)
    while depth >= 0:
        start = at
        if remaining[depth] < 0:
            tag = _unsigned(data, at, 1)
            at += 1 if tag == _END else 3 + _unsigned(data, at + 1, 2)
        else:
            tag = item_types[depth] if remaining[depth] else _END
            remaining[depth] -= 1

        if tag > _LONG_ARRAY:
            return _NO_SUCH_TYPE, start
        if tag == _END:
            depth -= 1
        elif tag == COMPOUND:
            depth += 1
            remaining[depth] = -1
        elif tag == _LIST:
            depth += 1
            item_types[depth], remaining[depth] = _unsigned(data, at, 1), _unsigned(data, at + 1, 4)
            at += 5
            if item_types[depth] > _LONG_ARRAY or (item_types[depth] == _END and remaining[depth]):
                return _NO_SUCH_TYPE, start
            if remaining[depth] > len(data) - at:
                return _CUT_SHORT, start
        elif tag == _STRING:
            at += 2 + _unsigned(data, at, 2)
        elif tag in (_BYTE_ARRAY, _INT_ARRAY, _LONG_ARRAY):
            at += 4 + _WIDTHS[tag] * _unsigned(data, at, 4)
        else:
            at += _WIDTHS[tag]

        tags += tag != _END
        if at > len(data):
            return _CUT_SHORT, start
        if depth > DEEPEST_NESTING:
            return _TOO_DEEP, start
        if tags > MOST_TAGS:
            return _TOO_MANY, start
    return _SOUND, at

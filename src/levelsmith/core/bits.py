"""Counting and finding the bits of a uint64, as one instruction each in a kernel."""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload


def count_bits(word: Any) -> int:
    return int(word).bit_count()


def lowest_bit(word: Any) -> int:
    """The position of the lowest bit that is set. The word must not be 0."""
    return (int(word) & -int(word)).bit_length() - 1


def _as_instruction(function: Any, emit: Any) -> None:
    def typed(context: Any, word: Any) -> Any:
        return types.int64(types.uint64), lambda context, builder, _, args: emit(builder, args[0])

    instruction = intrinsic(typed)
    overload(function)(lambda word: lambda word: instruction(word))


_as_instruction(count_bits, lambda builder, word: builder.ctpop(word))
_as_instruction(lowest_bit, lambda builder, word: builder.cttz(word, cgutils.true_bit))

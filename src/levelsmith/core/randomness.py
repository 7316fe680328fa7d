"""Keyed randomness: a draw is a hash of the seed, the decision's name and its subject.

There is no stream, so no draw can shift another. Hashes keep to 63 bits, where Python's integers
and wrapping int64 arithmetic agree: one function serves scalars, int64 arrays and kernels.

    key = decision_key(seed_key("7"), "pit")
    is_pit = happens(mix(mix(key, row), column), odds(0.05))
"""

import functools
import hashlib
from typing import Any, TypeVar

import numpy as np
from numba.extending import overload
from numpy.typing import NDArray

from levelsmith.core.kernels import jitable

# An integer, or an int64 array of them.
Draw = TypeVar("Draw", bound=Any)

CERTAIN = 1 << 16

_MASK = (1 << 63) - 1
_SPREAD = 0x5851F42D4C957F2D
_STIR = 0x2545F4914F6CDD1D


def _wrapping_product(value: Any, factor: int) -> Any:
    return value * factor


# Numba lets the optimiser assume that a signed product never overflows, and so drop the mask.
overload(_wrapping_product)(
    lambda value, factor: lambda value, factor: np.int64(np.uint64(value) * np.uint64(factor))
)


@jitable
def mix(key: Any, part: Any) -> Any:
    """Fold one more integer into a key. The result is both a draw and a key for further parts."""
    value = _wrapping_product(key ^ part, _SPREAD) & _MASK
    value = _wrapping_product(value ^ (value >> 31), _STIR) & _MASK
    return value ^ (value >> 32)


@jitable
def below(draw: Draw, count: Any) -> Draw:
    """An integer from 0 to `count - 1`, for a count under 2**31."""
    result: Draw = ((draw >> 31) * count) >> 32
    return result


@jitable
def happens(draw: Any, threshold: Any) -> Any:
    """True for `threshold` draws in `CERTAIN`. It reads other bits of the draw than `below`."""
    return (draw & (CERTAIN - 1)) < threshold


def likeliest(draws: NDArray[np.int64], count: int) -> NDArray[np.intp]:
    """The indices of the `count` draws that `happens` would pass first as the odds were raised."""
    return np.argsort(draws % CERTAIN, kind="stable")[:count]


def odds(chance: float) -> int:
    """A chance from 0 to 1 as a threshold for `happens`."""
    return round(chance * CERTAIN)


def seed_key(seed: str) -> int:
    """The key that all of a level's draws descend from, for a seed spelled by `seed_text`."""
    digest = hashlib.blake2b(seed.encode(), digest_size=8).digest()
    return int.from_bytes(digest, "little") & _MASK


_name_key = functools.lru_cache(maxsize=1024)(seed_key)


# A level asks for the same decision on every floor and in every room.
@functools.lru_cache(maxsize=1024, typed=True)
def _named(key: int, name: str) -> Any:
    return mix(key, _name_key(name))


def decision_key(key: int, name: str, *parts: Any) -> Any:
    """The draw for a named decision about the subject that `parts` name. Arrays give an array."""
    key = _named(key, name)
    for part in parts:
        key = mix(key, part)
    return key

"""The numbers in a heightmap's file, before any is taken for a height."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

LARGEST_SIDE = 8193
WHITE = 65535
# No land is higher, so a 16-bit image that stays below this may well be in metres.
HIGHEST_METRES = 9000
# Dithering moves the samples of a level 16-bit image by up to this much.
_DITHER = 2


class Samples(NamedTuple):
    values: NDArray[Any]
    """A [z, x] array of the file's own type of number."""
    ends: tuple[float, float] | None = None
    """The values of black and white, where the file states them and its type does not."""
    no_data: float | None = None
    """The value that the file gives to places that were not measured."""
    white_is_zero: bool = False


def has_fine_relief(shades: NDArray[np.uint16]) -> bool:
    """Whether 16-bit shades hold more than level ground, or than an 8-bit picture widened."""
    is_uneven = shades.size > 0 and np.ptp(shades) > _DITHER
    return bool(is_uneven and (shades % (WHITE // 255)).any())

"""Voids: the places in a grid of elevations that were not measured."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from levelsmith.voxel.terrain.heightmap.samples import (
    HIGHEST_METRES,
    WHITE,
    Samples,
    has_fine_relief,
)

# What GIS tools write for no data, often without saying so. A true elevation of such a value is
# filled from its neighbours, and so comes to no harm.
_USUAL_MARKS = (-9999, -99999, -999999, -32767, -32768, 32767, -(2**31), 1 - 2**31, 2**32 - 1)
_LARGEST_MEASURE = 1e30
# The marks of unsigned 16-bit files, and -32768 and -9999 once they have lost their sign.
_UNSIGNED_MARKS = (WHITE, 2**16 - 32768, 2**16 - 9999)


def voids_in(samples: Samples) -> NDArray[np.bool_]:
    """Which samples hold no height."""
    values = samples.values
    voids = np.zeros(values.shape, bool)
    if samples.no_data is not None:
        with np.errstate(over="ignore"):
            voids = values == samples.no_data
    if values.dtype == np.uint16:
        marked = voids | _is_any(values, _UNSIGNED_MARKS)
        highest = values.max(where=~marked, initial=0)
        if highest <= HIGHEST_METRES and has_fine_relief(values[~marked]):
            return np.asarray(marked)
    elif values.dtype != np.uint8:
        voids |= _is_any(values, _USUAL_MARKS)
        if values.dtype.kind == "f":
            voids |= ~(np.abs(values) < _LARGEST_MEASURE)
        return voids
    # In a picture, black is the lowest ground even where a tool has called it no data.
    return np.asarray(voids & (values != 0))


def filled(shades: NDArray[np.uint16], voids: NDArray[np.bool_]) -> NDArray[np.uint16]:
    """Fill each void from the ground around it. At least one sample must have been measured.

    The image is halved until its voids close, and each size fills the voids of the next larger.
    """
    if not voids.any():
        return shades
    known = _sums_of_four(~voids)
    means = _sums_of_four(np.where(voids, 0, shades)) // np.maximum(known, 1)
    half = Image.fromarray(filled(means.astype(np.uint16), known == 0).astype(np.float32))
    depth, width = shades.shape
    whole = half.resize((width, depth), Image.Resampling.BILINEAR, (0, 0, width / 2, depth / 2))
    return np.where(voids, np.rint(np.asarray(whole)).astype(np.uint16), shades)


def _is_any(values: NDArray[Any], marks: tuple[int, ...]) -> NDArray[np.bool_]:
    found = np.zeros(values.shape, bool)
    for mark in marks:
        found |= values == mark
    return found


def _sums_of_four(values: NDArray[Any]) -> NDArray[np.uint32]:
    even = np.pad(values, [(0, side % 2) for side in values.shape])
    rows = even[::2].astype(np.uint32) + even[1::2]
    return np.asarray(rows[:, ::2] + rows[:, 1::2])

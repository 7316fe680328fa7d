"""The samples of a RAW file, as Unity, Unreal and terrain editors export it.

Such a file states neither its depth, its byte order nor its width, and an upload has no name to go
by. But ground is smooth, and only the right reading puts like samples next to each other.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelsmith.voxel.terrain.heightmap.samples import HIGHEST_METRES, LARGEST_SIDE, Samples

RAW_ENDINGS = (".raw", ".r16")

_SHORTEST_SIDE = 8
_MOST_OBLONG = 8
_DEEPEST_METRES = 11_000
# Noise has a roughness near 1.
_ROUGHEST_GROUND = 0.5
# A reading displaces another only if its roughness is under this share of the other's.
_CLEARLY_SMOOTHER = 0.8
_SMOOTHER_THAN_SQUARE = 0.4
_PROBES = 2**15
# Steps of a large prime spread the probes over all columns, whatever the width.
_PROBE_STEP = 2_654_435_761


def raw_samples(data: bytes, is_named_raw: bool) -> Samples | None:
    """Read a file's content as rows of samples from north to south, if it can be told how."""
    if len(data) >= _SHORTEST_SIDE**2:
        values = _smoothest_type(data)
        if _roughness(values, 1) < _ROUGHEST_GROUND and (width := _width(values)):
            return Samples(values.reshape(-1, width).astype(values.dtype.newbyteorder("=")))
    # A file that is too small or rough to tell is taken at its name, in Unity's default layout.
    side = math.isqrt(len(data) // 2)
    if is_named_raw and 0 < side <= LARGEST_SIDE and len(data) == 2 * side**2:
        return Samples(np.frombuffer(data, "<u2").reshape(side, side).astype(np.uint16))
    return None


def _smoothest_type(data: bytes) -> NDArray[Any]:
    single_bytes = np.frombuffer(data, np.uint8)
    if len(data) % 2:
        return single_bytes
    if np.array_equal(single_bytes[::2], single_bytes[1::2]):
        # An 8-bit picture widened to 16 bits is as smooth in either depth.
        return single_bytes if _is_square(len(data)) else np.frombuffer(data, "<u2")
    best, big_endian = (_with_any_sign(np.frombuffer(data, order)) for order in ("<u2", ">u2"))
    for values in (big_endian, single_bytes):
        if _roughness(values, 1) < _CLEARLY_SMOOTHER * _roughness(best, 1):
            best = values
    return best


def _with_any_sign(values: NDArray[Any]) -> NDArray[Any]:
    """The samples as signed, if they then are metres on both sides of sea level."""
    signed = values.view(values.dtype.str.replace("u", "i"))
    measured = signed[signed != np.iinfo(np.int16).min]
    if not measured.size or not -_DEEPEST_METRES < measured.min() < 0 < measured.max():
        return values
    # A plateau near white on level ground near black would pass for a sea bed too.
    is_uneven = np.ptp(measured[measured < 0]) > 0 or np.ptp(measured[measured > 0]) > 0
    return signed if is_uneven and measured.max() <= HIGHEST_METRES else values


def _width(values: NDArray[Any]) -> int | None:
    """The length of a row: the distance at which samples are most alike again."""
    count = len(values)
    roughness = {
        width: _roughness(values, width)
        for width in range(_SHORTEST_SIDE, LARGEST_SIDE + 1)
        if count % width == 0
        and _SHORTEST_SIDE <= count // width <= LARGEST_SIDE
        and 1 / _MOST_OBLONG <= count / width**2 <= _MOST_OBLONG
    }
    if not roughness:
        return None
    best, *others = sorted(roughness, key=roughness.__getitem__)
    side = math.isqrt(count)
    if _is_square(count) and roughness[best] >= _SMOOTHER_THAN_SQUARE * roughness.get(
        side, math.inf
    ):
        return side if roughness[side] < _ROUGHEST_GROUND else None
    is_clear = all(roughness[best] < _CLEARLY_SMOOTHER * roughness[other] for other in others)
    # At a width that is a little off, the rows are alike but sheared: a sample is more like the
    # one beside the sample below it.
    is_sheared = min(_roughness(values, best + slip) for slip in (-1, 1)) < (
        _SMOOTHER_THAN_SQUARE * roughness[best]
    )
    return best if is_clear and not is_sheared and roughness[best] < _ROUGHEST_GROUND else None


def _is_square(count: int) -> bool:
    return math.isqrt(count) ** 2 == count


def _roughness(values: NDArray[Any], distance: int) -> float:
    """How much samples `distance` apart differ, as a share of how much any two do."""
    pairs = len(values) - distance
    places = np.arange(min(pairs, _PROBES), dtype=np.int64) * _PROBE_STEP % pairs
    here, there = (values[places + offset].astype(np.float64) for offset in (0, distance))
    spread = np.abs(here - here.mean()).mean() * math.sqrt(2)
    return float(np.abs(here - there).mean() / spread) if spread else 0

"""Grid lines: those of graph paper, a spreadsheet or an editor, and the gaps between tiles."""

import numpy as np
from numpy.typing import NDArray

from levelsmith.puzzle.boards.images.colors import LEAST_CONTRAST, Pixels

_FEWEST_LINES = 3
_LEAST_PITCH = 6
# A line is looked for in this many places along its length, and must show in a share of them.
_PROBES = 256
_LEAST_LENGTH = 0.08
_THICKNESSES = (2, 4, 8)
# The most that a line may be thick, and may lie off its place, as shares of a cell.
_THICKEST, _MOST_DRIFT = 0.25, 0.1
# How far from its middle a cell is free of lines, as a share of its side.
_CLEAR_OF_LINES = 0.3
# The share of the drawn cells that may be only partly filled.
_MOST_MIXED = 0.15


def ruled_cells(pixels: Pixels) -> Pixels | None:
    """The colour of each cell, if the image is ruled evenly both ways and drawn cell by cell."""
    rows = _middles(pixels)
    columns = None if rows is None else _middles(pixels.swapaxes(0, 1))
    if rows is None or columns is None:
        return None
    spots = np.array([
        _visible(pixels[np.ix_(down, across)]) for down in _spread(rows, len(pixels))
        for across in _spread(columns, pixels.shape[1])
    ])  # fmt: skip
    cells = np.median(spots, axis=0)
    # Lines that cut across the drawing are not its grid. They may be the blocks of a JPEG.
    from_usual = np.abs(cells - np.median(cells, axis=(0, 1))).max(axis=-1)
    much = from_usual.max() / 2
    is_mixed = np.abs(spots - cells).max(axis=(0, -1)) > much
    return (
        cells.astype(np.uint8) if is_mixed.sum() < _MOST_MIXED * (from_usual > much).sum() else None
    )


def _spread(middles: NDArray[np.intp], side: int) -> list[NDArray[np.intp]]:
    """Three places across each cell, which keep clear of its lines."""
    reach = int(_CLEAR_OF_LINES * (middles[1] - middles[0]))
    return [(middles + offset).clip(0, side - 1) for offset in (-reach, 0, reach)]


def _visible(pixels: Pixels) -> NDArray[np.int16]:
    """Pixels without the colours that transparent ones hide."""
    return np.where(pixels[..., 3:] > 0, pixels, 0).astype(np.int16)


def _middles(pixels: Pixels) -> NDArray[np.intp] | None:
    """The rows that lie halfway between level lines, continued to the image's edges."""
    shades = _visible(pixels[:, :: max(1, pixels.shape[1] // _PROBES)])
    for thickness in _THICKNESSES:
        starts, ends = _lines(shades, thickness)
        if len(starts) < _FEWEST_LINES:
            continue
        places = (starts + ends) / 2
        gaps = np.diff(places)
        # A line does not show on its own colour, so a gap may span several cells.
        steps = np.cumsum([0, *np.rint(gaps / gaps[gaps < 1.5 * gaps.min()].mean())])
        pitch, first = np.polyfit(steps, places, 1)
        is_even = np.abs(first + steps * pitch - places).max() <= max(1, _MOST_DRIFT * pitch)
        if is_even and pitch >= _LEAST_PITCH and np.median(ends - starts) <= _THICKEST * pitch:
            middles = np.arange((first + pitch / 2) % pitch, len(pixels) - 1, pitch)
            return middles[middles >= 1].astype(np.intp)
    return None


def _lines(shades: NDArray[np.int16], thickness: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Where each run of rows starts and ends that is lighter, or darker, than both its sides."""
    padded = np.pad(shades, ((thickness, thickness), (0, 0), (0, 0)), "edge")
    above, below = shades - padded[: -2 * thickness], shades - padded[2 * thickness :]
    ridges = np.maximum(np.minimum(above, below), np.minimum(-above, -below)).max(axis=2)
    # A line has the same colour on both sides, which the ringing beside an edge has not.
    ridges[np.abs(above - below).max(axis=2) > ridges] = 0
    # Lossy formats leave faint echoes beside a strong line.
    lengths = (ridges > max(LEAST_CONTRAST, ridges.max() // 4)).mean(axis=1)
    is_line = lengths > max(_LEAST_LENGTH, lengths.max() / 4)
    changes = np.flatnonzero(np.diff(is_line, prepend=False, append=False))
    return changes[::2], changes[1::2]

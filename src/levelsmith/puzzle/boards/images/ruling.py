"""Reading the cells of an image by its grid lines.

The lines may be those of graph paper, a spreadsheet or an editor, or the gaps between tiles.
"""

import numpy as np
from numpy.typing import NDArray

from levelsmith.puzzle.boards.images.colors import LEAST_CONTRAST, Pixels

_FEWEST_LINES = 3
_LEAST_PITCH = 6
# A line is probed at this many points along its length, and must show at this share of them.
_PROBES = 256
_LEAST_LENGTH = 0.08
# Thin lines are looked for first, and then thicker ones. These are in pixels.
_THICKNESSES = (2, 4, 8)
# A line may be this thick, and may lie this far from where it should, as shares of a cell's side.
_THICKEST, _MOST_DRIFT = 0.25, 0.1
# A cell is free of lines up to this share of its side from its middle.
_CLEAR_OF_LINES = 0.3
# Up to this share of the drawn cells may be only partly filled.
_MOST_MIXED = 0.15


def ruled_cells(pixels: Pixels) -> Pixels | None:
    """The colour of each cell, if the image is ruled evenly both ways and drawn cell by cell."""
    rows = _middles(pixels)
    columns = None if rows is None else _middles(pixels.swapaxes(0, 1))
    if rows is None or columns is None:
        return None
    samples = np.array(
        [
            _visible(pixels[np.ix_(down, across)])
            for down in _spread(rows, len(pixels))
            for across in _spread(columns, pixels.shape[1])
        ]
    )
    cells = np.median(samples, axis=0)
    from_usual = np.abs(cells - np.median(cells, axis=(0, 1))).max(axis=-1)
    clear_difference = from_usual.max() / 2
    is_drawn = from_usual > clear_difference
    is_mixed = np.abs(samples - cells).max(axis=(0, -1)) > clear_difference
    # Lines that cut across the drawing are not its grid. They may be the blocks of a JPEG.
    follows_the_lines = is_mixed.sum() < _MOST_MIXED * is_drawn.sum()
    return cells.astype(np.uint8) if follows_the_lines else None


def _spread(middles: NDArray[np.intp], side: int) -> list[NDArray[np.intp]]:
    """Three positions across each cell, all of which keep clear of its lines."""
    reach = int(_CLEAR_OF_LINES * (middles[1] - middles[0]))
    return [(middles + offset).clip(0, side - 1) for offset in (-reach, 0, reach)]


def _visible(pixels: Pixels) -> NDArray[np.int16]:
    """Pixels without the colours that transparent ones hide."""
    return np.where(pixels[..., 3:] > 0, pixels, 0).astype(np.int16)


def _middles(pixels: Pixels) -> NDArray[np.intp] | None:
    """The rows of pixels halfway between the horizontal lines, or None unless those are evenly
    spaced.

    The rows go on at the same spacing to the edges of the image.
    """
    colors = _visible(pixels[:, :: max(1, pixels.shape[1] // _PROBES)])
    for thickness in _THICKNESSES:
        starts, ends = _lines(colors, thickness)
        if len(starts) < _FEWEST_LINES:
            continue
        centres = (starts + ends) / 2
        gaps = np.diff(centres)
        # A line does not show on its own colour, so a gap may span several cells.
        one_cell = gaps[gaps < 1.5 * gaps.min()].mean()
        steps = np.cumsum([0, *np.rint(gaps / one_cell)])
        pitch, first = np.polyfit(steps, centres, 1)
        is_even = np.abs(first + steps * pitch - centres).max() <= max(1, _MOST_DRIFT * pitch)
        are_thin = np.median(ends - starts) <= _THICKEST * pitch
        if is_even and are_thin and pitch >= _LEAST_PITCH:
            middles = np.arange((first + pitch / 2) % pitch, len(pixels) - 1, pitch)
            return middles[middles >= 1].astype(np.intp)
    return None


def _lines(colors: NDArray[np.int16], thickness: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Where each horizontal line starts and ends.

    A line is a run of rows that is lighter, or darker, than the rows on both sides of it.
    """
    padded = np.pad(colors, ((thickness, thickness), (0, 0), (0, 0)), "edge")
    above, below = colors - padded[: -2 * thickness], colors - padded[2 * thickness :]
    # A pixel's ridge is how far it stands out from both sides, in the channel where it does most.
    ridges = np.maximum(np.minimum(above, below), np.minimum(-above, -below)).max(axis=2)
    # A line has the same colour on both sides, which the ringing beside an edge has not.
    ridges[np.abs(above - below).max(axis=2) > ridges] = 0
    # Lossy formats leave faint echoes beside a strong line.
    lengths = (ridges > max(LEAST_CONTRAST, ridges.max() // 4)).mean(axis=1)
    is_line = lengths > max(_LEAST_LENGTH, lengths.max() / 4)
    return _runs(is_line)


def _runs(flags: NDArray[np.bool_]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The index at which each run of true flags starts, and the index just past its end."""
    changes = np.flatnonzero(np.diff(flags, prepend=False, append=False))
    return changes[::2], changes[1::2]

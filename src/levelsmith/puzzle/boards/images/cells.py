"""From the pixels of a shape to its cells."""

import math

import numpy as np

from levelsmith.core.errors import InputError
from levelsmith.puzzle.boards.images.regions import Shape, cropped, parts_of, sides_of

# More cells than this along a side were surely not meant as cells.
LARGEST_UNSAMPLED_SIDE = 64

# A shape this small may be a pixel to a cell, even if its edges all fall on a coarser grid.
_SMALL_SIDE = 24
_FEWEST_LIKELY_CELLS = 12
# A rough grid has cells of this many pixels a side or more. Their edges may be off by a pixel and
# a share of the side, and a share of what lies within the edges may be wrong.
_LEAST_PITCH, _EDGE_SLACK, _MOST_STRAY = 4, 0.02, 0.06
# A part with less than this share of the largest part's area may be a speck or a letter.
_LARGEST_SPECK = 0.02


def sampled(pixels: Shape, size: tuple[int, ...]) -> Shape:
    """The cells that a shape covers by half. `size` is a width and a height, or the longer side."""
    from PIL import Image

    # What is far smaller than a cell must not stretch the box that is sampled.
    pixels = _without_specks(pixels, min(_LARGEST_SPECK, 0.25 / (size[0] * size[-1])))
    if len(size) == 1:
        longer = max(pixels.shape)
        size = tuple(max(1, (side * size[0] + longer // 2) // longer) for side in pixels.T.shape)
    cover = Image.fromarray(pixels).convert("L").resize((size[0], size[1]), Image.Resampling.BOX)
    shape = np.asarray(cover) >= 128
    if not shape.any():
        raise InputError(f"at {size[0]}x{size[1]} it covers no cell by half; fill the shape in")
    return shape


def cells_shown(pixels: Shape, name: str, is_crisp: bool) -> Shape:
    """The cells of pixel art, whatever it was enlarged by. `is_crisp` says it has no blur."""
    height, width = pixels.shape
    edges = [np.flatnonzero(np.diff(each, axis=0).any(axis=1)) + 1 for each in (pixels, pixels.T)]
    factor = int(np.gcd.reduce(np.concatenate([*edges, pixels.shape])))
    cells = pixels[::factor, ::factor]
    if max(height, width) <= _SMALL_SIDE:
        if factor > 1 and _is_likely(cells):
            raise _two_readings(pixels, cells, name)
        return pixels
    is_exact = max(cells.shape) <= LARGEST_UNSAMPLED_SIDE
    if is_exact and factor > 1 and not cells.all():
        return cells
    rough = _rough_cells(pixels)
    if is_exact and factor == 1 and not cells.all():
        if rough is None or not _is_likely(rough):
            return pixels
        if is_crisp:
            raise _two_readings(pixels, rough, name)
    if rough is None or not _is_likely(rough):
        raise InputError(
            f"its shape is {width}x{height} pixels and shows no grid of cells; "
            f"give a size to sample it to, as in {name}:12 or {name}:12x10"
        )
    return rough


def _is_likely(cells: Shape) -> bool:
    return not cells.all() and int(cells.sum()) >= _FEWEST_LIKELY_CELLS


def _two_readings(pixels: Shape, cells: Shape, name: str) -> InputError:
    (height, width), (rows, columns) = pixels.shape, cells.shape
    return InputError(
        f"a cell may be 1 pixel or {width / columns:.2g}; choose with {name}:{width}x{height} "
        f"or {name}:{columns}x{rows}"
    )


def _without_specks(pixels: Shape, share: float) -> Shape:
    parts, areas = parts_of(pixels)
    is_kept = areas >= share * areas.max()
    return pixels if is_kept[1:].all() else cropped(is_kept[parts])


def _rough_cells(pixels: Shape) -> Shape | None:
    """The cells of art that is blurred, speckled or enlarged by a fraction."""
    if (cells := _on_rough_grid(pixels)) is not None:
        return cells
    if (cells := _on_rough_grid(_without_specks(pixels, _LARGEST_SPECK))) is None:
        return None
    # Now that a cell's size is known, a lone cell can be told from a speck.
    return _on_rough_grid(_without_specks(pixels, min(_LARGEST_SPECK, 0.5 / cells.sum())))


def _on_rough_grid(pixels: Shape) -> Shape | None:
    """The coarsest grid of squares that are each all but full or all but empty, if there is one."""
    sums = np.pad(pixels.cumsum(0, np.int32).cumsum(1, np.int32), ((1, 0), (1, 0)))
    longer = max(pixels.shape)
    for count in range(2, min(LARGEST_UNSAMPLED_SIDE, longer // _LEAST_PITCH) + 1):
        pitch = longer / count
        slack = 1 + _EDGE_SLACK * pitch
        if any(abs(math.remainder(side, pitch)) > 2 * slack for side in pixels.shape):
            continue
        if min(pixels.shape) < max(pitch - 2 * slack, _LEAST_PITCH):
            continue
        rows, columns = (np.linspace(0, side, round(side / pitch) + 1) for side in pixels.shape)
        top, left = (np.rint(lines[:-1] + slack).astype(int) for lines in (rows, columns))
        bottom, right = (np.rint(lines[1:] - slack).astype(int) for lines in (rows, columns))
        bands = sums[bottom] - sums[top]
        areas = np.outer(bottom - top, right - left)
        inked = bands[:, right] - bands[:, left]
        cells = 2 * inked > areas
        is_clean = (np.minimum(inked, areas - inked) <= np.rint(_MOST_STRAY * areas)).all()
        if is_clean and all(side.any() for side in sides_of(cells)) and not cells.all():
            return np.asarray(cells)
    return None

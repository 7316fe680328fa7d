"""From the pixels of a shape to its cells."""

import math

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError
from levelsmith.puzzle.boards.images.masks import Mask, cropped, patches_of, sides_of

# If a reading gives more cells than this along a side, they were surely not meant as cells.
LARGEST_UNSAMPLED_SIDE = 64

# A shape this small may be drawn at one pixel a cell, even if all its edges fall on a coarser grid.
_SMALL_SIDE = 24
_FEWEST_LIKELY_CELLS = 12
# The cells of a rough grid are at least this many pixels a side.
_LEAST_PITCH = 4
# A cell's edge may be off by one pixel and this share of its side.
_EDGE_SLACK = 0.02
# Within its edges, this share of a cell's pixels may be wrong.
_MOST_STRAY = 0.06
# A patch with less than this share of the largest patch's area may be a speck or a letter.
_LARGEST_SPECK = 0.02


def sampled(pixels: Mask, size: tuple[int, ...]) -> Mask:
    """The cells that a shape covers at least by half, when it is laid over a board of some size.

    `size` is a width and a height, or the longer side alone.
    """
    from PIL import Image

    # A speck far smaller than a cell must not stretch the box that is sampled.
    quarter_of_a_cell = 0.25 / (size[0] * size[-1])
    pixels = _without_specks(pixels, min(_LARGEST_SPECK, quarter_of_a_cell))
    if len(size) == 1:
        size = _in_proportion(pixels, size[0])
    cover = Image.fromarray(pixels).convert("L").resize((size[0], size[1]), Image.Resampling.BOX)
    shape = np.asarray(cover) >= 128
    if not shape.any():
        raise InputError(f"at {size[0]}x{size[1]} it covers no cell by half; fill the shape in")
    return shape


def _in_proportion(pixels: Mask, longer_side: int) -> tuple[int, ...]:
    """The width and height, in cells, that come nearest to the shape's proportions."""
    height, width = pixels.shape
    longer = max(width, height)
    return tuple(max(1, (side * longer_side + longer // 2) // longer) for side in (width, height))


def cells_shown(pixels: Mask, name: str, is_crisp: bool) -> Mask:
    """The cells of pixel art, however much it was enlarged. `is_crisp` says that it has no blur.

    Where two readings are both likely, it refuses and offers both. `name` is for that message.
    """
    height, width = pixels.shape
    factor = _enlargement(pixels)
    cells = pixels[::factor, ::factor]
    if max(height, width) <= _SMALL_SIDE:
        if factor > 1 and _is_likely(cells):
            raise _two_readings(pixels, cells, name)
        return pixels
    could_be_a_board = max(cells.shape) <= LARGEST_UNSAMPLED_SIDE and not cells.all()
    if could_be_a_board and factor > 1:
        return cells
    rough = _rough_cells(pixels)
    if rough is not None and _is_likely(rough):
        if could_be_a_board and is_crisp:
            raise _two_readings(pixels, rough, name)
        return rough
    if could_be_a_board:
        return pixels
    raise InputError(
        f"its shape is {width}x{height} pixels and shows no grid of cells; "
        f"give a size to sample it to, as in {name}:12 or {name}:12x10"
    )


def _enlargement(pixels: Mask) -> int:
    """The side of the largest squares on whose borders all of the shape's edges lie."""
    edges = [np.flatnonzero(np.diff(each, axis=0).any(axis=1)) + 1 for each in (pixels, pixels.T)]
    return int(np.gcd.reduce(np.concatenate([*edges, pixels.shape])))


def _is_likely(cells: Mask) -> bool:
    """Whether someone would draw these cells as a board: enough of them, and some gap."""
    return not cells.all() and int(cells.sum()) >= _FEWEST_LIKELY_CELLS


def _two_readings(pixels: Mask, cells: Mask, name: str) -> InputError:
    (height, width), (rows, columns) = pixels.shape, cells.shape
    return InputError(
        f"a cell may be 1 pixel or {width / columns:.2g}; choose with {name}:{width}x{height} "
        f"or {name}:{columns}x{rows}"
    )


def _without_specks(pixels: Mask, share: float) -> Mask:
    """The shape without the patches that have less than a `share` of the largest one's area."""
    patches, areas = patches_of(pixels)
    is_kept = areas >= share * areas.max()
    return pixels if is_kept[1:].all() else cropped(is_kept[patches])


def _rough_cells(pixels: Mask) -> Mask | None:
    """The cells of art that is blurred, speckled or enlarged by a fraction."""
    if (cells := _on_rough_grid(pixels)) is not None:
        return cells
    if (cells := _on_rough_grid(_without_specks(pixels, _LARGEST_SPECK))) is None:
        return None
    # Now that a cell's size is known, a lone cell can be told from a speck.
    half_a_cell = 0.5 / cells.sum()
    return _on_rough_grid(_without_specks(pixels, min(_LARGEST_SPECK, half_a_cell)))


def _on_rough_grid(pixels: Mask) -> Mask | None:
    """The cells of the coarsest grid whose squares are each nearly full or nearly empty, if any."""
    sums = np.pad(pixels.cumsum(0, np.int32).cumsum(1, np.int32), ((1, 0), (1, 0)))
    longer = max(pixels.shape)
    for count in range(2, min(LARGEST_UNSAMPLED_SIDE, longer // _LEAST_PITCH) + 1):
        pitch = longer / count
        slack = 1 + _EDGE_SLACK * pitch
        ends_mid_cell = any(abs(math.remainder(side, pitch)) > 2 * slack for side in pixels.shape)
        is_thinner_than_a_cell = min(pixels.shape) < max(pitch - 2 * slack, _LEAST_PITCH)
        if ends_mid_cell or is_thinner_than_a_cell:
            continue
        inked, areas = _ink_in_squares(sums, pitch, slack)
        cells = 2 * inked > areas
        strays = np.minimum(inked, areas - inked)
        is_clean = (strays <= np.rint(_MOST_STRAY * areas)).all()
        reaches_every_side = all(side.any() for side in sides_of(cells))
        if is_clean and reaches_every_side and not cells.all():
            return np.asarray(cells)
    return None


def _ink_in_squares(
    sums: NDArray[np.int32], pitch: float, slack: float
) -> tuple[NDArray[np.integer], NDArray[np.integer]]:
    """The inked pixels and all the pixels of each square of a grid, leaving out a rim of `slack`.

    `sums[y, x]` is the number of inked pixels above row y and left of column x.
    """
    height, width = len(sums) - 1, sums.shape[1] - 1
    rows, columns = (np.linspace(0, side, round(side / pitch) + 1) for side in (height, width))
    top, left = (np.rint(lines[:-1] + slack).astype(int) for lines in (rows, columns))
    bottom, right = (np.rint(lines[1:] - slack).astype(int) for lines in (rows, columns))
    strips = sums[bottom] - sums[top]
    return strips[:, right] - strips[:, left], np.outer(bottom - top, right - left)

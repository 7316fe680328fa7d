"""Finding the pixels that are drawn on a ground, and telling them from blur, noise and shadows."""

import numpy as np
from numpy.typing import NDArray

from levelsmith.puzzle.boards.images.colors import LEAST_CONTRAST, Color, Pixels, contrast
from levelsmith.puzzle.boards.images.masks import (
    Mask,
    cropped,
    grown,
    patches_of,
    rim_of,
    shrunk,
    sides_of,
)

# The blur or the ringing of an edge may reach this many pixels.
_FRINGE = 2
# In a shape of more pixels a side than this, a thin faint line is a smoothed edge and not a row of
# cells.
_LARGEST_FINE_ART = 192


def ink_on(pixels: Pixels, ground: Color, is_crisp: bool) -> Mask:
    """The pixels that are not the ground. `is_crisp` says that the image has few colours."""
    differs = contrast(pixels, ground)
    if differs.max() < LEAST_CONTRAST:
        # An image of one colour is a full board if the colour is strong, and blank paper if it is
        # pale.
        return np.full(differs.shape, ground[:3].min() < 128)
    # A blurred edge first lay where its contrast has fallen to half.
    strong = differs > differs.max() // 2
    faint = ~strong & (differs > _unevenness(pixels, ground, int(differs.max())))
    if not faint.any():
        return np.asarray(strong)
    if is_crisp:
        is_large = max(cropped(strong).shape) > _LARGEST_FINE_ART
        return np.asarray(strong | (_without_thin_lines(faint) if is_large else faint))
    return np.asarray(strong | _highlights(pixels, ground, strong, faint))


def _without_thin_lines(mask: Mask) -> Mask:
    """A mask without whatever is under three pixels thick."""
    return grown(shrunk(mask, 1), 1)


def _unevenness(pixels: Pixels, ground: Color, full_contrast: int) -> int:
    """How far the ground itself varies, as a photograph, a chequer or graph paper does."""
    greys, colors = [], []
    for side in sides_of(pixels):
        differs = contrast(side, ground)
        is_faint = differs <= full_contrast // 2
        greys.append(differs[is_faint & ~_is_tinted(side, ground)].max(initial=0))
        colors.append(differs[is_faint].max(initial=0))
    # A colour on only some of the sides may be a part of the shape that touches them.
    return LEAST_CONTRAST + int(max(*greys, min(colors)))


def _highlights(pixels: Pixels, ground: Color, strong: Mask, faint: Mask) -> Mask:
    """The faint patches that belong to the shape: those in a colour, and those that it encloses."""
    # A core is the inside of a faint patch, clear of the blur around the strong ink.
    cores = shrunk(faint & ~grown(strong, _FRINGE - 1), 1)
    if not cores.any():
        return cores
    patches, _ = patches_of(~strong)
    # A shadow lies on the ground, so bare ground or the image's edge can be reached from it.
    bare = patches[~grown(strong | faint, 1)]
    is_in_the_open = np.isin(patches[cores], np.append(bare, rim_of(patches)))
    is_shadow = is_in_the_open & ~_is_tinted(pixels[cores], ground)
    cores[cores] = ~is_shadow
    return faint & grown(cores, _FRINGE + 1)


def _is_tinted(colors: Pixels, ground: Color) -> NDArray[np.bool_]:
    """Whether each colour differs from the ground in hue, and not only in brightness."""
    channel_shifts = colors[:, :3].astype(np.int16) - ground[:3]
    return np.asarray(np.ptp(channel_shifts, axis=1) > LEAST_CONTRAST)

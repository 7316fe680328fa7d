"""The pixels that are drawn on a ground, told from blur, noise and shadows."""

import numpy as np
from numpy.typing import NDArray

from levelsmith.puzzle.board_images.colors import LEAST_CONTRAST, Color, Pixels, contrast
from levelsmith.puzzle.board_images.regions import Shape, grown, parts_of, rim_of

# How many pixels the blur or the ringing of an edge may reach.
_FRINGE = 2


def ink_on(pixels: Pixels, ground: Color, is_crisp: bool) -> Shape:
    """The pixels that are not the ground. `is_crisp` says that none is a blend of two colours."""
    differs = contrast(pixels, ground)
    if differs.max() < LEAST_CONTRAST:
        # One colour all over is a plain board, unless it is the colour of paper.
        return np.full(differs.shape, ground[:3].min() < 128)
    # Half the contrast puts a blurred edge where it was.
    strong = differs > differs.max() // 2
    faint = ~strong & (differs > _unevenness(rim_of(pixels), ground, int(differs.max())))
    if is_crisp:
        return np.asarray(strong | faint)
    if not faint.any():
        return np.asarray(strong)
    return np.asarray(strong | _highlights(pixels, ground, strong, faint))


def _unevenness(rim: Pixels, ground: Color, full_contrast: int) -> int:
    """How far the ground's own shade varies, as that of a photograph or a chequer does."""
    differs = contrast(rim, ground)
    own = differs[(differs <= full_contrast // 2) & ~_is_tinted(rim, ground)]
    return LEAST_CONTRAST + int(own.max(initial=0))


def _highlights(pixels: Pixels, ground: Color, strong: Shape, faint: Shape) -> Shape:
    """The faint patches that belong to the shape: those in a colour, and those that it encloses."""
    cores = ~grown(~faint | grown(strong, _FRINGE - 1), 1)
    if not cores.any():
        return cores
    parts, _ = parts_of(~strong)
    # A shadow lies on the ground, so bare ground or the image's edge can be reached from it.
    bare = parts[~grown(strong | faint, 1)]
    is_shadow = np.isin(parts[cores], np.append(bare, rim_of(parts))) & ~_is_tinted(
        pixels[cores], ground
    )
    cores[cores] = ~is_shadow
    return faint & grown(cores, _FRINGE + 1)


def _is_tinted(colors: Pixels, ground: Color) -> NDArray[np.bool_]:
    """Whether each colour differs from the ground in hue, and not only in brightness."""
    return np.asarray(np.ptp(colors[:, :3].astype(np.int16) - ground[:3], axis=1) > LEAST_CONTRAST)

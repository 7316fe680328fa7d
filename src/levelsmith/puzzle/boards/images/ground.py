"""Finding the ground of a drawing: the colour that surrounds its shape."""

import math

import numpy as np

from levelsmith.core.errors import InputError
from levelsmith.puzzle.boards.images.colors import (
    LEAST_CONTRAST,
    Color,
    Pixels,
    brightness,
    commonest,
    contrast,
    is_paper,
    opaque_in,
)
from levelsmith.puzzle.boards.images.masks import (
    Mask,
    box_of,
    corners_of,
    cropped,
    patches_of,
    rim_of,
    sides_of,
)

_THUMBNAIL_SIDE = 256
# Blur and noise leave a rectangle a little short of filling its box or its rim.
_NEARLY_ALL = 0.9
# If more than this share of an image is transparent, the transparent pixels are its ground.
_MOST_ERASED = 0.1
# A canvas, or a shape on an erased ground, takes at least this share of the image.
_LEAST_CANVAS = 0.2
# Light rectangles that take less than this share of the image are holes in a dark board.
_MOST_HOLES = 0.25
# So many patches are noise, and are not examined one by one.
_MOST_PATCHES = 256
# Of two colours, one is taken for the board if it leads by this much in `_wholeness`.
_CLEAR_LEAD = 0.15


def canvas_of(pixels: Pixels) -> Pixels:
    """The white rectangle that a shape is drawn on, if a frame or a window lies around it."""
    thumbnail, step = _thumbnail(pixels)
    opaque = opaque_in(thumbnail)
    patches, areas = patches_of(is_paper(thumbnail) & opaque)
    two_largest = np.argsort(-areas)[:2]
    for patch in two_largest:
        if not areas[patch]:
            break
        box = rows, columns = box_of(patches == patch)
        paper = patches[box] == patch
        is_canvas = _LEAST_CANVAS <= paper.size / patches.size < 1 and _fills(rim_of(paper))
        has_drawing = (opaque[box] & ~paper).any()
        # White that holds only rectangles may itself be a board, with holes in it.
        if is_canvas and has_drawing and not _are_rectangles(~paper):
            top, left = rows.start * step, columns.start * step
            canvas = pixels[top : (rows.stop - 1) * step + 1, left : (columns.stop - 1) * step + 1]
            return _without_fringe(canvas)
    return pixels


def ground_of(pixels: Pixels) -> Color | None:
    """The colour of the ground, or None if the ground is what is transparent."""
    thumbnail, _ = _thumbnail(pixels)
    if not opaque_in(pixels).all():
        return _erased_ground(thumbnail)
    # The very edge of a large image may be a line of its grid or its frame.
    inset = _without_fringe(thumbnail)
    outer = commonest(np.concatenate([rim_of(thumbnail), rim_of(inset)]))
    differs = contrast(thumbnail, outer)
    if differs.max() < LEAST_CONTRAST:
        return outer
    inner = commonest(thumbnail[differs > differs.max() // 2])
    dark, light = sorted([outer, inner], key=lambda color: float(brightness(color)))
    lit = contrast(thumbnail, light) < contrast(thumbnail, dark)
    # If a third colour lies at every corner, it surrounds both of the others and is the ground.
    corners = np.concatenate([corners_of(thumbnail), corners_of(inset)])
    corner_color = commonest(corners)
    is_third = contrast(np.stack([dark, light]), corner_color).min() > 2 * LEAST_CONTRAST
    if is_third and contrast(corners, corner_color).max() < LEAST_CONTRAST:
        return corner_color
    return light if _is_light_ground(lit, bool(is_paper(light))) else dark


def _is_light_ground(light: Mask, is_white: bool) -> bool:
    """Whether the lighter of a drawing's two main colours is its ground. Refuses to guess."""
    reaches_a_side = any(side.any() for side in sides_of(light))
    if rim_of(light).all():
        return True
    if not (reaches_a_side or is_white):
        return False
    # A shape that is cropped close leaves only holes and notches of its ground.
    light_notches, dark_notches = _are_notches(light), _are_notches(~light)
    light_corners = corners_of(light).sum()
    is_boxy = _are_rectangles(light)
    if light_notches and dark_notches:
        # A board tends to be in one piece, while its ground is cut into many.
        dark_lead = _wholeness(~light) - _wholeness(light)
        if abs(dark_lead) > _CLEAR_LEAD:
            return dark_lead > 0
    elif light_notches or (is_boxy and light.mean() < _MOST_HOLES):
        return True
    elif dark_notches:
        # White at most of the corners could still be the paper.
        if light_corners <= 2 or not is_white:
            return False
    elif light_corners:
        return True
    elif not is_white or not (reaches_a_side or is_boxy):
        return False
    raise InputError(
        "it is unclear whether its light or its dark part is the board; draw the board dark, "
        "with a white margin all round"
    )


def _erased_ground(thumbnail: Pixels) -> Color | None:
    """The ground's colour, if the image is a drawing on an opaque ground of which a little was
    erased.

    Otherwise it is None, and the transparent pixels are the ground.
    """
    opaque = opaque_in(thumbnail)
    corners = corners_of(thumbnail)[corners_of(opaque)]
    if len(corners) < 2 or (~opaque).mean() > _MOST_ERASED:
        return None
    ground = commonest(corners)
    differs = contrast(thumbnail, ground) > LEAST_CONTRAST
    if not (differs & opaque).any():
        return None
    if is_paper(ground):
        return ground
    # The colour may be that of a board with a notch, and what differs only its outline or a mark.
    drawn = differs & opaque
    is_large = cropped(drawn).size >= _LEAST_CANVAS * opaque.size
    is_shape = is_large and not _are_rectangles(differs | ~opaque)
    keeps_off_the_rim = _fills(~rim_of(drawn))
    return ground if is_shape and keeps_off_the_rim else None


def _thumbnail(pixels: Pixels) -> tuple[Pixels, int]:
    """A small copy of an image that keeps every nth pixel each way, and that n."""
    step = math.ceil(max(pixels.shape[:2]) / _THUMBNAIL_SIDE)
    return pixels[::step, ::step], step


def _without_fringe(canvas: Pixels) -> Pixels:
    """A large image less its outermost pixels, into which a frame may have blurred."""
    fringe = min(canvas.shape[:2]) // 50
    return canvas[fringe : len(canvas) - fringe, fringe : canvas.shape[1] - fringe]


def _fills(shape: Mask) -> bool:
    """Whether nearly all of a mask is set."""
    return bool(shape.mean() >= _NEARLY_ALL)


def _are_rectangles(shape: Mask) -> bool:
    """Whether each patch of a shape nearly fills its own box."""
    patches, areas = patches_of(shape)
    return len(areas) <= _MOST_PATCHES and all(
        _fills(cropped(patches == patch)) for patch in range(1, len(areas))
    )


def _are_notches(shape: Mask) -> bool:
    """Whether several patches of a shape reach the edge, as the ground of a close crop does."""
    patches, _ = patches_of(shape)
    return bool(np.count_nonzero(np.unique(rim_of(patches))) > 1)


def _wholeness(shape: Mask) -> float:
    """The share of a shape that lies in its largest patch."""
    _, areas = patches_of(shape)
    return float(areas.max() / areas.sum())

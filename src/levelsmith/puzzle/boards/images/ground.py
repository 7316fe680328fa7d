"""Finding the ground of a drawing: the colour that surrounds its shape."""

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
from levelsmith.puzzle.boards.images.regions import (
    Shape,
    box_of,
    corners_of,
    cropped,
    parts_of,
    rim_of,
    sides_of,
)

_SKETCH_SIDE = 256
# Blur and noise leave a rectangle a little short of filling its box or its rim.
_NEARLY_ALL = 0.9
# Each is a share of the image's area.
_MOST_ERASED, _LEAST_CANVAS, _MOST_HOLES = 0.1, 0.2, 0.25
_MOST_PARTS = 256
_CLEAR_LEAD = 0.15


def canvas_of(pixels: Pixels) -> Pixels:
    """The white rectangle that a shape is drawn on, if a frame or a window lies around it."""
    sketch, step = _sketch(pixels)
    opaque = opaque_in(sketch)
    parts, areas = parts_of(is_paper(sketch) & opaque)
    for part in np.argsort(-areas)[:2]:
        if not areas[part]:
            break
        box = rows, columns = box_of(parts == part)
        paper = parts[box] == part
        is_canvas = _LEAST_CANVAS <= paper.size / parts.size < 1 and _fills(rim_of(paper))
        if is_canvas and (opaque[box] & ~paper).any() and not _are_rectangles(~paper):
            top, left = rows.start * step, columns.start * step
            canvas = pixels[top : (rows.stop - 1) * step + 1, left : (columns.stop - 1) * step + 1]
            return _without_fringe(canvas)
    return pixels


def ground_of(pixels: Pixels) -> Color | None:
    """The colour of the ground, or None if the ground is what is transparent."""
    sketch, _ = _sketch(pixels)
    if not opaque_in(pixels).all():
        return _erased_ground(sketch)
    # The very edge of a large image may be a line of its grid or its frame.
    inset = _without_fringe(sketch)
    outer = commonest(np.concatenate([rim_of(sketch), rim_of(inset)]))
    differs = contrast(sketch, outer)
    if differs.max() < LEAST_CONTRAST:
        return outer
    inner = commonest(sketch[differs > differs.max() // 2])
    dark, light = sorted([outer, inner], key=lambda color: float(brightness(color)))
    lit = contrast(sketch, light) < contrast(sketch, dark)
    # A third colour that lies at every corner surrounds them both.
    corners = np.concatenate([corners_of(sketch), corners_of(inset)])
    cornered = commonest(corners)
    is_third = contrast(np.stack([dark, light]), cornered).min() > 2 * LEAST_CONTRAST
    if is_third and contrast(corners, cornered).max() < LEAST_CONTRAST:
        return cornered
    return light if _is_light_ground(lit, bool(is_paper(light))) else dark


def _is_light_ground(light: Shape, is_white: bool) -> bool:
    """Whether the lighter of a drawing's two main colours is its ground."""
    light_sides = sum(side.any() for side in sides_of(light))
    light_corners = corners_of(light).sum()
    if rim_of(light).all() or not (light_sides or is_white):
        return bool(light_sides)
    # A shape that is cropped close leaves only holes and notches of its ground.
    light_notches, dark_notches = _are_notches(light), _are_notches(~light)
    is_boxy = _are_rectangles(light)
    if light_notches and dark_notches:
        lead = _wholeness(~light) - _wholeness(light)
        if abs(lead) > _CLEAR_LEAD:
            return lead > 0
    elif light_notches or (is_boxy and light.mean() < _MOST_HOLES):
        return True
    elif dark_notches:
        if light_corners <= 2 or not is_white:
            return False
    elif light_corners:
        return True
    elif not is_white or not (light_sides or is_boxy):
        return False
    raise InputError(
        "it is unclear whether its light or its dark part is the board; draw the board dark, "
        "with a white margin all round"
    )


def _erased_ground(sketch: Pixels) -> Color | None:
    """The colour of an opaque ground in which a little was erased, if it is such a drawing."""
    opaque = opaque_in(sketch)
    corners = corners_of(sketch)[corners_of(opaque)]
    if len(corners) < 2 or (~opaque).mean() > _MOST_ERASED:
        return None
    ground = commonest(corners)
    differs = contrast(sketch, ground) > LEAST_CONTRAST
    if not (differs & opaque).any():
        return None
    if is_paper(ground):
        return ground
    # A board with a notch may have an outline, or a small mark on it.
    figure = cropped(differs & opaque)
    is_shape = figure.size >= _LEAST_CANVAS * opaque.size and not _are_rectangles(differs | ~opaque)
    return ground if is_shape and _fills(~rim_of(differs & opaque)) else None


def _sketch(pixels: Pixels) -> tuple[Pixels, int]:
    """Every so many pixels of an image, and how many that is."""
    step = -(-max(pixels.shape[:2]) // _SKETCH_SIDE)
    return pixels[::step, ::step], step


def _without_fringe(canvas: Pixels) -> Pixels:
    """A large image less its outermost pixels, into which a frame may have blurred."""
    fringe = min(canvas.shape[:2]) // 50
    return canvas[fringe : len(canvas) - fringe, fringe : canvas.shape[1] - fringe]


def _fills(shape: Shape) -> bool:
    return bool(shape.mean() >= _NEARLY_ALL)


def _are_rectangles(shape: Shape) -> bool:
    parts, areas = parts_of(shape)
    return len(areas) <= _MOST_PARTS and all(
        _fills(cropped(parts == part)) for part in range(1, len(areas))
    )


def _are_notches(shape: Shape) -> bool:
    """Whether several parts of a shape reach the edge, as the ground of a close crop does."""
    parts, _ = parts_of(shape)
    return bool(np.count_nonzero(np.unique(rim_of(parts))) > 1)


def _wholeness(shape: Shape) -> float:
    """The share of a shape that lies in its largest part."""
    _, areas = parts_of(shape)
    return float(areas.max() / areas.sum())

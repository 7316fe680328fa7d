"""Coordinates along the edges of a map, from which a build's maker reads the cells to name."""

import itertools

from PIL import ImageDraw

from levelsmith.export.voxels.sheet.lettering import BRIGHT, INK, letter
from levelsmith.export.voxels.sheet.maps import Map
from levelsmith.voxel.box import Box

_LEAST_PIXELS_APART, _TICK, _TEXT_SIZE = 48, 7, 14
# The corner is left free, where the two rows of numbers would meet.
_CORNER = 34


def draw_rulers(drawn: Map, box: Box) -> None:
    """x along the top and z down the left, each at the middle of its cell."""
    steps = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    step = next(each for each in steps if each * drawn.scale >= _LEAST_PIXELS_APART)
    draw, (width, height) = ImageDraw.Draw(drawn.image), drawn.image.size
    (x0, _, z0), (x1, _, z1) = box

    def mark(text: str, edge: tuple[float, float], inwards: tuple[int, int], anchor: str) -> None:
        tip = edge[0] + inwards[0] * _TICK, edge[1] + inwards[1] * _TICK
        draw.line([edge, tip], INK, 4)
        draw.line([edge, tip], BRIGHT, 2)
        place = tip[0] + inwards[0] * 3, tip[1] + inwards[1] * 3
        letter(draw, place, text, _TEXT_SIZE, room=_LEAST_PIXELS_APART, anchor=anchor, halo=INK)

    for x in range(x0 + -x0 % step, x1, step):
        if _CORNER < (left := drawn.point((x, 0, 0))[0]) < width - _TEXT_SIZE:
            mark(f"x {x}", (left, 0), (0, 1), "mt")
    for z in range(z0 + -z0 % step, z1, step):
        if _CORNER < (top := drawn.point((0, 0, z))[1]) < height - _TEXT_SIZE:
            mark(f"z {z}", (0, top), (1, 0), "lm")

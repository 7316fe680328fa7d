"""Loose pieces side by side, in rows."""

from collections.abc import Iterable
from typing import NamedTuple

from levelsmith.export.puzzles.pictures.outlines import Loop, Point


class Box(NamedTuple):
    """The rectangle round an outline."""

    height: float
    width: float
    left: float
    top: float

    @property
    def size(self) -> tuple[float, float]:
        """The height and the width, by which boxes are sorted for the shelves."""
        return self.height, self.width


def box_of(loops: list[Loop]) -> Box:
    """The rectangle round the loops."""
    xs, ys = zip(*(point for loop in loops for point in loop), strict=True)
    return Box(max(ys) - min(ys), max(xs) - min(xs), min(xs), min(ys))


def shelve(boxes: Iterable[Box], length: float, gap: float) -> tuple[list[Point], float, float]:
    """The top left of each box on shelves of a length, and the width and height that they take."""
    places = []
    x = y = right = bottom = 0.0
    for box in boxes:
        if x and x + box.width > length:
            x, y = 0, bottom + gap
        places.append((x, y))
        right, bottom = max(right, x + box.width), max(bottom, y + box.height)
        x += box.width + gap
    return places, right, bottom

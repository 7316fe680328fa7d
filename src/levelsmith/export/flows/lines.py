"""The lines of links: plain, dashed for a secret, and with an arrowhead for one way."""

import math
from collections.abc import Iterator

from levelsmith.export.flows.marks import Line, Mark, Point, Polygon

PLAIN, SECRET, ONE_WAY = "#c9c2b4", "#a39c92", "#ffb27a"

_WIDTH, _DASH = 2.2, 8
_ARROW_LENGTH, _ARROW_HALF_WIDTH = 12, 5.5


def line_marks(
    start: Point, end: Point, is_secret: bool = False, is_one_way: bool = False, tip: bool = True
) -> Iterator[Mark]:
    """A one-way link that bends has its `tip` only on its last stretch."""
    color = ONE_WAY if is_one_way else SECRET if is_secret else PLAIN
    length = max(math.dist(start, end), 1)
    x, y = (end[0] - start[0]) / length, (end[1] - start[1]) / length

    def point(along: float, aside: float = 0) -> Point:
        return start[0] + x * along - y * aside, start[1] + y * along + x * aside

    if is_one_way and tip:
        length -= _ARROW_LENGTH
        corners = [point(length, _ARROW_HALF_WIDTH), point(length, -_ARROW_HALF_WIDTH)]
        yield Polygon([end, *corners], color)
    if not is_secret:
        yield Line([start, point(length)], color, _WIDTH)
        return
    for along in range(0, round(length), _DASH):
        yield Line([point(along), point(min(length, along + _DASH / 3))], color, _WIDTH)


def rim_towards(middle: Point, size: Point, other: Point) -> Point:
    """Where the line from the middle of a box to another point leaves the box."""
    across, down = other[0] - middle[0], other[1] - middle[1]
    share = 1 / max(2 * abs(across) / size[0], 2 * abs(down) / size[1], 1)
    return middle[0] + across * share, middle[1] + down * share

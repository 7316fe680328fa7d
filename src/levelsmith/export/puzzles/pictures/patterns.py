"""Twelve patterns that tell pieces apart without colour, each on a tile of side 1."""

from typing import NamedTuple

from levelsmith.puzzle.colors import rgb_of

STROKE = 0.13

_DARK_BELOW = 140
_TINT_ON_DARK, _TINT_ON_LIGHT = 0.42, 0.3


class Pattern(NamedTuple):
    """A line is the x and y of each end. A disc or a ring is its x, y and radius."""

    lines: tuple[tuple[float, float, float, float], ...] = ()
    discs: tuple[tuple[float, float, float], ...] = ()
    rings: tuple[tuple[float, float, float], ...] = ()


_HORIZONTAL = ((-1, 0.5, 2, 0.5),)
_VERTICAL = ((0.5, -1, 0.5, 2),)
_RISING = ((-1, 1.5, 1.5, -1), (-0.5, 2, 2, -0.5))
_FALLING = ((-1, -0.5, 1.5, 2), (-0.5, -1, 2, 1.5))

PATTERNS = (
    Pattern(),
    Pattern(lines=_RISING),
    Pattern(discs=((0.5, 0.5, 0.2),)),
    Pattern(lines=_HORIZONTAL),
    Pattern(rings=((0.5, 0.5, 0.26),)),
    Pattern(lines=_VERTICAL),
    Pattern(lines=_RISING + _FALLING),
    Pattern(lines=((0.22, 0.5, 0.78, 0.5), (0.5, 0.22, 0.5, 0.78))),
    Pattern(lines=_FALLING),
    Pattern(lines=((-0.5, 1.2, 0.54, 0.26), (0.46, 0.26, 1.5, 1.2))),
    Pattern(lines=_HORIZONTAL + _VERTICAL),
    Pattern(discs=tuple((x, y, 0.1) for x in (0.25, 0.75) for y in (0.25, 0.75))),
)


def pattern_ink(color: str) -> str:
    """The colour of a pattern on a fill: lighter on a dark one, darker on a light one."""
    red, green, blue = channels = rgb_of(color)
    is_dark = 0.299 * red + 0.587 * green + 0.114 * blue < _DARK_BELOW
    toward, share = (255, _TINT_ON_DARK) if is_dark else (0, _TINT_ON_LIGHT)
    return "#" + bytes(round(each + (toward - each) * share) for each in channels).hex()

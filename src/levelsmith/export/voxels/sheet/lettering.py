"""The sheet's own colours, and its text."""

import functools

from PIL import ImageDraw, ImageFont

PAPER = "#1b1a24"
CARD = "#262430"
BRIGHT = "#f4e9d0"
FAINT = "#a39c92"
INK = "#1b1420"

_HALO = 2

_font = functools.cache(ImageFont.load_default)
# No font has a glyph for this code, so it shows what a missing glyph looks like.
_NO_GLYPH = "\uffff"


def letter(
    draw: ImageDraw.ImageDraw,
    place: tuple[float, float],
    text: str,
    size: int,
    color: str = BRIGHT,
    *,
    room: float,
    anchor: str = "lm",
    smallest: int | None = None,
    halo: str | None = None,
) -> None:
    """Write one line. One wider than `room` shrinks, down to `smallest`, and then is cut short."""
    shown = "".join(map(_legible, text[: max(int(room), 0)]))
    while size > (smallest or size) and _font(size).getlength(shown) > room:
        size -= 1
    font = _font(size)
    if font.getlength(shown) > room:
        while shown and font.getlength(f"{shown}...") > room:
            shown = shown[:-1]
        shown += "..."
    draw.text(
        place, shown, color, font, anchor, stroke_width=_HALO if halo else 0, stroke_fill=halo
    )


def width_of(text: str, size: int) -> float:
    return _font(size).getlength("".join(map(_legible, text)))


def wrapped(text: str, size: int, room: float, most_lines: int) -> list[str]:
    """The text broken at its spaces. The last line holds all the rest, for `letter` to cut."""
    lines = [""]
    for word in text.split():
        longer = f"{lines[-1]} {word}".lstrip()
        if lines[-1] and len(lines) < most_lines and width_of(longer, size) > room:
            lines.append(word)
        else:
            lines[-1] = longer
    return lines


@functools.cache
def _legible(character: str) -> str:
    """The character, or its escape if the font lacks it: a seed must be readable to be reused."""
    font = _font(16)
    missing = not character.isprintable() or (
        not character.isascii() and bytes(font.getmask(character)) == bytes(font.getmask(_NO_GLYPH))
    )
    return ascii(character)[1:-1] if missing else character

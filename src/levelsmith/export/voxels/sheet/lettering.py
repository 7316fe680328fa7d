"""The sheet's own colours, and its text."""

import functools

from PIL import ImageDraw, ImageFont

PAPER = "#1b1a24"
CARD = "#262430"
BRIGHT = "#f4e9d0"
FAINT = "#a39c92"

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
) -> None:
    """Write one line. One wider than `room` shrinks, down to `smallest`, and then is cut short."""
    shown = "".join(map(_legible, text[: int(room)]))
    while size > (smallest or size) and _font(size).getlength(shown) > room:
        size -= 1
    font = _font(size)
    if font.getlength(shown) > room:
        while shown and font.getlength(f"{shown}...") > room:
            shown = shown[:-1]
        shown += "..."
    draw.text(place, shown, color, font, anchor)


@functools.cache
def _legible(character: str) -> str:
    """The character, or its escape if the font lacks it: a seed must be readable to be reused."""
    font = _font(16)
    missing = not character.isprintable() or (
        not character.isascii() and bytes(font.getmask(character)) == bytes(font.getmask(_NO_GLYPH))
    )
    return ascii(character)[1:-1] if missing else character

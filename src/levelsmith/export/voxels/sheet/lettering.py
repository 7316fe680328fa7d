"""The sheet's own colours, and its text."""

import functools
from importlib import resources

from PIL import ImageDraw, ImageFont

PAPER = "#1b1a24"
CARD = "#262430"
BRIGHT = "#f4e9d0"
FAINT = "#a39c92"
INK = "#1b1420"

_HALO = 2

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
    shown, is_accented = _legible(text[: max(int(room), 0)])
    while size > (smallest or size) and _font(size, is_accented).getlength(shown) > room:
        size -= 1
    font = _font(size, is_accented)
    if font.getlength(shown) > room:
        while shown and font.getlength(f"{shown}...") > room:
            shown = shown[:-1]
        shown += "..."
    draw.text(
        place, shown, color, font, anchor, stroke_width=_HALO if halo else 0, stroke_fill=halo
    )


def width_of(text: str, size: int) -> float:
    shown, is_accented = _legible(text)
    return _font(size, is_accented).getlength(shown)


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


def _legible(text: str) -> tuple[str, bool]:
    """The text as it can be drawn, and whether it takes the font that has accented letters.

    A character that neither font has becomes its escape: a seed must be readable to be reused.
    """
    is_accented = any(not _has(each, False) and _has(each, True) for each in text)
    shown = (each if _has(each, is_accented) else ascii(each)[1:-1] for each in text)
    return "".join(shown), is_accented


@functools.cache
def _has(character: str, is_accented: bool) -> bool:
    if character.isascii() or not character.isprintable():
        return character.isprintable()
    font = _font(16, is_accented)
    return bytes(font.getmask(character)) != bytes(font.getmask(_NO_GLYPH))


@functools.cache
def _font(size: int, is_accented: bool) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Pillow's own font has little more than ASCII. ReportLab's has western Europe's letters."""
    if not is_accented:
        return ImageFont.load_default(size)
    return ImageFont.truetype(str(resources.files("reportlab") / "fonts" / "Vera.ttf"), size)

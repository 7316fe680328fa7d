"""The legend, which explains every tint and symbol that the maps have drawn, and no other."""

import math

from PIL import Image, ImageDraw

from levelsmith.export.voxels.sheet.lettering import CARD, FAINT, letter, width_of
from levelsmith.export.voxels.sheet.symbols import (
    GOAL,
    OTHER,
    PADLOCK,
    START,
    STROKE,
    SWATCH,
    SYMBOLS,
    Symbol,
    stamp,
    swatch,
)

ROOM_TINTS = {
    "hall": "#eeb27c",
    "chamber": "#a9cf9a",
    "tall_room": "#9fcfe0",
    "pit_room": "#cba6dd",
    "treasure_vault": "#f7ee8a",
}
_SPARE_ROOM_TINTS = (
    "#f0a3b5", "#86d6c3", "#c9d66f", "#a9aef2", "#e0907a", "#7fb2e6",
    "#dcc060", "#7fbf7f", "#e59ae0", "#bfc4cc", "#6fb5b5", "#c79c9c",
)  # fmt: skip

_PADDING, _HEADING, _ROW = 12, 44, 29
_TEXT_SIZE, _SYMBOL_PIXELS, _INDENT = 18, 17, 40
# A sample of a tint or of a line is wider than a symbol.
_SAMPLE_PIXELS = 32
_COLUMN_WIDTHS = (170, 330)
_MOST_ENTRIES = 120
_MARKER_RANKS = {symbol: rank for rank, symbol in enumerate([*SYMBOLS.values(), OTHER])}


class Legend:
    def __init__(self) -> None:
        self._entries: dict[Symbol, None] = {}
        """In the order in which they were first drawn."""
        self._other_room_kinds: dict[str, int] = {}

    def add(self, symbol: Symbol) -> None:
        self._entries[symbol] = None

    def add_tint(self, label: str, color: str) -> None:
        self.add(swatch(label, color))

    def room_tint(self, kind: str) -> str:
        """A kind with no tint of its own gets the next spare one, and keeps it on this sheet."""
        if kind in ROOM_TINTS:
            return ROOM_TINTS[kind]
        number = self._other_room_kinds.setdefault(kind, len(self._other_room_kinds))
        return _SPARE_ROOM_TINTS[number % len(_SPARE_ROOM_TINTS)]

    def card(self, width: int, note: str) -> Image.Image:
        """The entries in as many columns as fit, with a note beside the heading."""
        entries = sorted(self._entries, key=self._rank)[:_MOST_ENTRIES]
        widest = max((width_of(each.label, _TEXT_SIZE) for each in entries), default=0)
        needed = min(max(widest + _INDENT + 2 * _PADDING, _COLUMN_WIDTHS[0]), _COLUMN_WIDTHS[1])
        columns = max(int((width - _PADDING) // needed), 1)
        rows, pitch = math.ceil(len(entries) / columns), (width - _PADDING) / columns
        card = Image.new("RGB", (width, _HEADING + rows * _ROW + _PADDING), CARD)
        draw = ImageDraw.Draw(card)
        letter(draw, (_PADDING, _HEADING / 2), "Legend", 21, room=width / 3)
        corner = width - _PADDING, _HEADING / 2
        letter(draw, corner, note, 15, FAINT, room=width - 100, anchor="rm")
        for number, symbol in enumerate(entries):
            column, row = divmod(number, rows)
            left, y = _PADDING + column * pitch, _HEADING + (row + 0.5) * _ROW
            pixels = _SAMPLE_PIXELS if symbol.shape in (SWATCH, STROKE) else _SYMBOL_PIXELS
            stamp(card, symbol, left + 15, y, pixels)
            letter(draw, (left + _INDENT, y), symbol.label, _TEXT_SIZE, room=pitch - _INDENT)
        return card

    def _rank(self, symbol: Symbol) -> tuple[int, ...]:
        """Tints come first, then lines, the quest with each key beside its gates, and markers."""
        if symbol.shape == SWATCH:
            return 0, symbol.color not in (*ROOM_TINTS.values(), *_SPARE_ROOM_TINTS)
        if symbol.shape == STROKE or symbol in (START, GOAL):
            return 1, symbol == GOAL, symbol == START
        if symbol in _MARKER_RANKS:
            return 3, _MARKER_RANKS[symbol]
        colors = [each.color for each in self._entries]
        return 2, colors.index(symbol.color), symbol.shape == PADLOCK

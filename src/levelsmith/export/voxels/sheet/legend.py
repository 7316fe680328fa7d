"""The legend, which explains every tint and symbol that the maps have drawn, and no other."""

import math
from collections.abc import Sequence

from PIL import Image, ImageDraw

from levelsmith.export.voxels.sheet.lettering import CARD, FAINT, letter, width_of
from levelsmith.export.voxels.sheet.symbols import (
    GEM,
    GOAL,
    KEY,
    OTHER,
    PADLOCK,
    SHAPES_BY_SOURCE,
    START,
    STROKE,
    SWATCH,
    SYMBOLS,
    WAY_SIGNS,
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
# Past this many locks and pickups, the legend lists each shape once, whatever its colour.
_MOST_ITEM_ENTRIES = 36
_ANY_ITEM = {
    PADLOCK: "Lock",
    KEY: "Key",
    GEM: "Loot",
    **{shape: source.capitalize() for source, shape in SHAPES_BY_SOURCE.items()},
}
_MARKER_RANKS = {symbol: rank for rank, symbol in enumerate([*SYMBOLS.values(), OTHER])}


class Legend:
    def __init__(self) -> None:
        self._entries: dict[Symbol, None] = {}
        """In the order in which they were first drawn."""
        self._color_ranks: dict[str, int] = {}
        self._other_room_kinds: dict[str, int] = {}

    def add(self, symbol: Symbol) -> None:
        self._entries[symbol] = None
        self._color_ranks.setdefault(symbol.color, len(self._color_ranks))

    def add_tint(self, label: str, color: str) -> None:
        self.add(swatch(label, color))

    def room_tint(self, kind: str) -> str:
        """A kind with no tint of its own gets the next spare one, and keeps it on this sheet."""
        if kind in ROOM_TINTS:
            return ROOM_TINTS[kind]
        number = self._other_room_kinds.setdefault(kind, len(self._other_room_kinds))
        return _SPARE_ROOM_TINTS[number % len(_SPARE_ROOM_TINTS)]

    def card(self, width: int, note: str, remarks: Sequence[str] = ()) -> Image.Image:
        """The entries in as many columns as fit, with a note over them and remarks below."""
        entries = sorted(self._entries, key=self._rank)
        if sum(each.shape in _ANY_ITEM for each in entries) > _MOST_ITEM_ENTRIES:
            entries = list(dict.fromkeys(map(_in_general, entries)))
            remarks = ["A lock has the colour of what opens it.", *remarks]
        entries = entries[:_MOST_ENTRIES]
        widest = max((width_of(each.label, _TEXT_SIZE) for each in entries), default=0)
        needed = min(max(widest + _INDENT + 2 * _PADDING, _COLUMN_WIDTHS[0]), _COLUMN_WIDTHS[1])
        columns = max(int((width - _PADDING) // needed), 1)
        rows, pitch = math.ceil(len(entries) / columns), (width - _PADDING) / columns
        card = Image.new("RGB", (width, _HEADING + (rows + len(remarks)) * _ROW + _PADDING), CARD)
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
        for row, remark in enumerate(remarks, rows):
            place = _PADDING, _HEADING + (row + 0.5) * _ROW
            letter(draw, place, remark, _TEXT_SIZE, FAINT, room=width - 2 * _PADDING, smallest=11)
        return card

    def _rank(self, symbol: Symbol) -> tuple[int, ...]:
        """Tints come first, then lines, the quest with each key beside its gates, and markers."""
        if symbol.shape == SWATCH:
            return 0, symbol.color not in (*ROOM_TINTS.values(), *_SPARE_ROOM_TINTS)
        if symbol in WAY_SIGNS:
            return 0, 2, WAY_SIGNS.index(symbol)
        if symbol.shape == STROKE or symbol in (START, GOAL):
            return 1, symbol == GOAL, symbol == START
        if symbol in _MARKER_RANKS:
            return 3, _MARKER_RANKS[symbol]
        return 2, self._color_ranks[symbol.color], symbol.shape == PADLOCK


def _in_general(symbol: Symbol) -> Symbol:
    if symbol.shape not in _ANY_ITEM:
        return symbol
    return Symbol(_ANY_ITEM[symbol.shape], symbol.shape, FAINT, symbol.size)

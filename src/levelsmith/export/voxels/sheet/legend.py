"""The legend: a card that explains every tint and symbol on the maps, and no other."""

from PIL import Image, ImageDraw

from levelsmith.export.voxels.sheet.ground import ROOM_TINTS, TINTS, room_label
from levelsmith.export.voxels.sheet.lettering import FAINT, letter
from levelsmith.export.voxels.sheet.maps import HEADING, PADDING, Key, blank_card
from levelsmith.export.voxels.sheet.symbols import OTHER, SYMBOLS, stamp

_WIDEST_ROW = 38
_NOTE = "North is up. Scale bars count voxels."
_USUAL_ORDER = [*map(room_label, ROOM_TINTS), *TINTS]


def legend_card(key: Key, width: int) -> Image.Image:
    card = blank_card("Legend", width)
    draw = ImageDraw.Draw(card)
    labels = dict.fromkeys([*(each for each in _USUAL_ORDER if each in key.tints), *key.tints])
    symbols = [each for each in (*SYMBOLS.values(), OTHER) if each in key.symbols]
    rows = max(len(labels), len(symbols), 1)
    step = min((card.height - 2 * HEADING) / rows, _WIDEST_ROW)
    size, indent = int(min(max(step * 0.7, 6), 19)), 2 * PADDING + 28

    def entry(left: float, row: int, label: str) -> tuple[float, float]:
        y = HEADING + (row + 0.5) * step
        letter(draw, (left + indent, y), label, size, room=width / 2 - indent)
        return left + PADDING + 14, y

    for row, label in enumerate(labels):
        x, y = entry(0, row, label)
        draw.rounded_rectangle((x - 13, y - size / 2, x + 13, y + size / 2), 3, key.tints[label])
    for row, symbol in enumerate(symbols):
        stamp(card, symbol, *entry(width / 2, row, symbol.label), size)
    letter(draw, (PADDING, card.height - HEADING / 2), _NOTE, 15, FAINT, room=width - 2 * PADDING)
    return card

"""A sheet of level cards, laid out once for both picture formats."""

import math
import operator
from collections.abc import Iterable
from typing import NamedTuple

from levelsmith.core.errors import InputError
from levelsmith.export.puzzles.limits import check_room, within_limits
from levelsmith.export.puzzles.pictures.card import Card, draw_card
from levelsmith.puzzle.level import Level

PAPER, CARD, CARD_EDGE = "#f1efe9", "#ffffff", "#dedbd2"
CARD_RADIUS = 12

MOST_LEVELS = 300
MOST_PIXELS = 80_000_000

_GAP = 16
# A sheet aims to be this many times as wide as it is tall.
_SHEET_SHAPE = 1.3


class Sheet(NamedTuple):
    """Cards of one size, each with the left and top of its place."""

    width: int
    height: int
    cards: list[tuple[int, int, Card]]


def check_ahead(count: int, boards: list[Level]) -> None:
    """Refuse more levels than a sheet holds."""
    check_room(count, boards, "sheet", MOST_LEVELS)


def lay_out(levels: Iterable[Level]) -> Sheet:
    """Cards in rows, on a sheet a little wider than tall. Refuses more than a sheet can show."""
    expected = operator.length_hint(levels)
    cards: list[Card] = []
    width = height = 0
    for number, level in enumerate(within_limits(levels, "sheet", MOST_LEVELS), 1):
        cards.append(card := draw_card(level, number))
        width, height = max(width, card.width), max(height, card.height)
        # Every card takes the room of the largest, so one can show that the rest will not fit.
        _check_pixels(max(expected, number) * (width + _GAP) * (height + _GAP))
    columns = _columns(len(cards), width / height)
    rows = math.ceil(len(cards) / columns)
    sheet = Sheet(_GAP + columns * (width + _GAP), _GAP + rows * (height + _GAP), [])
    _check_pixels(sheet.width * sheet.height)
    for index, card in enumerate(cards):
        row, column = divmod(index, columns)
        left, top = _GAP + column * (width + _GAP), _GAP + row * (height + _GAP)
        sheet.cards.append((left, top, card._replace(width=width, height=height)))
    return sheet


def _check_pixels(pixels: int) -> None:
    if pixels > MOST_PIXELS:
        raise InputError(
            f"the sheet would have {pixels:,} pixels or more, and the limit is "
            f"{MOST_PIXELS:,}; draw fewer or smaller levels"
        )


def _columns(count: int, card_shape: float) -> int:
    """A number of columns that suits the shape of the sheet, and leaves the fewest gaps."""
    ideal = math.sqrt(count * _SHEET_SHAPE / card_shape)
    near = (min(count, max(1, math.floor(ideal))), min(count, math.ceil(ideal)))
    return min(near, key=lambda columns: (-count % columns, abs(columns - ideal)))

"""A sheet of level cards, laid out once for both picture formats."""

import itertools
import math
from collections.abc import Iterable
from typing import NamedTuple

from levelsmith.core.errors import InputError
from levelsmith.export.puzzle_card import Card, draw_card
from levelsmith.puzzle.level import Level

PAPER, CARD, CARD_EDGE = "#f1efe9", "#ffffff", "#dedbd2"
CARD_RADIUS = 12

MOST_LEVELS = 300
MOST_CELLS = 2**17
MOST_PIXELS = 80_000_000

_GAP = 16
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
    taken = within_limits(levels, "sheet", MOST_LEVELS)
    cards = [draw_card(level, number) for number, level in enumerate(taken, 1)]
    width, height = max(card.width for card in cards), max(card.height for card in cards)
    columns = _columns(len(cards), width / height)
    rows = math.ceil(len(cards) / columns)
    sheet = Sheet(_GAP + columns * (width + _GAP), _GAP + rows * (height + _GAP), [])
    if sheet.width * sheet.height > MOST_PIXELS:
        raise InputError(
            f"the sheet would be {sheet.width:,} by {sheet.height:,} pixels, and the limit is "
            f"{MOST_PIXELS:,} in all; draw fewer or smaller levels"
        )
    for index, card in enumerate(cards):
        row, column = divmod(index, columns)
        left, top = _GAP + column * (width + _GAP), _GAP + row * (height + _GAP)
        sheet.cards.append((left, top, card._replace(width=width, height=height)))
    return sheet


def _columns(count: int, card_shape: float) -> int:
    """Near the number that suits the sheet's shape, the one that leaves the fewest gaps."""
    ideal = math.sqrt(count * _SHEET_SHAPE / card_shape)
    near = (min(count, max(1, math.floor(ideal))), min(count, math.ceil(ideal)))
    return min(near, key=lambda columns: (-count % columns, abs(columns - ideal)))


def check_room(count: int, boards: list[Level], holder: str, most_levels: int) -> None:
    """Refuse a count that the `holder` could not show even on the smallest of the boards."""
    room = min(most_levels, MOST_CELLS // min(each.width * each.height for each in boards))
    if count > room:
        raise InputError(f"{_limits(holder, most_levels)}, so no more than {room:,} of these")


def _limits(holder: str, most_levels: int) -> str:
    return f"a {holder} holds up to {most_levels:,} levels and {MOST_CELLS:,} board cells"


def within_limits(levels: Iterable[Level], holder: str, most_levels: int) -> list[Level]:
    """The levels, unless they are none, or more than the `holder` can show."""
    taken: list[Level] = []
    cells = 0
    for level in itertools.islice(levels, most_levels + 1):
        cells += level.width * level.height
        if len(taken) == most_levels or cells > MOST_CELLS:
            raise InputError(
                f"{_limits(holder, most_levels)}, "
                f"so only the first {len(taken):,} of these fit; draw no more than that"
            )
        taken.append(level)
    if not taken:
        raise InputError("there are no levels to draw")
    return taken

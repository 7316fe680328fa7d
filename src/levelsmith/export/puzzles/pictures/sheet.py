"""A sheet of level cards, laid out once for both picture formats."""

import math
import operator
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, repeat
from typing import NamedTuple

from levelsmith.core.errors import InputError
from levelsmith.export.puzzles.pictures.card import Card, draw_card
from levelsmith.puzzle.generation.stream import Stream
from levelsmith.puzzle.level import Level
from levelsmith.puzzle.pack import Pack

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
    """Near the number that suits the sheet's shape, the one that leaves the fewest gaps."""
    ideal = math.sqrt(count * _SHEET_SHAPE / card_shape)
    near = (min(count, max(1, math.floor(ideal))), min(count, math.ceil(ideal)))
    return min(near, key=lambda columns: (-count % columns, abs(columns - ideal)))


def check_room(count: int, boards: list[Level], holder: str, most_levels: int) -> None:
    """Refuse a count that the `holder` could not show on the largest of the boards."""
    room = min(most_levels, MOST_CELLS // max(each.width * each.height for each in boards))
    if count > room:
        raise InputError(f"{_limits(holder, most_levels)}, so no more than {room:,} of these")


def _limits(holder: str, most_levels: int) -> str:
    return f"a {holder} holds up to {most_levels:,} levels and {MOST_CELLS:,} board cells"


def within_limits(levels: Iterable[Level], holder: str, most_levels: int) -> Iterator[Level]:
    """The levels as they come, unless they are none, or more than the `holder` can show.

    Levels that are at hand are all counted first, and generated ones before any is made.
    """
    if isinstance(levels, Pack | Stream):
        _check_cells(repeat(levels.settings.extent, len(levels)), holder, most_levels)
    elif isinstance(levels, Sequence):
        _check_cells((each.width * each.height for each in levels), holder, most_levels)
    cells = fitting = 0
    for level in levels:
        cells += level.width * level.height
        _check_one_more(fitting, cells, holder, most_levels)
        fitting += 1
        yield level
    if not fitting:
        raise InputError("there are no levels to draw")


def _check_cells(boards: Iterable[int], holder: str, most_levels: int) -> None:
    for fitting, cells in enumerate(accumulate(boards)):
        _check_one_more(fitting, cells, holder, most_levels)


def _check_one_more(fitting: int, cells: int, holder: str, most_levels: int) -> None:
    """Refuse the level after the `fitting` ones, with which they have so many cells in all."""
    if fitting == most_levels or cells > MOST_CELLS:
        raise InputError(
            f"{_limits(holder, most_levels)}, "
            f"so only the first {fitting:,} of these fit; draw no more than that"
        )

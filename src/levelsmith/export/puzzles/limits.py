"""How many levels a sheet, a PDF or a game may show.

Each function takes the `holder`, which is what its refusal calls the file, such as "sheet".
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, repeat

from levelsmith.core.errors import InputError
from levelsmith.puzzle.generation.stream import Stream
from levelsmith.puzzle.level import Level
from levelsmith.puzzle.pack import Pack

MOST_CELLS = 2**17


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
    """Refuse levels, given as the cells of their boards, unless they all fit."""
    for fitting, cells in enumerate(accumulate(boards)):
        _check_one_more(fitting, cells, holder, most_levels)


def _check_one_more(fitting: int, cells: int, holder: str, most_levels: int) -> None:
    """Refuse the level that follows the `fitting` ones. `cells` counts it and them together."""
    if fitting == most_levels or cells > MOST_CELLS:
        raise InputError(
            f"{_limits(holder, most_levels)}, "
            f"so only the first {fitting:,} of these fit; draw no more than that"
        )

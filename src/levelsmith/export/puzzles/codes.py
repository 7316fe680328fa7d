"""Puzzles as level codes, one to a line."""

import functools
from collections.abc import Iterable, Iterator, Sequence
from typing import BinaryIO

from levelsmith.core.errors import InputError
from levelsmith.export.puzzles.text import joined
from levelsmith.puzzle.codes.files import cells_so_far, check_room_for_codes
from levelsmith.puzzle.codes.spelling import to_code
from levelsmith.puzzle.generation.stream import Stream
from levelsmith.puzzle.level import Level
from levelsmith.puzzle.pack import Pack


def check_ahead(count: int, boards: list[Level]) -> None:
    """Refuse more cells than a file holds."""
    check_room_for_codes(count, max(each.width * each.height for each in boards))


def write(levels: Iterable[Level], file: BinaryIO) -> None:
    """Write the levels as they come. If they are known ahead, too many are refused first."""
    if isinstance(levels, Pack | Stream):
        check_ahead(len(levels), [Level.bare(levels.settings)])
    elif isinstance(levels, Sequence):
        functools.reduce(cells_so_far, levels, 0)
    file.writelines(joined(_codes(levels), b"\n"))
    file.write(b"\n")


def _codes(levels: Iterable[Level]) -> Iterator[bytes]:
    cells = 0
    for number, level in enumerate(levels, 1):
        cells = cells_so_far(cells, level)
        try:
            yield to_code(level).encode()
        except InputError as error:
            raise InputError(f"level {number} has no code: {error}") from None

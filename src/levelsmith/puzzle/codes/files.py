"""Files of level codes, which hold one code to a line, and the limit on their size."""

import itertools
import re
from collections.abc import Iterator

from levelsmith.core.errors import InputError
from levelsmith.puzzle.codes.spelling import LONGEST_CODE, from_code, looks_like_code
from levelsmith.puzzle.level import Level

# A code is so much smaller than its level that a file's size puts no useful bound on memory.
MOST_CELLS_IN_FILE = 2**22

# More lines than the first are looked at, so that a damaged first code is reported as a code.
_LINES_TO_RECOGNISE = 3


def is_list_of_codes(text: str) -> bool:
    """Whether a file's text is meant as codes, one to a line."""
    starts_like_json = re.match(r"\s*[{\[]", text)
    if starts_like_json:
        return False
    first_entries = itertools.islice(_entries(text), _LINES_TO_RECOGNISE)
    return any(looks_like_code(entry) for _, entry in first_entries)


def from_codes(text: str) -> list[Level]:
    """The levels of codes or links, one to a line. Blank lines and `#` comments are skipped."""
    levels, cells = [], 0
    for number, entry in _entries(text):
        try:
            levels.append(from_code(entry))
        except InputError as error:
            raise InputError(f"line {number}: {error}") from None
        cells = cells_so_far(cells, levels[-1])
    return levels


def cells_so_far(before: int, level: Level) -> int:
    """Add a level's cells to those `before` it, and refuse a total that a file may not hold."""
    cells = before + _cells_counted(level)
    if cells > MOST_CELLS_IN_FILE:
        raise InputError(f"{_file_limit()}; split it, or use .jsonl")
    return cells


def check_room_for_codes(count: int, board_cells: int) -> None:
    """Refuse more generated levels than a file may hold, on a board of so many cells."""
    if count > (room := MOST_CELLS_IN_FILE // board_cells):
        raise InputError(f"{_file_limit()}, so no more than {room:,} of these; use .jsonl")


def _file_limit() -> str:
    return f"a file of codes holds {MOST_CELLS_IN_FILE:,} cells at most"


def _cells_counted(level: Level) -> int:
    """The cells that a level lists, where two parts of one cell count once.

    So a generated level counts as its board however it is cut, and the room in a file is known
    before any level is made.
    """
    listed = len(level.blocked) + sum(len(piece.cells) for piece in level.pieces)
    return min(listed, max(level.width * level.height, listed // 2))


def _entries(text: str) -> Iterator[tuple[int, str]]:
    """Each line that holds more than a comment, with its number."""
    number, start = 1, 0
    for line in re.finditer(r"\S[^\r\n]*", text):
        before, start = text[start : line.start()], line.end()
        line_breaks = before.count("\n") + before.count("\r") - before.count("\r\n")
        number += line_breaks
        # A # starts a comment only after white space, since a link may hold one too.
        if entry := re.split(r"(?:^|\s)#", line[0][: LONGEST_CODE + 1], maxsplit=1)[0]:
            yield number, entry

"""A board drawn in text: `#` for a cell, and `.` or a space for none."""

import itertools
import math
import re
import textwrap

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError, quoted
from levelsmith.puzzle.settings import LARGEST_GRID

# Each line of the picture, by its number in the file.
Rows = dict[int, str]

_CELL_MARKS = "#x1*@█■"
_GAP_MARKS = ".0_-·□"
_SEPARATOR = re.compile(r"[,;\t]")
_NO_MARK = re.compile(f"[^{re.escape(_CELL_MARKS + _GAP_MARKS)} ]")
_TOO_LARGE = f"it is over {LARGEST_GRID} cells wide or high"


def shape_of_picture(text: str) -> NDArray[np.bool_]:
    """Whether there is a cell at each [y, x]."""
    lines = textwrap.dedent("\n".join(map(str.rstrip, text.lower().splitlines()))).split("\n")
    rows = {number: re.sub(r"[^\S\t]", " ", line) for number, line in enumerate(lines, 1) if line}
    if len(rows) > LARGEST_GRID:
        raise InputError(_TOO_LARGE)
    if any(_SEPARATOR.search(row) for row in rows.values()):
        rows = {number: _joined_fields(number, row) for number, row in rows.items()}
    _check_marks(rows)
    _check_blank_lines(rows)
    has_gap_marks = any(mark in row for row in rows.values() for mark in _GAP_MARKS)
    marks = _without_spaces(rows) if has_gap_marks else _with_spaces_as_gaps(rows)
    width = max(map(len, marks))
    if width > LARGEST_GRID:
        raise InputError(_TOO_LARGE)
    return np.array([[mark in _CELL_MARKS for mark in row.ljust(width)] for row in marks])


def _joined_fields(number: int, row: str) -> str:
    """A row as a spreadsheet saves it, where an empty field is a gap."""
    fields = [field.strip(' "') or "." for field in _SEPARATOR.split(row)]
    for field in fields:
        if len(field) > 1:
            raise InputError(
                f"line {number} has {quoted(field)} in one column; "
                "put one mark in each column, or use no tabs, commas or semicolons"
            )
    return "".join(fields)


def _check_marks(rows: Rows) -> None:
    used: set[str] = set()
    for number, row in rows.items():
        if stray := _NO_MARK.search(row):
            raise InputError(
                f"line {number} has {quoted(stray[0])}; draw a cell as # and a gap as a dot"
            )
        used.update(mark for mark in _CELL_MARKS if mark in row)
        if len(used) > 1:
            first, second = sorted(used)[:2]
            raise InputError(
                f"by line {number} it has both {first!r} and {second!r}, so it is unclear which "
                "is a cell; draw a cell as # and a gap as a dot"
            )
    if not used:
        raise InputError("it has no cells; draw each as #")


def _check_blank_lines(rows: Rows) -> None:
    """Let blank lines part all of the rows or none. Otherwise one may stand for a row of gaps."""
    steps = {before: after - before for before, after in itertools.pairwise(rows)}
    least = min(steps.values(), default=1)
    for number, step in steps.items():
        if step > least:
            raise InputError(
                f"line {number + 1} is blank; remove it, or draw a row of gaps as dots"
            )


def _without_spaces(rows: Rows) -> list[str]:
    """The marks of a picture that draws its gaps, so that a space can only be layout."""
    marks = [row.replace(" ", "") for row in rows.values()]
    if len(set(map(len, marks))) > 1:
        spaced = all(len(word) == 1 for row in rows.values() for word in row.split())
        for (number, row), own in zip(rows.items(), marks, strict=True):
            if row != (" ".join(own) if spaced else own) and row != own:
                raise InputError(
                    f"line {number} has a space that may or may not be a gap; "
                    "draw every gap as a dot"
                )
    return marks


def _with_spaces_as_gaps(rows: Rows) -> list[str]:
    """The marks of a picture whose gaps are spaces, less any space between every two letters."""
    words = {number: row.split() for number, row in rows.items()}
    spaced = [number for number, each in words.items() if len(each) > 1]
    if not spaced or any(len(word) > 1 for each in words.values() for word in each):
        return list(rows.values())
    columns = (mark.start() for row in rows.values() for mark in re.finditer(r"\S", row))
    if math.gcd(*columns) != 2:
        raise InputError(
            f"line {spaced[0]} has spaces that may be gaps or may only part the letters; "
            "draw every gap as a dot"
        )
    return [row[::2] for row in rows.values()]

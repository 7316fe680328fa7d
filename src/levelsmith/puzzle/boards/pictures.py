"""A board drawn in text: `#` for a cell, and `.` or a space for none."""

import itertools
import math
import re
import textwrap

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError, quoted
from levelsmith.puzzle.settings import LARGEST_GRID

# The rows of a picture are kept by their line numbers, so that an error can name its line.
NumberedRows = dict[int, str]

_CELL_MARKS = "#x1*@█■"
_GAP_MARKS = ".0_-·□"
_SEPARATOR = re.compile(r"[,;\t]")
_NO_MARK = re.compile(f"[^{re.escape(_CELL_MARKS + _GAP_MARKS)} ]")
_TOO_LARGE = f"it is over {LARGEST_GRID} cells wide or high"


def shape_of_picture(text: str) -> NDArray[np.bool_]:
    """Whether there is a cell at each [y, x]."""
    rows = _numbered_rows(text)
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


def _numbered_rows(text: str) -> NumberedRows:
    """The lines that are not blank, unindented, with any white space but a tab as a plain space."""
    trimmed = "\n".join(line.rstrip() for line in text.lower().splitlines())
    lines = textwrap.dedent(trimmed).split("\n")
    return {number: re.sub(r"[^\S\t]", " ", line) for number, line in enumerate(lines, 1) if line}


def _joined_fields(number: int, row: str) -> str:
    """The marks of a row that a spreadsheet saved, in which an empty field is a gap."""
    fields = [field.strip(' "') or "." for field in _SEPARATOR.split(row)]
    for field in fields:
        if len(field) > 1:
            raise InputError(
                f"line {number} has {quoted(field)} in one column; "
                "put one mark in each column, or use no tabs, commas or semicolons"
            )
    return "".join(fields)


def _check_marks(rows: NumberedRows) -> None:
    """Refuse a picture with an unknown mark, with two marks for a cell, or with no cell."""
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


def _check_blank_lines(rows: NumberedRows) -> None:
    """Refuse blank lines unless they come evenly between all the rows.

    A blank line between only some of the rows might have been meant as a row of gaps.
    """
    steps = {before: after - before for before, after in itertools.pairwise(rows)}
    least = min(steps.values(), default=1)
    for number, step in steps.items():
        if step > least:
            raise InputError(
                f"line {number + 1} is blank; remove it, or draw a row of gaps as dots"
            )


def _without_spaces(rows: NumberedRows) -> list[str]:
    """The marks of a picture that draws its gaps, and whose spaces are therefore only layout.

    If the rows then differ in length, a stray space may have been meant as a gap, and is refused.
    """
    marks = [row.replace(" ", "") for row in rows.values()]
    if len(set(map(len, marks))) > 1:
        spaced = all(len(word) == 1 for row in rows.values() for word in row.split())
        for (number, row), own in zip(rows.items(), marks, strict=True):
            has_no_spaces = row == own
            is_evenly_spaced = spaced and row == " ".join(own)
            if not (has_no_spaces or is_evenly_spaced):
                raise InputError(
                    f"line {number} has a space that may or may not be a gap; "
                    "draw every gap as a dot"
                )
    return marks


def _with_spaces_as_gaps(rows: NumberedRows) -> list[str]:
    """The marks of a picture whose gaps are spaces.

    If no two marks touch, the picture may be spaced out, as in "# # #". It is read so if all its
    marks stand in every second column.
    """
    words = {number: row.split() for number, row in rows.items()}
    spaced = [number for number, each in words.items() if len(each) > 1]
    some_marks_touch = any(len(word) > 1 for each in words.values() for word in each)
    if not spaced or some_marks_touch:
        return list(rows.values())
    columns = (mark.start() for row in rows.values() for mark in re.finditer(r"\S", row))
    if math.gcd(*columns) != 2:
        raise InputError(
            f"line {spaced[0]} has spaces that may be gaps or may only part the letters; "
            "draw every gap as a dot"
        )
    return [row[::2] for row in rows.values()]

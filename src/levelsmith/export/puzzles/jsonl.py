"""Puzzles as JSON Lines: the format and version, and then a level on each line."""

from collections.abc import Iterable
from typing import BinaryIO

from levelsmith.export.puzzles.text import HEADER, compact, level_lines
from levelsmith.puzzle.level import Level


def write(levels: Iterable[Level], file: BinaryIO) -> None:
    """Write the levels as they come."""
    file.write(compact(HEADER) + b"\n")
    file.writelines(level_lines(levels, b"\n"))
    file.write(b"\n")

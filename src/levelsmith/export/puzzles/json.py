"""Puzzles as one JSON object, with a level on each line."""

from collections.abc import Iterable
from typing import BinaryIO

from levelsmith.export.puzzles.text import HEADER, level_lines, unclosed
from levelsmith.puzzle.level import Level


def write(levels: Iterable[Level], file: BinaryIO) -> None:
    """Write the levels as they come."""
    file.write(unclosed(HEADER) + b',"levels":[\n')
    file.writelines(level_lines(levels, b",\n"))
    file.write(b"\n]}\n")

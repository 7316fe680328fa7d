"""Saving one pack of puzzles to several files: all of them appear, or none."""

import contextlib
import importlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from levelsmith.core.files import safe_write
from levelsmith.export import FORMATS, Format, choose_format

if TYPE_CHECKING:
    from levelsmith.puzzle.level import Level

Output = tuple[Format, Path]


def choose_outputs(paths: Sequence[Path], first_format: str | None) -> list[Output]:
    """Each path with its format. `first_format` overrides the first path's extension."""
    return [
        (choose_format("puzzles", path, None if index else first_format), path)
        for index, path in enumerate(paths)
    ]


def save_all(levels: "Iterable[Level]", outputs: Sequence[Output]) -> None:
    """Write every output. `levels` is read once for each."""
    # The formats with limits come last in the table, and a refusal should come before long work.
    ordered = sorted(outputs, key=lambda output: FORMATS.index(output[0]), reverse=True)
    with contextlib.ExitStack() as drafts:
        for chosen, path in ordered:
            writer = importlib.import_module(f"levelsmith.export.{chosen.writer}")
            writer.write(levels, drafts.enter_context(safe_write(path)))

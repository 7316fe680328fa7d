"""Saving levels: one table of formats, and one writer a file.

A writer is `write(thing, file)`, to an open binary file. It is imported only when it is used.
"""

import contextlib
import importlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from levelsmith.core.errors import InputError, quoted
from levelsmith.core.files import PathLike, check_writable, safe_write

Subject = Literal["puzzles", "voxels"]


class Format(NamedTuple):
    subject: Subject
    name: str
    extension: str
    writer: str


Output = tuple[Format, PathLike]

# Where formats share an extension, the first is the one that the extension picks.
FORMATS = (
    Format("puzzles", "json", ".json", "puzzle_json"),
    Format("puzzles", "jsonl", ".jsonl", "puzzle_jsonl"),
    Format("puzzles", "code", ".codes", "puzzle_codes"),
    Format("puzzles", "unity", ".txt", "puzzle_unity"),
    Format("puzzles", "png", ".png", "puzzle_png"),
    Format("puzzles", "svg", ".svg", "puzzle_svg"),
    Format("voxels", "npz", ".npz", "voxel_npz"),
    Format("voxels", "glb", ".glb", "voxel_glb"),
    Format("voxels", "png", ".png", "voxel_png"),
)


def choose_format(subject: Subject, path: PathLike, name: str | None = None) -> Format:
    """The format that `name`, or else the extension, asks for. Refuses an unwritable path."""
    formats = [each for each in FORMATS if each.subject == subject]
    if name is None:
        chosen = [each for each in formats if each.extension == Path(path).suffix.lower()]
        endings = ", ".join(dict.fromkeys(each.extension for each in formats))
        problem = f"cannot tell a format from the name {path}; end it in one of {endings}"
    else:
        chosen = [each for each in formats if each.name == name.lower()]
        names = ", ".join(each.name for each in formats)
        problem = f"there is no format {quoted(name)}; choose from {names}"
    if not chosen:
        raise InputError(problem)
    check_writable(path)
    return chosen[0]


def save(thing: Any, path: PathLike, format: str | None = None) -> None:
    """Write a puzzle level, a sequence of them, a world or a region. The extension picks how."""
    is_voxels = hasattr(thing, "palette")
    chosen = choose_format("voxels" if is_voxels else "puzzles", path, format)
    if is_voxels:
        thing = thing.whole() if hasattr(thing, "whole") else thing
        thing.validate()
    elif hasattr(thing, "pieces"):
        thing = [thing]
    save_all(thing, [(chosen, path)])


def choose_outputs(
    subject: Subject, paths: Sequence[PathLike], first_format: str | None = None
) -> list[Output]:
    """Each path with its format. `first_format` overrides the first path's extension."""
    return [
        (choose_format(subject, path, None if index else first_format), path)
        for index, path in enumerate(paths)
    ]


def save_all(thing: Any, outputs: Sequence[Output]) -> None:
    """Write a region or some levels to every output: all of the files appear, or none."""
    # The formats with limits come last in the table, and a refusal should come before long work.
    ordered = sorted(outputs, key=lambda output: FORMATS.index(output[0]), reverse=True)
    with contextlib.ExitStack() as drafts:
        for chosen, path in ordered:
            writer = importlib.import_module(f"levelsmith.export.{chosen.writer}")
            writer.write(thing, drafts.enter_context(safe_write(path)))

"""Saving a row of levels under names such as `levels/{n}.glb`. All the files appear, or none."""

import contextlib
import functools
import io
import itertools
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from levelsmith.core.errors import InputError
from levelsmith.core.files import PathLike, safe_writes, user_path
from levelsmith.core.jobs import run_jobs
from levelsmith.export.choosing import Output, choose_outputs

_NUMBER = "{n}"


def is_numbered(pattern: PathLike) -> bool:
    return _NUMBER in os.fspath(pattern)


@contextlib.contextmanager
def numbered_outputs(
    patterns: Sequence[PathLike], count: int, format: str | None = None
) -> Iterator[list[list[Output]]]:
    """The outputs of each level, with their folders made. A failure takes those away again."""
    for pattern in patterns:
        if count > 1 and not is_numbered(pattern):
            raise InputError(
                f"all {count} levels would be written to {pattern}; put {_NUMBER} in the name for "
                f'the number, as in "levels/{_NUMBER}{Path(pattern).suffix or ".glb"}"'
            )
    # With the same count of digits in each, the names sort as the numbers do.
    numbers = [str(number).zfill(len(str(count))) for number in range(1, count + 1)]
    names = [[os.fspath(each).replace(_NUMBER, n) for each in patterns] for n in numbers]
    with contextlib.ExitStack() as undo:
        for of_level in names:
            for name in of_level:
                _make_folders(name, undo)
        yield [choose_outputs("voxels", of_level, format) for of_level in names]
        undo.pop_all()


def save_numbered(
    makers: Sequence[Callable[[], Any]],
    outputs: Sequence[Sequence[Output]],
    choices: Mapping[str, Any],
    workers: int = 1,
    progress: Callable[[int], None] = lambda done: None,
) -> None:
    """Write the world that each of `makers` gives to that level's outputs. They must pickle."""
    # A format that has a limit would refuse the last level, which is the largest, so that is first.
    tasks = list(zip(itertools.count(1), makers, outputs))[::-1]
    results = run_jobs(functools.partial(_contents, choices), tasks, workers)
    # Workers only make the bytes, so that one which is killed leaves no draft behind.
    with safe_writes() as draft_for, contextlib.closing(results):
        for done, contents in enumerate(results, 1):
            for path, content in contents:
                with draft_for(path) as file:
                    file.write(content)
            progress(done)


def _contents(
    choices: Mapping[str, Any], task: tuple[int, Callable[[], Any], Sequence[Output]]
) -> list[tuple[PathLike, bytes]]:
    """Each file of a level, with what it is to hold."""
    from levelsmith.export.voxels.preparing import PreparedVoxels

    number, make, outputs = task
    contents: list[tuple[PathLike, bytes]] = []
    try:
        prepared = PreparedVoxels(make(), [chosen for chosen, _ in outputs], choices)
        prepared.walk(prove=None)
        for chosen, path in outputs:
            file = io.BytesIO()
            companions = prepared.write(chosen, file, path)
            contents += [(path, file.getvalue()), *companions.items()]
    except InputError as error:
        raise InputError(f"level {number} cannot be written, so none was: {error}") from None
    return contents


def _make_folders(name: str, undo: contextlib.ExitStack) -> None:
    for folder in reversed(user_path(name).parents):
        try:
            if not folder.is_dir():
                folder.mkdir()
                undo.callback(_remove_if_empty, folder)
        except OSError as error:
            raise InputError(f"cannot make the folder {folder}: {error.strerror}") from None


def _remove_if_empty(folder: Path) -> None:
    with contextlib.suppress(OSError):
        folder.rmdir()

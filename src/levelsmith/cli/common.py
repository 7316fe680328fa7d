"""Options and output that the commands share. Results go to stdout, all else to stderr."""

import contextlib
import gc
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from levelsmith.core.collector import collector_paused
from levelsmith.core.errors import InputError
from levelsmith.core.seeds import fresh_seed, seed_text

EXIT_FAILED = 1
EXIT_BAD_INPUT = 2

SeedOption = Annotated[
    str | None, typer.Option(help="Any integer or word. Without it, one is drawn and printed.")
]
WorkersOption = Annotated[
    int | None,
    typer.Option(help="Cores that share a batch. By default, all of them for a long one."),
]
ClusterOption = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="In place of --workers: a Dask scheduler to work on."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]


def note(message: str) -> None:
    """Tell the user something that is not a result."""
    typer.echo(message, file=sys.stderr)


def report_written(paths: Iterable[Path], advice: Iterable[str | None]) -> None:
    """Name the files, and pass on what their writers have to say."""
    for path in paths:
        typer.echo(f"Wrote {typer.format_filename(path)}")
    for text in filter(None, advice):
        typer.echo(text)


def chosen_seed(seed: str | None) -> str:
    """The user's seed, or a fresh one that they are told of."""
    if seed is None:
        seed = fresh_seed()
        note(f"Seed: {seed}")
    return seed_text(seed)


def chosen_workers(workers: int | None, cluster: str | None) -> int | str | None:
    """`--workers` or `--cluster`, as `run_jobs` takes either. None if neither was given."""
    if workers is not None and cluster is not None:
        raise InputError("give --workers or --cluster, not both")
    return workers if cluster is None else cluster


@contextlib.contextmanager
def uncollected() -> Iterator[None]:
    """For imports and one level, which last as long as the command: seek no garbage among them."""
    with collector_paused():
        yield
        # This makes every object an old one. A new one would be searched when the pause ends.
        gc.freeze()
        gc.unfreeze()

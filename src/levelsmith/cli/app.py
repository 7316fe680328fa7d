"""The `levelsmith` command, and the one place where errors become exit codes."""

import logging
import sys
from typing import Annotated

import typer

import levelsmith
from levelsmith.cli import puzzle, puzzle_solve, pyramid, studio
from levelsmith.cli.common import EXIT_BAD_INPUT, note
from levelsmith.core.errors import InputError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
puzzle.app.command()(puzzle_solve.solve)
app.add_typer(puzzle.app, name="puzzle")
app.add_typer(pyramid.app, name="pyramid")
app.command()(studio.studio)


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"levelsmith {levelsmith.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Game levels from a seed, proved playable."""


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        note(record.getMessage())


def main() -> None:
    """Run the command that the process was started with."""
    log = logging.getLogger("levelsmith")
    log.setLevel(logging.INFO)
    log.addHandler(_Notes())
    try:
        app(prog_name="levelsmith")
    except (InputError, OSError) as error:
        note(f"Error: {error}")
        sys.exit(EXIT_BAD_INPUT)

"""The `levelsmith` command, and the one place where errors become exit codes."""

import gc
import io
import logging
import os
import sys
from typing import Annotated

import typer

import levelsmith
from levelsmith.cli import puzzle, saved_levels, scripts, studio, theme
from levelsmith.cli.common import EXIT_BAD_INPUT, EXIT_FAILED, note
from levelsmith.cli.puzzle.solve import solve
from levelsmith.cli.status_line import status_line
from levelsmith.cli.worlds import LISTINGS, commands_for
from levelsmith.core.errors import InputError, UnplayableError
from levelsmith.core.files import inputs_protected
from levelsmith.core.precompiling import compiling_ahead
from levelsmith.core.signals import unwind_on_stop_signals

_OBJECTS_BETWEEN_COLLECTIONS = 100_000
_SECONDS_BETWEEN_THREADS = 0.0005

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"]},
)
puzzle.app.command()(solve)
app.add_typer(puzzle.app, name="puzzle")
for listing in LISTINGS:
    app.add_typer(commands_for(listing))
app.add_typer(theme.app, name="theme")
app.command()(saved_levels.check)
app.command()(saved_levels.convert)
app.command()(scripts.scripts)
app.command()(studio.studio)


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"levelsmith {levelsmith.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Game levels from a seed, proved playable."""
    if context.invoked_subcommand != "studio":
        _prepare_for_one_job()
        context.with_resource(inputs_protected())
    context.with_resource(status_line())


def _prepare_for_one_job() -> None:
    # Nothing here multiplies large matrices, so OpenBLAS need not start a thread for each core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Numba words many errors that it then handles itself, and is slow to colour them.
    os.environ.setdefault("NUMBA_DISABLE_ERROR_MESSAGE_HIGHLIGHTING", "1")
    # Dask logs each lost result and closed connection; what matters reaches us as an error.
    for name in ("distributed.client", "distributed.batched"):
        logging.getLogger(name).disabled = True
    unwind_on_stop_signals()


class _Notes(logging.Handler):
    """Shows the library's log messages to the user."""

    def emit(self, record: logging.LogRecord) -> None:
        note(record.getMessage())


def main() -> None:
    """Run the command that the process was started with."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A seed or a file's name may hold letters that the console's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    # Imports make many objects and little garbage, which Python would search at every 700th.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS, 2, 2)
    # A thread that comes out of a kernel would wait up to 5 ms for Python, with its core idle.
    sys.setswitchinterval(_SECONDS_BETWEEN_THREADS)
    log = logging.getLogger("levelsmith")
    log.setLevel(logging.INFO)
    log.addHandler(_Notes())
    try:
        with compiling_ahead():
            # Taken for a pattern, `-o level[1].json` would write over level1.json.
            app(prog_name="levelsmith", windows_expand_args=False)
    except UnplayableError as error:
        note(f"{error}\nNothing was written. Give --unproved to write it all the same.")
        sys.exit(EXIT_FAILED)
    except (InputError, OSError) as error:
        note(f"Error: {error}")
        sys.exit(EXIT_BAD_INPUT)
    except MemoryError:
        note("Error: memory ran out; ask for something smaller, or for fewer workers")
        sys.exit(EXIT_BAD_INPUT)
    finally:
        # As it exits, Python would search all of Numba's objects for garbage. That takes a fifth
        # of a short command's time.
        gc.freeze()

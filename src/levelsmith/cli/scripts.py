"""The `levelsmith scripts` command."""

from pathlib import Path
from typing import Annotated

import typer

from levelsmith.cli.common import report_written
from levelsmith.export.integrations import write_integration


def scripts(
    engine: Annotated[
        str,
        typer.Argument(
            help="godot, unity, voxpack (a reader in C#) or luanti (a mod that places an .mts)."
        ),
    ],
    folder: Annotated[
        Path,
        typer.Option(
            "--output", "-o", metavar="FOLDER", help="Where to put it. Your edits are kept."
        ),
    ],
) -> None:
    """Write the code that loads and plays levels in a game engine."""
    report_written(write_integration(engine.lower(), folder), ())

"""The `theme` commands. They import the engine only once they run."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(no_args_is_help=True, help="Start, check and draw the themes of dungeons.")


@app.command("list")
def list_themes() -> None:
    """Name the built-in themes."""
    from levelsmith.themes import built_in_themes

    print("\n".join(built_in_themes()))


@app.command()
def show(
    theme: Annotated[str, typer.Argument(help="A built-in theme, or a theme's folder or file.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="The sheet to draw: .png or .jpg.")
    ] = None,
    kind: Annotated[
        str | None, typer.Option(metavar="NAME", help="Draw this kind of room alone, and large.")
    ] = None,
    only: Annotated[
        list[str] | None,
        typer.Option(
            metavar="SECTION", help="Draw only rooms, props, gates, creatures or materials."
        ),
    ] = None,
    seed: Annotated[str, typer.Option(help="Another seed furnishes the rooms anew.")] = "1",
) -> None:
    """Check a theme and say what it holds, or draw it on a sheet."""
    from levelsmith.cli.theme import showing

    if output is None:
        showing.describe(theme, wants_sheet=bool(kind or only))
    else:
        showing.draw(theme, output, kind, only or [], seed)

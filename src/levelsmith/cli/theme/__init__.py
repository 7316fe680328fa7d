"""The `theme` commands. They import the engine only once they run."""

import shlex
import subprocess
import sys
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
def new(
    folder: Annotated[Path, typer.Argument(help="Where to put it. No file is replaced.")],
    extends: Annotated[str, typer.Option(help="The built-in theme to build on.")] = "crypt",
) -> None:
    """Start a theme of your own, which works at once."""
    from levelsmith.themes import built_in_themes
    from levelsmith.themes.starter import start_theme

    table, image = start_theme(folder, extends)
    path = table.parent.as_posix()
    # The bare name would mean the built-in theme, or be taken for an option.
    if path in built_in_themes() or path.startswith("-"):
        path = f"./{path}"
    path = subprocess.list2cmdline([path]) if sys.platform == "win32" else shlex.quote(path)
    print(f"Wrote {table} and {image}. Edit them, and see the result with:")
    print(f"  levelsmith theme show {path} -o sheet.png")
    print(f"  levelsmith dungeon generate --theme {path} --seed 1 -o dungeon.glb -o dungeon.png")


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

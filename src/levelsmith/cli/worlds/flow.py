"""`levelsmith dungeon flow`."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO, cast

import typer

from levelsmith.cli.common import SeedOption, chosen_seed
from levelsmith.cli.worlds.commands import generator_and_settings
from levelsmith.cli.worlds.options import SetOption, SettingsOption
from levelsmith.core.errors import InputError
from levelsmith.core.files import check_writable, safe_writes
from levelsmith.core.progress import stage

if TYPE_CHECKING:
    from levelsmith.dungeon import Flow, Settings


def _write_toml(flow: "Flow", file: BinaryIO) -> None:
    file.write(flow.as_toml().encode())


def _write_json(flow: "Flow", file: BinaryIO) -> None:
    file.write(json.dumps(flow.as_json(), indent=2).encode() + b"\n")


def _write_svg(flow: "Flow", file: BinaryIO) -> None:
    from levelsmith.export.flows import svg

    svg.write(flow.as_json(), file)


def _write_png(flow: "Flow", file: BinaryIO) -> None:
    from levelsmith.export.flows import png

    png.write(flow.as_json(), file)


_WRITERS: dict[str, Callable[["Flow", BinaryIO], None]] = {
    ".toml": _write_toml,
    ".json": _write_json,
    ".svg": _write_svg,
    ".png": _write_png,
}
_ENDINGS = ", ".join(_WRITERS)


def flow(
    context: typer.Context,
    outputs: Annotated[
        list[Path] | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help=f"One of {_ENDINGS}; repeatable. Without it, the TOML is printed.",
        ),
    ] = None,
    seed: SeedOption = None,
    settings_file: SettingsOption = None,
    overrides: SetOption = None,
) -> None:
    """Draw a flow, or prove a typed one, and write it to edit or as a picture."""
    for output in outputs or ():
        if output.suffix.lower() not in _WRITERS:
            raise InputError(f"cannot write a flow to {output}; its name must end in {_ENDINGS}")
        check_writable(output)
    _, settings = generator_and_settings(context, settings_file, overrides, None)
    from levelsmith.core.randomness import seed_key
    from levelsmith.dungeon.flows import flow_for

    with stage("Making and proving the flow"):
        chosen = flow_for(cast("Settings", settings), seed_key(chosen_seed(seed)))
    if not outputs:
        typer.echo(chosen.as_toml(), nl=False)
        return
    with safe_writes() as draft_for:
        for output in outputs:
            with draft_for(output) as file, stage(f"Writing {output.name}"):
                _WRITERS[output.suffix.lower()](chosen, file)
    for output in outputs:
        typer.echo(f"Wrote {typer.format_filename(output)}")

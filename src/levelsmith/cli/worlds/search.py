"""A generator's `search` command."""

import contextlib
import json
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from levelsmith.cli.common import (
    EXIT_FAILED,
    ClusterOption,
    JsonOption,
    WorkersOption,
    chosen_workers,
    note,
)
from levelsmith.cli.worlds.commands import generator_and_settings
from levelsmith.cli.worlds.options import PluginOption, SetOption, SettingsOption
from levelsmith.core.errors import InputError, quoted
from levelsmith.core.progress import stage
from levelsmith.core.seeds import seed_range

if TYPE_CHECKING:
    from levelsmith.quest.generators import Match

_LIMIT = re.compile(r"([^=]+)=\s*([0-9]{1,18}(\.[0-9]{1,9})?)\s*")
_DEFAULT_TOP = 10


def search(
    context: typer.Context,
    seeds: Annotated[
        str, typer.Option(metavar="FIRST..LAST", help="The seeds to try, such as 0..9999.")
    ],
    least: Annotated[
        list[str] | None,
        typer.Option("--min", metavar="NAME=VALUE", help="Keep levels with at least this much."),
    ] = None,
    most: Annotated[
        list[str] | None,
        typer.Option("--max", metavar="NAME=VALUE", help="Keep levels with at most this much."),
    ] = None,
    by: Annotated[str | None, typer.Option(metavar="NAME", help="Rank by this measure.")] = None,
    ascending: Annotated[
        bool, typer.Option("--ascending/--descending", help="Whether the lowest ranks first.")
    ] = False,
    top: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="Keep the best N (10 by default). Without --by, the first N."
        ),
    ] = None,
    show: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Report this measure too.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE.png", help="Draw the best on one sheet."),
    ] = None,
    settings_file: SettingsOption = None,
    overrides: SetOption = None,
    plugins: PluginOption = None,
    as_json: JsonOption = False,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
) -> None:
    """Find seeds whose levels have what you want. Exits with 1 if none has."""
    batch = seed_range(seeds)
    sharing = chosen_workers(workers, cluster)
    at_least, at_most = _limits("--min", least), _limits("--max", most)
    if top is None and by is not None:
        top = _DEFAULT_TOP
    generator, settings = generator_and_settings(context, settings_file, overrides, plugins)
    from levelsmith.quest import generators

    room_on_sheet = 0
    if output is not None:
        from levelsmith.export import search_sheet

        search_sheet.check_sheet_path(output)
        room_on_sheet = search_sheet.MOST_TOMBS
    found = 0
    drawn: list[Match] = []
    with stage("Searching", len(batch)) as advance:
        matches = generators.search(
            generator, batch, settings, at_least=at_least, at_most=at_most, by=by,
            ascending=ascending, top=top, show=show or (), plugins=plugins or (),
            workers=sharing, progress=advance,
        )  # fmt: skip
        with contextlib.closing(matches):
            for found, match in enumerate(matches, 1):
                print(json.dumps(match.as_json()) if as_json else _in_words(match), flush=True)
                if found <= room_on_sheet:
                    drawn.append(match)
    if not found:
        note(f"No seed from {batch[0]} to {batch[-1]} matches. Try more seeds or looser limits.")
        raise typer.Exit(EXIT_FAILED)
    if output is not None:
        caption = _caption(batch, at_least, at_most, by, ascending)
        with stage(f"Drawing {output.name}"):
            search_sheet.save_sheet(drawn, output, settings, plugins=plugins or (), caption=caption)
        how_many = f", with the first {len(drawn)} of {found:,}" if found > len(drawn) else ""
        note(f"Wrote {typer.format_filename(output)}{how_many}")


def _limits(option: str, texts: list[str] | None) -> dict[str, float]:
    limits: dict[str, float] = {}
    for text in texts or ():
        if not (parts := _LIMIT.fullmatch(text)):
            raise InputError(f"{option} {quoted(text)} must be a name and a number, as in rooms=60")
        name, value = parts[1].strip(), float(parts[2]) if parts[3] else int(parts[2])
        if limits.setdefault(name, value) != value:
            raise InputError(f"{option} gives {name} both {limits[name]} and {value}")
    return limits


def _caption(
    seeds: range,
    at_least: dict[str, float],
    at_most: dict[str, float],
    by: str | None,
    ascending: bool,
) -> str:
    """The search in words, for the head of its sheet."""
    terms = [f"Seeds {seeds[0]} to {seeds[-1]}"]
    terms += [f"{name} at least {value:,}" for name, value in at_least.items()]
    terms += [f"{name} at most {value:,}" for name, value in at_most.items()]
    if by is not None:
        terms.append(f"{'lowest' if ascending else 'highest'} {by} first")
    return ", ".join(terms)


def _in_words(match: "Match") -> str:
    return f"Seed {match.seed}: " + " ".join(f"{name}={n}" for name, n in match.measures.items())

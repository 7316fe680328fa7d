"""The `levelsmith pyramid search` command."""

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
    progress_bar,
)
from levelsmith.cli.worlds.commands import PluginOption, SetOption, SettingsOption
from levelsmith.core.errors import InputError, quoted
from levelsmith.core.seeds import seed_range

if TYPE_CHECKING:
    from levelsmith.quest.generators import Match

_LIMIT = re.compile(r"([^=]+)=\s*([0-9]{1,18})\s*")
_TOP_UNLESS_TOLD = 10


def search(
    seeds: Annotated[
        str, typer.Option(metavar="FIRST..LAST", help="The seeds to try, such as 0..9999.")
    ],
    least: Annotated[
        list[str] | None,
        typer.Option("--min", metavar="NAME=VALUE", help="Keep tombs with at least this much."),
    ] = None,
    most: Annotated[
        list[str] | None,
        typer.Option("--max", metavar="NAME=VALUE", help="Keep tombs with at most this much."),
    ] = None,
    by: Annotated[str | None, typer.Option(metavar="NAME", help="Rank by this measure.")] = None,
    ascending: Annotated[
        bool, typer.Option("--ascending/--descending", help="Whether the lowest ranks first.")
    ] = False,
    top: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="Keep the best N (10 unless told), or unranked the first N."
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
    """Find seeds whose tombs have what you want. Exits with 1 if none has.

    \b
    The measures, cheapest first:
      floors           maze floors
      rooms            rooms of every kind
      rooms.KIND       hall, chamber, tall_room, pit_room, treasure_vault,
                       or a plugin's kind
      stairs           stairs between floors, and the one to the burial chamber
      pits             drop-pits
      secret_passages  shortcuts behind panels
      dead_ends        corridor cells with one way out
      route_length     moves from the entrance to the vault, estimated
      gold             voxels of gold (paints the tomb)
      creatures        spawn points (paints the tomb)
    """
    batch, chosen = seed_range(seeds), chosen_workers(workers, cluster)
    at_least, at_most = _limits("--min", least), _limits("--max", most)
    if top is None and by is not None:
        top = _TOP_UNLESS_TOLD
    from levelsmith import pyramid

    plugin_files = plugins or []
    settings = pyramid.load_settings(settings_file, overrides or (), plugin_files)
    room_on_sheet = 0
    if output is not None:
        from levelsmith.export import search_sheet

        search_sheet.check_sheet_path(output)
        room_on_sheet = search_sheet.MOST_TOMBS
    found, drawn = 0, []
    with progress_bar("Searching", len(batch)) as advance:
        matches = pyramid.search(
            batch, settings, at_least=at_least, at_most=at_most, by=by, ascending=ascending,
            top=top, show=show or (), plugins=plugin_files, workers=chosen, progress=advance,
        )  # fmt: skip
        with contextlib.closing(matches):
            for found, match in enumerate(matches, 1):
                # `print` writes to wherever the progress bar has sent stdout.
                print(json.dumps(match.as_json()) if as_json else _in_words(match), flush=True)
                if found <= room_on_sheet:
                    drawn.append(match)
    if not found:
        note(f"No seed from {batch[0]} to {batch[-1]} matches. Try more seeds or looser limits.")
        raise typer.Exit(EXIT_FAILED)
    if output is not None:
        terms = [f"Seeds {batch[0]} to {batch[-1]}"]
        terms += [f"{name} at least {value:,}" for name, value in at_least.items()]
        terms += [f"{name} at most {value:,}" for name, value in at_most.items()]
        terms += [f"{'lowest' if ascending else 'highest'} {by} first"] if by else []
        caption = ", ".join(terms)
        search_sheet.save_sheet(drawn, output, settings, plugins=plugin_files, caption=caption)
        part = f", with the first {len(drawn)} of {found:,}" if found > len(drawn) else ""
        note(f"Wrote {typer.format_filename(output)}{part}")


def _limits(option: str, texts: list[str] | None) -> dict[str, int]:
    limits: dict[str, int] = {}
    for text in texts or ():
        if not (parts := _LIMIT.fullmatch(text)):
            raise InputError(
                f"{option} {quoted(text)} must be a name and a whole number, as in rooms=60"
            )
        name, value = parts[1].strip(), int(parts[2])
        if limits.setdefault(name, value) != value:
            raise InputError(f"{option} gives {name} both {limits[name]} and {value}")
    return limits


def _in_words(match: "Match") -> str:
    return f"Seed {match.seed}: " + " ".join(f"{name}={n}" for name, n in match.measures.items())

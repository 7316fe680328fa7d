"""`levelsmith dungeon campaign`."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from levelsmith.cli.common import (
    ClusterOption,
    JsonOption,
    SeedOption,
    WorkersOption,
    chosen_seed,
    chosen_workers,
    note,
)
from levelsmith.cli.worlds.options import (
    BakedLightOption,
    BlockMapOption,
    FormatOption,
    PluginOption,
    ScaleOption,
    SetOption,
    SettingsOption,
    SpacingOption,
    TerrainOption,
    TexturesOption,
)
from levelsmith.core.errors import InputError
from levelsmith.core.files import safe_writes
from levelsmith.core.progress import stage
from levelsmith.export import FORMATS, Format, Output, choose_format
from levelsmith.export.choosing import named_by
from levelsmith.export.numbered import is_numbered, numbered_outputs, save_numbered
from levelsmith.export.several import check_several, write_several

if TYPE_CHECKING:
    from levelsmith.dungeon import CampaignLevel

_SPAN = "N|FIRST..LAST"


def campaign(
    patterns: Annotated[
        list[Path] | None,
        typer.Option(
            "--output",
            "-o",
            metavar="PATTERN",
            help='Such as "levels/{n}.glb", where {n} is the number; repeatable.',
        ),
    ] = None,
    format: FormatOption = None,
    count: Annotated[
        int | None,
        typer.Option(metavar="N", help="How many levels: 10, or 1 for one length and no range."),
    ] = None,
    minutes: Annotated[
        str | None,
        typer.Option(metavar=_SPAN, help="Minutes of play, by a model (5..20 by default)."),
    ] = None,
    rooms: Annotated[
        str | None, typer.Option(metavar=_SPAN, help="In place of --minutes: exact rooms.")
    ] = None,
    locks: Annotated[
        str | None, typer.Option(metavar=_SPAN, help="By default they grow with the length.")
    ] = None,
    floors: Annotated[
        str | None, typer.Option(metavar=_SPAN, help="By default they grow with the length.")
    ] = None,
    seed: SeedOption = None,
    settings_file: SettingsOption = None,
    overrides: SetOption = None,
    plugins: PluginOption = None,
    terrain: TerrainOption = None,
    scale: ScaleOption = 1,
    textures: TexturesOption = None,
    baked_light: BakedLightOption = False,
    block_map: BlockMapOption = None,
    spacing: SpacingOption = None,
    as_json: JsonOption = False,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
) -> None:
    """Make numbered, proved levels whose length and locks rise as asked."""
    sharing = chosen_workers(workers, cluster)
    spans = {"minutes": minutes, "rooms": rooms, "locks": locks, "floors": floors}
    _check_given_once(spans, overrides or ())
    from levelsmith import dungeon
    from levelsmith.dungeon.campaigns import workers_for
    from levelsmith.dungeon.campaigns.orders import orders_for
    from levelsmith.dungeon.configuration import with_absolute_paths
    from levelsmith.export.voxels.preparing import PreparedVoxels

    # The settings that are printed may be saved in any folder.
    settings = with_absolute_paths(
        dungeon.load_settings(settings_file, overrides or (), plugins or ())
    )
    count = len(orders_for(count, settings, **spans))
    options = {"terrain": terrain, "scale": scale, "textures": textures}
    options |= {"baked_light": baked_light, "block_map": block_map, "spacing": spacing}
    pack, numbered = _pack_among(patterns or [], format, count)
    advice = None
    with (
        numbered_outputs(numbered, count, None if pack else format) as outputs,
        safe_writes() as draft_for,
    ):
        formats = [chosen for chosen, _ in outputs[0]]
        every_format = [*formats, pack[0]] if pack else formats
        # A mistake in the export options shows on any level, so it need not wait for the search.
        sample = dungeon.create_world(0, {"rooms": 2, "floors": 1, "locks": 0})
        PreparedVoxels(sample, every_format, options)
        with stage("Finding", count) as advance:
            levels = dungeon.campaign(
                count, seed=chosen_seed(seed), minutes=minutes, rooms=rooms, locks=locks,
                floors=floors, settings=settings, plugins=plugins or (), workers=sharing,
                progress=advance,
            )  # fmt: skip
        if pack:
            worlds = (level.world() for level in levels)
            with draft_for(pack[1]) as file, stage("Packing", count) as advance:
                # The search has proved each level already.
                heeded = _heeded_by([pack[0]], options)
                advice = write_several(worlds, pack[0], file, heeded, False, advance)
        if numbered:
            # Textures and block maps are on this disk, so a cluster does not write.
            writers = int(workers_for(count, workers))
            with stage("Writing", count) as advance:
                save_numbered(
                    [level.world for level in levels],
                    outputs,
                    _heeded_by(formats, options),
                    writers,
                    advance,
                )
    files = [[str(path) for _, path in [*each, *filter(None, [pack])]] for each in outputs]
    if as_json:
        for level, names in zip(levels, files, strict=True):
            typer.echo(json.dumps(level.as_json() | {"files": names}))
    else:
        _print_table(levels, files)
    if advice:
        note(advice)
    if not patterns:
        note('Nothing was written. To keep the levels, give -o "levels/{n}.glb" and this seed.')


def _pack_among(
    patterns: Sequence[Path], format: str | None, count: int
) -> tuple[Output | None, list[Path]]:
    """The output that is to hold every level, if there is one, and the other patterns."""
    if any(each.holds_several and each.name == str(format).lower() for each in FORMATS):
        named = [patterns[index] for index in named_by(format, patterns)] if patterns else []
        if len(named) == 1 and not is_numbered(named[0]):
            chosen = choose_format("voxels", named[0], format)
            check_several(chosen, count)
            return (chosen, named[0]), [each for each in patterns if each != named[0]]
    return None, list(patterns)


def _heeded_by(formats: Sequence[Format], options: dict[str, Any]) -> dict[str, Any]:
    names = {"terrain", *(name for chosen in formats for name in chosen.options)}
    return {name: value for name, value in options.items() if name in names}


def _check_given_once(spans: dict[str, str | None], overrides: Sequence[str]) -> None:
    """An option overrules a settings file, but one that overruled a `--set` would hide a slip."""
    already_set = {override.partition("=")[0].strip() for override in overrides}
    for option, given in spans.items():
        setting = "rooms" if option == "minutes" else option
        if given is not None and setting in already_set:
            raise InputError(f"give --{option} or --set {setting}, not both")


def _print_table(levels: Sequence["CampaignLevel"], files: Sequence[Sequence[str]]) -> None:
    columns: dict[str, list[object]] = {
        "Level": [level.number for level in levels],
        "Asked": [level.asked_minutes for level in levels],
        "Minutes": [level.minutes for level in levels],
        "Rooms": [level.settings.rooms for level in levels],
        "Floors": [level.settings.floors for level in levels],
        "Locks": [level.settings.locks for level in levels],
        "Seed": [level.seed for level in levels],
    }
    shown = [[head, *map(str, cells)] for head, cells in columns.items() if cells[0] is not None]
    aligned = [[cell.rjust(max(map(len, column))) for cell in column] for column in shown]
    names = [" ".join(map(typer.format_filename, of_level)) for of_level in files]
    for row in zip(*aligned, ["Wrote" if names[0] else "", *names], strict=True):
        typer.echo("  ".join(row).rstrip())

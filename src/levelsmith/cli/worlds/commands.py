"""A generator's `generate`, `check` and `settings` commands."""

import contextlib
import functools
import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from levelsmith.cli.common import (
    EXIT_FAILED,
    ClusterOption,
    JsonOption,
    SeedOption,
    WorkersOption,
    chosen_seed,
    chosen_workers,
    report_written,
    uncollected,
)
from levelsmith.cli.worlds.options import (
    BakedLightOption,
    BlockMapOption,
    DesertOption,
    FormatOption,
    OutputsOption,
    PluginOption,
    ScaleOption,
    SetOption,
    SettingsOption,
    SpacingOption,
    TerrainOption,
    TexturesOption,
    UnprovedOption,
)
from levelsmith.core.errors import InputError
from levelsmith.core.files import safe_write
from levelsmith.core.jobs import available_workers
from levelsmith.core.progress import stage
from levelsmith.core.seeds import is_seed_range, seed_range
from levelsmith.export import Output, choose_outputs, save_voxels
from levelsmith.export.several import check_several, write_several

if TYPE_CHECKING:
    from levelsmith.core.settings import SettingsModel
    from levelsmith.quest.generators import Generator

# A shorter batch is done before a second process has started.
_SEEDS_WORTH_WORKERS = 24


def generate(
    context: typer.Context,
    outputs: OutputsOption,
    format: FormatOption = None,
    seed: SeedOption = None,
    seeds: Annotated[
        str | None,
        typer.Option(metavar="FIRST..LAST", help="For a data pack or a mod: a level of each seed."),
    ] = None,
    settings_file: SettingsOption = None,
    overrides: SetOption = None,
    plugins: PluginOption = None,
    terrain: TerrainOption = None,
    desert: DesertOption = None,
    scale: ScaleOption = 1,
    textures: TexturesOption = None,
    baked_light: BakedLightOption = False,
    block_map: BlockMapOption = None,
    spacing: SpacingOption = None,
    unproved: UnprovedOption = False,
) -> None:
    """Build a level, prove it, and write it to each output. Exits with 1 if it cannot be played."""
    chosen = choose_outputs("voxels", outputs, format)
    if seeds is not None:
        _check_one_pack(chosen, seed, seeds)
    elif seed is not None and is_seed_range(seed) and any(each.holds_several for each, _ in chosen):
        raise InputError(f"--seed takes one seed; for a range, give --seeds {seed}")
    generator, settings = generator_and_settings(context, settings_file, overrides, plugins)
    create = functools.partial(generator.create_world, plugins=plugins or ())
    terrain = desert if terrain is None else terrain
    options = {"terrain": terrain, "scale": scale, "textures": textures}
    options |= {"baked_light": baked_light, "block_map": block_map, "spacing": spacing}
    if seeds is None:
        proof = None if unproved else lambda survey: generator.check(survey).require()
        with uncollected():
            with stage("Making the level"):
                world = create(chosen_seed(seed), settings)
            report_written(outputs, save_voxels(world, chosen, options, prove=proof))
        return
    [(pack, path)], batch = chosen, seed_range(seeds)
    worlds = (create(each, settings) for each in batch)
    with safe_write(path) as file, stage("Writing", len(batch)) as advance:
        advice = write_several(worlds, pack, file, options, not unproved, advance)
    report_written(outputs, [advice])


def _check_one_pack(outputs: Sequence[Output], seed: str | None, seeds: str) -> None:
    if seed is not None:
        raise InputError("give --seed or --seeds, not both")
    for chosen, _ in outputs:
        check_several(chosen, len(seed_range(seeds)))
    if len(outputs) > 1:
        raise InputError("--seeds fills one file, so give one output")


def check(
    context: typer.Context,
    seed: SeedOption = None,
    seeds: Annotated[
        str | None, typer.Option(metavar="FIRST..LAST", help="A range of seeds, such as 0..999.")
    ] = None,
    settings_file: SettingsOption = None,
    overrides: SetOption = None,
    plugins: PluginOption = None,
    as_json: JsonOption = False,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
) -> None:
    """Prove from its voxels that a seed's level can be played. Exits with 1 if one cannot."""
    if seed is not None and seeds is not None:
        raise InputError("give --seed or --seeds, not both")
    if seed is not None and is_seed_range(seed):
        # "0..999" is a valid seed, but the user would take one level proved for a thousand.
        raise InputError(f"--seed takes one seed; for a range, give --seeds {seed}")
    generator, settings = generator_and_settings(context, settings_file, overrides, plugins)
    batch = [chosen_seed(seed)] if seeds is None else seed_range(seeds)
    if (sharing := chosen_workers(workers, cluster)) is None:
        sharing = available_workers() if len(batch) >= _SEEDS_WORTH_WORKERS else 1
    from levelsmith.quest.generators import check_seeds

    verdicts = check_seeds(generator, batch, settings, plugins=plugins or (), workers=sharing)
    passed = 0
    with contextlib.closing(verdicts), stage("Checking", len(batch)) as advance:
        for done, verdict in enumerate(verdicts, 1):
            passed += verdict.ok
            if as_json:
                typer.echo(json.dumps(verdict.as_json()))
            elif seeds is None or not verdict.ok:
                typer.echo(str(verdict))
            advance(done)
    if seeds is not None and not as_json:
        typer.echo(f"{passed} of {len(batch)} {generator.noun}s are playable and sound.")
    if passed < len(batch):
        raise typer.Exit(EXIT_FAILED)


def show_settings(
    context: typer.Context,
    settings_file: SettingsOption = None,
    overrides: SetOption = None,
    plugins: PluginOption = None,
) -> None:
    """Print every setting as commented TOML, ready to save and edit."""
    from levelsmith.core.settings.files import commented_toml

    generator, settings = generator_and_settings(context, settings_file, overrides, plugins)
    # What is printed may be saved in any folder.
    typer.echo(commented_toml(generator.with_absolute_paths(settings)), nl=False)


def generator_and_settings(
    context: typer.Context,
    settings_file: Path | None,
    overrides: list[str] | None,
    plugins: list[Path] | None,
) -> tuple["Generator", "SettingsModel"]:
    """Import the generator whose command this is, and read the settings that the options give."""
    with stage("Starting"), uncollected():
        generator: Generator = context.obj.load()
        return generator, generator.load_settings(settings_file, overrides or (), plugins or ())

"""The `levelsmith pyramid` commands."""

import contextlib
import json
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
    progress_bar,
)
from levelsmith.core.errors import InputError
from levelsmith.core.files import user_path
from levelsmith.core.jobs import available_workers
from levelsmith.core.seeds import is_seed_range, seed_range
from levelsmith.export import choose_outputs, save_voxels

if TYPE_CHECKING:
    from levelsmith.pyramid import Settings

app = typer.Typer(no_args_is_help=True, help="Build and prove a maze tomb in a buried pyramid.")

SettingsOption = Annotated[
    Path | None, typer.Option("--settings", metavar="FILE", help="A TOML or JSON file of settings.")
]
SetOption = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="One setting, such as floors.complexity=0.8."),
]
PluginOption = Annotated[
    list[Path] | None,
    typer.Option("--plugin", metavar="FILE.py", help="Your own rooms, props and features."),
]

# A shorter batch is done before a second process has started.
_SEEDS_WORTH_WORKERS = 24


@app.command()
def generate(
    outputs: Annotated[
        list[Path],
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="A .glb, .png, .npz, .voxpack, .schem, .mts or .vox; repeatable.",
        ),
    ],
    seed: SeedOption = None,
    settings_file: SettingsOption = None,
    overrides: SetOption = None,
    plugins: PluginOption = None,
    desert: Annotated[bool, typer.Option(help="Keep the terrain around the monument.")] = True,
    scale: Annotated[float, typer.Option(help="For .glb: the side of a voxel, in metres.")] = 1,
    textures: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="For .glb: your own images, named after materials."),
    ] = None,
    baked_light: Annotated[
        bool, typer.Option("--baked-light", help="For .glb: bake light into vertex colours.")
    ] = False,
    block_map: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="For .schem and .mts: your own choice of blocks."),
    ] = None,
    unproved: Annotated[
        bool, typer.Option("--unproved", help="Write the tomb even if it fails its proof.")
    ] = False,
) -> None:
    """Build a tomb, prove it, and write it to each output. Exits with 1 if it cannot be played."""
    chosen = choose_outputs("voxels", outputs)
    settings = _settings(settings_file, overrides, plugins)
    from levelsmith.pyramid import create_world, require_playable

    world = create_world(chosen_seed(seed), settings, plugins=plugins or ())
    options = {"desert": desert, "scale": scale, "textures": textures}
    options |= {"baked_light": baked_light, "block_map": block_map}
    save_voxels(world, chosen, options, prove=None if unproved else require_playable)
    for output in outputs:
        typer.echo(f"Wrote {typer.format_filename(output)}")


@app.command()
def check(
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
    """Prove from its voxels that a tomb can be played. Exits with 1 if one cannot."""
    if seed is not None and seeds is not None:
        raise InputError("give --seed or --seeds, not both")
    if seed is not None and is_seed_range(seed):
        # It is a fair word for a seed, but one tomb proved would pass for all of them.
        raise InputError(f"--seed takes one seed; for a range, give --seeds {seed}")
    settings = _settings(settings_file, overrides, plugins)
    batch = [chosen_seed(seed)] if seeds is None else seed_range(seeds)
    if (chosen := chosen_workers(workers, cluster)) is None:
        chosen = available_workers() if len(batch) >= _SEEDS_WORTH_WORKERS else 1
    from levelsmith.pyramid import check_seeds

    failed = 0
    with (
        contextlib.closing(
            check_seeds(batch, settings, plugins=plugins or (), workers=chosen)
        ) as verdicts,
        progress_bar("Checking", len(batch)) as advance,
    ):
        for done, verdict in enumerate(verdicts, 1):
            failed += not verdict
            if as_json:
                typer.echo(json.dumps(verdict.as_json()))
            elif seeds is None or not verdict:
                typer.echo(str(verdict))
            advance(done)
    if seeds is not None and not as_json:
        typer.echo(f"{len(batch) - failed} of {len(batch)} tombs are playable and sound.")
    if failed:
        raise typer.Exit(EXIT_FAILED)


@app.command("settings")
def show_settings(
    settings_file: SettingsOption = None, overrides: SetOption = None, plugins: PluginOption = None
) -> None:
    """Print every setting as commented TOML, ready to save and edit."""
    from levelsmith.core.settings.files import commented_toml

    settings = _settings(settings_file, overrides, plugins)
    if heightmap := settings.terrain.heightmap:
        # What is printed may be saved in any folder.
        whole_path = {"heightmap": str(user_path(heightmap).absolute())}
        settings = settings.model_copy(
            update={"terrain": settings.terrain.model_copy(update=whole_path)}
        )
    typer.echo(commented_toml(settings), nl=False)


def _settings(
    file: Path | None, overrides: list[str] | None, plugins: list[Path] | None
) -> "Settings":
    from levelsmith.pyramid import load_settings

    return load_settings(file, overrides or (), plugins or ())

"""The options that choose a level's settings, and those that say how it is written."""

from pathlib import Path
from typing import Annotated

import typer

from levelsmith.export import FORMATS

SettingsOption = Annotated[
    Path | None, typer.Option("--settings", metavar="FILE", help="A TOML or JSON file of settings.")
]
SetOption = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="One setting; `settings` lists them."),
]
PluginOption = Annotated[
    list[Path] | None,
    typer.Option("--plugin", metavar="FILE.py", help="Your own rooms, props and features."),
]

_ENDINGS = ", ".join(dict.fromkeys(each.extension for each in FORMATS if each.subject == "voxels"))

OutputsOption = Annotated[
    list[Path],
    typer.Option("--output", "-o", metavar="FILE", help=f"One of {_ENDINGS}; repeatable."),
]
_ZIPS = ", ".join(
    each.name for each in FORMATS if (each.subject, each.extension) == ("voxels", ".zip")
)
FormatOption = Annotated[
    str | None, typer.Option("--format", metavar="NAME", help=f"What a .zip holds: {_ZIPS}.")
]
SpacingOption = Annotated[
    int | None,
    typer.Option(metavar="BLOCKS", help="For a data pack or a mod: how far apart levels appear."),
]
TerrainOption = Annotated[
    bool | None,
    typer.Option(
        "--terrain/--no-terrain",
        show_default=False,
        help="Keep the ground around the level. By default all but a dungeon's .glb and .vox do.",
    ),
]
# The same option under the name that it has for a tomb.
DesertOption = Annotated[bool | None, typer.Option("--desert/--no-desert", hidden=True)]
ScaleOption = Annotated[
    float, typer.Option(help="For .glb and .json: the side of a voxel, in metres.")
]
TexturesOption = Annotated[
    Path | None,
    typer.Option(
        metavar="FOLDER", help="For .glb and godot: your own images, named after materials."
    ),
]
BakedLightOption = Annotated[
    bool, typer.Option("--baked-light", help="For .glb and godot: bake light into vertex colours.")
]
BlockMapOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="For Minecraft and Luanti: your own choice of blocks."),
]
UnprovedOption = Annotated[
    bool, typer.Option("--unproved", help="Write the level even if it fails its proof.")
]

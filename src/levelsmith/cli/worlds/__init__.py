"""The commands of every generator of voxel levels. Each finds its listing in `context.obj`."""

import typer

from levelsmith.cli.worlds.commands import check, generate, show_settings
from levelsmith.cli.worlds.dungeon import DUNGEON
from levelsmith.cli.worlds.listing import Listing
from levelsmith.cli.worlds.play import play
from levelsmith.cli.worlds.pyramid import PYRAMID
from levelsmith.cli.worlds.search import search
from levelsmith.cli.worlds.shorthands import Command, with_shorthands

LISTINGS = [PYRAMID, DUNGEON]


def commands_for(listing: Listing) -> typer.Typer:
    """The group of one generator's commands, such as `levelsmith pyramid`."""
    group = typer.Typer(
        name=listing.name,
        help=listing.summary,
        no_args_is_help=True,
        context_settings={"obj": listing},
    )

    def add(command: Command, name: str | None = None, help_text: str | None = None) -> None:
        group.command(name, help=help_text)(with_shorthands(command, listing.shorthands))

    add(play)
    add(generate)
    add(check)
    add(show_settings, "settings")
    # A line that holds only \b keeps the paragraph after it from being wrapped.
    add(search, help_text=f"{search.__doc__}\n\n\b\n{listing.measures_help}")
    for command in listing.commands:
        add(command)
    return group

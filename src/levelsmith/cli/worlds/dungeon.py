"""`levelsmith dungeon`."""

from levelsmith.cli.worlds.listing import Listing
from levelsmith.cli.worlds.shorthands import Shorthand

DUNGEON = Listing(
    "levelsmith.dungeon",
    summary="Build and prove a dungeon of rooms, keys and locks.",
    shorthands=(
        Shorthand("rooms", int, "How many rooms it has (24 by default)."),
        Shorthand("floors", int, "How many floors hold them (2 by default)."),
        Shorthand("locks", int, "How many locks it has (3 by default)."),
        Shorthand("theme", str, "A built-in theme, or your own folder or file.", "NAME|PATH"),
        Shorthand("flow", str, "Your own rooms and links, in place of drawn ones.", "FILE"),
    ),
)

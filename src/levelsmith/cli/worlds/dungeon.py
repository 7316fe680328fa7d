"""`levelsmith dungeon`."""

from levelsmith.cli.worlds.campaign import campaign
from levelsmith.cli.worlds.flow import flow
from levelsmith.cli.worlds.listing import Listing
from levelsmith.cli.worlds.shorthands import Shorthand

DUNGEON = Listing(
    "levelsmith.dungeon",
    summary="Build and prove a dungeon of rooms, keys and locks.",
    measures_help="""\
The measures, cheapest first:
  rooms, floors    as many as the settings or the flow give
  locks, puzzles   links that need an item; block puzzles that give one
  secrets, drops   links behind a secret; links that lead one way
  stairs           links between floors that lead both ways
  cycles           links that a tree of the same rooms would not have
  dead_ends, hubs  rooms with one link, but the start and goal; with 4 or more
  depth            links to the goal by way of its keys, with no way back
  rooms.KIND       rooms of a kind of the theme or of a plugin
  width            cells along the longer side (lays the dungeon out)
  corridor_length  cells of corridors and stairs (lays it out)
  creatures, loot  spawn points; pickups beside the flow's (furnishes it)
  route_length     moves from the start to the goal (paints and walks it)
  backtracking     those of them over ground already walked (likewise)
  minutes          of play, by a model: a bot explores with no map (likewise)
""",
    shorthands=(
        Shorthand("rooms", int, "How many rooms it has (24 by default).", not_for=(campaign,)),
        Shorthand("floors", int, "How many floors hold them (2 by default).", not_for=(campaign,)),
        Shorthand("locks", int, "How many locks it has (3 by default).", not_for=(campaign,)),
        Shorthand("theme", str, "A built-in theme, or your own folder or file.", "NAME|PATH"),
        Shorthand(
            "flow",
            str,
            "Your own rooms and links, in place of drawn ones.",
            "FILE",
            not_for=(campaign,),
        ),
    ),
    commands=(flow, campaign),
)

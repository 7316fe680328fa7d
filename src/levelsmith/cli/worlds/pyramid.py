"""`levelsmith pyramid`."""

from levelsmith.cli.worlds.listing import Listing

PYRAMID = Listing(
    "levelsmith.pyramid",
    summary="Build and prove a maze tomb in a buried pyramid.",
    measures_help="""\
The measures, cheapest first:
  floors           maze floors
  rooms            rooms of every kind
  rooms.KIND       hall, chamber, tall_room, pit_room, treasure_vault,
                   or a plugin's kind
  stairs           stairs between floors, and the one to the burial chamber
  pits             drop-pits
  secret_passages  shortcuts behind panels
  dead_ends        corridor cells with one way out
  gold             voxels of gold (paints the tomb)
  creatures        spawn points (paints the tomb)
  route_length     moves from the entrance to the vault (paints and walks it)
""",
)

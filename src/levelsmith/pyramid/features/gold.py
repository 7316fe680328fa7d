"""Gold: veins in the corridor walls, richer with depth, and hoards in the vaults."""

import math

from levelsmith.core.randomness import happens, likeliest, odds
from levelsmith.pyramid.features.undercroft.river import has_river
from levelsmith.pyramid.floors import maze
from levelsmith.pyramid.floors.kinds import TREASURE_VAULT
from levelsmith.pyramid.floors.layout import Floor
from levelsmith.pyramid.phases import feature, floor_feature
from levelsmith.pyramid.site import Site
from levelsmith.voxel.box import Box
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.painting.rules import replace

# A vein's heart is this long and this high, at the feet and head of whoever passes.
_LENGTH, _HEIGHT = 3, 2
_GOLD_IN_A_VEIN = _LENGTH * _HEIGHT
_HIGHEST_FLECKS = 4
_RICHEST_CHANCE = 0.05


@floor_feature("interior")
def gold_veins(floor: Floor, painter: Painter) -> None:
    """Veins lie in the walls between two corridor cells, which nothing opens or covers.

    The lowest floor always has enough of them to pay for the door twice. Even a floor of 5 x 5
    cells has 18 such walls, and the highest price needs 17.
    """
    gold, walls = floor.settings.gold, floor.walls_beside(maze.OPEN)
    draws = floor.draws_for_boxes(painter.key("vein"), *walls.boxes(_LENGTH, _HEIGHT))
    has_vein = happens(draws, odds(_RICHEST_CHANCE * gold.richness * floor.depth * floor.depth))
    if floor.index == 0:
        needed = math.ceil(2 * gold.door_price / _GOLD_IN_A_VEIN)
        has_vein[likeliest(draws, needed)] = True
    if not has_vein.any():
        return
    veins = walls.only(has_vein)
    painter.boxes(*veins.boxes(_LENGTH, _HEIGHT), "gold")
    # Flecks run on above the heart and along the wall.
    flecked = veins.boxes(_LENGTH + 1, min(floor.headroom, _HIGHEST_FLECKS))
    painter.boxes(*flecked, replace("stratum", "gold", chance=0.35))
    for cell in veins.cells_in_front(along=_LENGTH // 2).tolist():
        painter.pickup("gold", cell, source="vein", count=_GOLD_IN_A_VEIN)


@floor_feature("interior")
def hoards(floor: Floor, painter: Painter) -> None:
    for room in floor.rooms:
        if room.kind is TREASURE_VAULT:
            x, y, z = room.center
            painter.box(Box((x - 1, y, z - 1), (x + 2, y + 1, z + 2)), "gold")
            painter.box(Box((x, y + 1, z), (x + 1, y + 2, z + 1)), "gold")


@feature("river", when=has_river)
def great_hoard(site: Site, painter: Painter) -> None:
    """A stepped heap along the back of the vault."""
    (x0, y, z0), (x1, _, _) = site.plan.vault
    for step in range(3):
        inset, rows = 2 + 2 * step, 1 if step else 2
        painter.box(Box((x0 + inset, y + step, z0), (x1 - inset, y + step + 1, z0 + rows)), "gold")

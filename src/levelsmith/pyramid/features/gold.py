"""Gold: veins in the corridor walls, richer with depth, and hoards in the vaults."""

import math

from levelsmith.core.randomness import happens, likeliest, odds
from levelsmith.pyramid.features.undercroft.river import has_river
from levelsmith.pyramid.floors import maze
from levelsmith.pyramid.floors.kinds import TREASURE_VAULT
from levelsmith.pyramid.floors.layout import Floor
from levelsmith.pyramid.phases import feature, floor_feature
from levelsmith.pyramid.plan import CORRIDOR_HALF
from levelsmith.pyramid.site import Site
from levelsmith.voxel.box import Box
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.painting.rules import replace
from levelsmith.voxel.scanning import Cells

_WALL = CORRIDOR_HALF + 1
# A vein's heart is this long and this high, at the feet and head of whoever passes.
_LENGTH, _HEIGHT = 3, 2
_HIGHEST_FLECKS = 4
_RICHEST_CHANCE = 0.05
_NORTH, _SOUTH = -1, 1


@floor_feature("interior")
def gold_veins(floor: Floor, painter: Painter) -> None:
    """Veins lie in the walls between two corridor cells, which nothing opens or covers.

    The lowest floor always has enough of them to pay for the door twice. Even a floor of 5 x 5
    cells has 18 such walls, and the highest price needs 17.
    """

    def in_every_wall(along: int, up: int, south: int = 0, inward: int = 0) -> Cells:
        """A cell for each wall, counted from where its vein would start."""
        cells = [(_WALL + along, up, side * (_WALL - inward) + south) for side in (_NORTH, _SOUTH)]
        return floor.at_links(maze.OPEN, cells)

    gold = floor.settings.gold
    lo, hi = in_every_wall(0, 0), in_every_wall(_LENGTH, _HEIGHT, south=1)
    # A draw belongs to the middle of its heart, which is doubled to keep it a whole number.
    draws = floor.draws(painter.key("vein"), lo + hi - floor.plan.at(0, 0, 0))
    is_vein = happens(draws, odds(_RICHEST_CHANCE * gold.richness * floor.depth * floor.depth))
    if floor.index == 0:
        needed = math.ceil(2 * gold.door_price / (_LENGTH * _HEIGHT))
        is_vein[likeliest(draws, needed)] = True
    if not is_vein.any():
        return
    painter.boxes(lo[is_vein], hi[is_vein], "gold")
    # Flecks run on above the heart and along the wall.
    flecks_hi = in_every_wall(_LENGTH + 1, min(floor.headroom, _HIGHEST_FLECKS), south=1)
    painter.boxes(lo[is_vein], flecks_hi[is_vein], replace("stratum", "gold", chance=0.35))
    for cell in in_every_wall(_LENGTH // 2, 0, inward=1)[is_vein].tolist():
        painter.pickup("gold", cell, source="vein", count=_LENGTH * _HEIGHT)


@floor_feature("interior")
def hoards(floor: Floor, painter: Painter) -> None:
    for room in floor.rooms:
        if room.kind == TREASURE_VAULT:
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

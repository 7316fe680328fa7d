"""Gold: veins in the corridor walls, richer with depth, and hoards in the vaults."""

import numpy as np

from levelsmith.core.randomness import CERTAIN, happens, odds
from levelsmith.pyramid.features.river import has_river
from levelsmith.pyramid.floors import maze
from levelsmith.pyramid.floors.kinds import TREASURE_VAULT
from levelsmith.pyramid.floors.layout import Floor
from levelsmith.pyramid.phases import feature, floor_feature
from levelsmith.pyramid.plan import CORRIDOR_HALF
from levelsmith.pyramid.site import Site
from levelsmith.voxel.box import Box
from levelsmith.voxel.painter import Painter
from levelsmith.voxel.rules import replace

_WALL = CORRIDOR_HALF + 1
# A vein's heart is this long and this high, at the feet and head of whoever passes.
_HEART = (3, 2)
_RICHEST_CHANCE = 0.05


@floor_feature("interior")
def gold_veins(floor: Floor, painter: Painter) -> None:
    """Veins lie in the walls between two corridor cells, which nothing opens or covers.

    The lowest floor always has enough of them to pay for the door twice. Even a floor of 5 x 5
    cells has 18 such walls, and the highest price needs 17.
    """
    length, height = _HEART
    starts, sizes = [], []
    for links, axes in zip(floor.links, (slice(None), slice(None, None, -1)), strict=True):
        cells = floor.middles(links == maze.OPEN)
        starts += [cells + np.array([_WALL, 0, side * _WALL])[axes] for side in (-1, 1)]
        sizes += [np.tile(np.array([length, height, 1])[axes], (2 * len(cells), 1))]
    lo, size = np.concatenate(starts), np.concatenate(sizes)
    draws = floor.draws(painter.key("vein"), 2 * lo + size - np.array(floor.plan.at(0, 0, 0)))
    gold = floor.settings.gold
    chosen = happens(draws, odds(_RICHEST_CHANCE * gold.richness * floor.depth * floor.depth))
    if floor.index == 0:
        needed = -(-2 * gold.door_price // (length * height))
        chosen[np.argsort(draws % CERTAIN, kind="stable")[:needed]] = True
    lo, size = lo[chosen], size[chosen]
    painter.boxes(lo, lo + size, "gold")
    # Flecks run on above the heart and along the wall.
    spread = (size == length).astype(np.int64)
    over = np.array([0, min(floor.headroom - height, 2), 0])
    painter.boxes(lo, lo + size + spread + over, replace("stratum", "gold", chance=0.35))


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

"""How the endless desert is shared out. No two patches touch, and no toggle moves one.

A tile is two by two fields. A field holds an oasis, or else two by two plots, each of which may
hold a ruin or rocks.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from levelsmith.core.randomness import below, happens, mix, odds
from levelsmith.voxel.box import Box
from levelsmith.voxel.desert.oasis import oasis
from levelsmith.voxel.desert.patch import Patch
from levelsmith.voxel.desert.rocks import rocks
from levelsmith.voxel.desert.ruins import ruin

TILE, FIELD, PLOT = 128, 64, 32


class Scenery(NamedTuple):
    setting: str
    """The toggle that stops its drawing."""
    draw: Callable[[Patch], None]
    width: int
    chance: float
    """For each field or plot that is still free, at a density of 1."""


class Claim(NamedTuple):
    scenery: Scenery
    box: Box
    key: int


# For squares of each side, what is tried in them, in order.
_TRIED = {
    TILE: (),
    FIELD: (Scenery("oases", oasis, 59, 0.2),),
    PLOT: (Scenery("ruins", ruin, 29, 0.14), Scenery("rocks", rocks, 23, 0.4)),
}


def claims(key: int, density: float, x: int, z: int, side: int = TILE) -> Iterator[Claim]:
    """The patches in the square whose north-west corner is (x, z). Their boxes are footprints."""
    draw = mix(mix(mix(key, side), x), z)
    for scenery in _TRIED[side]:
        draw = mix(draw, 0)
        if happens(draw, odds(scenery.chance * density)):
            leeway = side - scenery.width
            west, north = x + below(mix(draw, 1), leeway), z + below(mix(draw, 2), leeway)
            box = Box((west, 0, north), (west + scenery.width, 1, north + scenery.width))
            yield Claim(scenery, box, draw)
            return
    if side > PLOT:
        half = side // 2
        for dx, dz in ((0, 0), (half, 0), (0, half), (half, half)):
            yield from claims(key, density, x + dx, z + dz, half)

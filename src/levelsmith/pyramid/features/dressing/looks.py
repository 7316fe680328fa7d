"""Looks: the colour, patron and state of repair of each part of the tomb."""

from typing import NamedTuple

from levelsmith.pyramid.floors.layout import Floor
from levelsmith.voxel.stock.hues import HUES, LAPIS, TURQUOISE, Hue
from levelsmith.voxel.stock.murals import SCENES
from levelsmith.voxel.stock.reliefs import STELAE
from levelsmith.voxel.stock.statues import PATRONS

# The share of furnishings spoiled on the top floor, and the depth at which the robbers turned back.
_MOST_LOOTED = 0.9
_SEALED_DEPTH = 0.7


class Look(NamedTuple):
    hue: Hue
    patron: str
    scene: str
    stela: str
    looted: float = 0
    """The chance that a frail furnishing is found spoiled."""


ENTRANCE_LOOK = Look(TURQUOISE, "pharaoh", "procession", "bird", looted=0.4)
ROYAL_LOOK = Look(LAPIS, "jackal", "barque", "ankh")


def look_of(floor: Floor) -> Look:
    """Six hues and five patrons go round together, so thirty floors pass before a pair recurs."""
    index = floor.index
    return Look(
        HUES[index % len(HUES)],
        PATRONS[index % len(PATRONS)],
        SCENES[index % len(SCENES)],
        STELAE[index % len(STELAE)],
        _MOST_LOOTED * max(1 - floor.depth / _SEALED_DEPTH, 0),
    )

"""The spots of a floor's corridors: against closed walls, and never in the middle three cells."""

import functools

import numpy as np

from levelsmith.core.randomness import below
from levelsmith.pyramid.features.dressing.spots import Arrangement, repeated
from levelsmith.pyramid.floors.layout import Floor
from levelsmith.pyramid.plan import CORRIDOR_HALF
from levelsmith.voxel.painting.strokes import Table

# Each closed wall gets one furnishing from each list: for its middle, and for its right corner.
_MIDDLES = (("mural", 0.2), ("relief", 0.3), ("shoring", 0.25), ("vase", 0.2), ("planks", 0.4))
_CORNERS = (("stones", 0.4), ("amphora", 0.15), ("potsherds", 0.4), ("bones", 0.06))
_DEAD_END = ("statue", 0.8)
_STYLES = len(_MIDDLES) * len(_CORNERS)
_DEAD_END_STYLE = _STYLES


def corridor_spots(floor: Floor, key: int) -> Table:
    """Each closed wall draws a style, and gets the spots of that style."""
    middles, turns, ends_a_corridor = floor.closed_wall_list()
    # The middle is shifted by the turn so that the walls of one cell each have a draw of their own.
    draws = floor.draws(key, middles + turns[:, None])
    styles = np.where(ends_a_corridor, _DEAD_END_STYLE, below(draws, _STYLES))
    return repeated(_wall_styles(floor.headroom), turns * (_STYLES + 1) + styles, middles)


@functools.cache
def _wall_styles(headroom: int) -> Table:
    """The spots of every style of wall, turn by turn. The last style is for a dead end."""
    styles = [(middle, corner) for middle in _MIDDLES for corner in _CORNERS]
    styles.append((_DEAD_END, _CORNERS[-1]))
    cell, wall = Arrangement(headroom), -CORRIDOR_HALF
    for side in range(4):
        cell.side = side
        for (middle, middle_chance), (corner, corner_chance) in styles:
            cell.put(middle, 0, wall, chance=middle_chance)
            cell.put(corner, wall, wall, chance=corner_chance)
            cell.put("cobweb", wall, wall, chance=0.1, y=headroom - 1)
            cell.put("stray_vine", -1, -1, chance=0.14, y=headroom - 2)
    spots = cell.spots()
    return spots.reshape(4 * len(styles), -1, spots.shape[-1])

"""The spots of a floor's corridors: against closed walls, and never in the middle three cells."""

import functools

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.randomness import below
from levelsmith.pyramid.features.dressing.spots import Arrangement
from levelsmith.pyramid.floors import maze
from levelsmith.pyramid.floors.layout import Floor
from levelsmith.pyramid.plan import CORRIDOR_HALF
from levelsmith.voxel.painting.operations import Table

# Each closed wall gets one thing from each list: for its middle, and for the corner on its right.
_MIDDLES = (("mural", 0.2), ("relief", 0.3), ("shoring", 0.25), ("vase", 0.2), ("planks", 0.4))
_CORNERS = (("stones", 0.4), ("amphora", 0.15), ("potsherds", 0.4), ("bones", 0.06))
_DEAD_END = ("statue", 0.8)
_STYLES = len(_MIDDLES) * len(_CORNERS)


def closed_walls(floor: Floor) -> NDArray[np.bool_]:
    """[turn, row, column]: whether a plain corridor cell has a wall that faces that way.

    A secret passage is no wall, whether or not it is drawn.
    """
    east, south = floor.links == maze.WALL
    closed = np.ones((4, *east.shape), bool)
    closed[0, 1:], closed[1, :, 1:], closed[2], closed[3] = south[:-1], east[:, :-1], south, east
    closed &= floor.cells == maze.CORRIDOR
    return closed


def corridor_spots(floor: Floor, key: int) -> Table:
    closed = closed_walls(floor)
    turns, cells = np.nonzero(closed.reshape(4, -1))
    middles = floor.middles(np.ones(closed.shape[1:], bool)).take(cells, axis=0)
    # The far wall of a dead end is the one whose opposite is the only way in.
    far = (closed.sum(axis=0) == 3) & ~closed[[2, 3, 0, 1]]
    styles = below(floor.draws(key, middles + turns[:, None]), _STYLES)
    styles[far[closed]] = _STYLES
    spots = _wall_styles(floor.headroom).take(turns * (_STYLES + 1) + styles, axis=0)
    for axis in range(3):
        spots[..., axis] += middles[:, axis, None]
    return spots.reshape(-1, spots.shape[-1])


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

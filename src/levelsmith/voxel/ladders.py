"""Ladders. A voxel does not say which way its ladder faces, so that is read from the walls."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.voxel.box import FACINGS, Cells
from levelsmith.voxel.region import Region
from levelsmith.voxel.scanning import cells_of, holds_at

# For each turn, the step to the cell behind a ladder that faces that way.
_BEHIND = [(-dx, 0, -dz) for dx, dz in FACINGS]


class Ladders(NamedTuple):
    """Each array has a row for each cell of a ladder. A ladder is an upright run of such cells."""

    cells: Cells
    turns: NDArray[np.uint8]
    """It faces away from a wall, and where it can, the way that the rest of its ladder faces."""
    leans: NDArray[np.bool_]
    """Whether a wall backs all of its ladder, but for a top cell that may rise above a ledge."""
    stands: NDArray[np.bool_]
    """Whether its ladder reaches down to firm ground."""


def ladders_in(region: Region) -> Ladders:
    cells = cells_of(region, lambda material: material.kind == "ladder")
    x, y, z = cells.T
    cells = cells[np.lexsort((y, z, x))]
    is_foot = np.ones(len(cells), np.bool_)
    is_foot[1:] = (np.diff(cells, axis=0) != (0, 1, 0)).any(axis=1)
    # Each top is followed by the foot of the next ladder.
    is_top = np.roll(is_foot, -1)
    feet, ladder_of = np.flatnonzero(is_foot), np.cumsum(is_foot) - 1

    has_wall = holds_at(region, lambda material: material.firm, cells, _BEHIND).T
    walls_of_ladder = np.add.reduceat(has_wall.astype(np.int64), feet)[ladder_of]
    is_backed = np.asarray(has_wall.any(axis=1))
    # A cell with no wall of its own is free to follow the rest of its ladder.
    votes = np.where(has_wall | ~is_backed[:, None], walls_of_ladder, -1)
    leans = np.logical_and.reduceat(is_backed | (is_top & ~is_foot), feet)
    (stands,) = holds_at(region, lambda material: material.firm, cells[feet], [(0, -1, 0)])
    turns = votes.argmax(axis=1).astype(np.uint8)
    return Ladders(cells, turns, leans[ladder_of], stands[ladder_of])

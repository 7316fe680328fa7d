"""The steps that a player can take in a level, as arrays that masks of cells can be laid over."""

import itertools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.export.voxels.sheet.ground import Mask
from levelsmith.voxel.box import Cells
from levelsmith.voxel.walking.moves import Moves, cells_at
from levelsmith.voxel.walking.zones import find_zones

Numbers = NDArray[np.int64]


class Steps(NamedTuple):
    """Step n leads from `cells[starts[n]]` to `cells[ends[n]]`."""

    cells: Cells
    starts: Numbers
    ends: Numbers

    @classmethod
    def of(cls, moves: Moves) -> "Steps":
        starts = np.arange(len(moves.indices)).repeat(np.diff(moves.firsts))
        return cls(cells_at(moves.box, moves.indices), starts, moves.ends.astype(np.int64))

    @property
    def rises(self) -> Numbers:
        heights = self.cells[:, 1]
        return heights[self.ends] - heights[self.starts]

    def groups(self, chosen: Mask) -> tuple[Numbers, int]:
        """Number the groups of chosen cells that steps join, and count them. Other cells get -1."""
        group_of = np.full(len(self.cells), -1)
        if not chosen.any():
            return group_of, 0
        among_chosen = np.cumsum(chosen) - 1
        inner = chosen[self.starts] & chosen[self.ends]
        one, other = among_chosen[self.starts[inner]], among_chosen[self.ends[inner]]
        # With every step made to lead both ways, a zone is all that hangs together.
        starts, ends = np.concatenate([one, other]), np.concatenate([other, one])
        order = np.argsort(starts, kind="stable")
        firsts = starts[order].searchsorted(np.arange(chosen.sum() + 1))
        zones = find_zones(firsts.astype(np.int32), ends[order].astype(np.int32))
        group_of[chosen] = zones.of_cell
        return group_of, zones.total


def members(group_of: Numbers, count: int) -> list[Numbers]:
    """For each group, the places in `group_of` that hold its number."""
    places = np.flatnonzero(group_of >= 0)
    places = places[np.argsort(group_of[places], kind="stable")]
    bounds = group_of[places].searchsorted(np.arange(count + 1)).tolist()
    return [places[first:end] for first, end in itertools.pairwise(bounds)]

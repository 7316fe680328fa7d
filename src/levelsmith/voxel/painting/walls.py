"""Many straight walls at once, so that a feature can work on all of them with no loop."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.voxel.box import FACINGS, Cells

Turns = NDArray[np.int64]

# For a wall that faces each way: one step out from it, and one step along it to the east or south.
_OUT = np.array([(dx, 0, dz) for dx, dz in FACINGS])
_ALONG = np.array([(abs(dz), 0, abs(dx)) for dx, dz in FACINGS])


class Walls(NamedTuple):
    """Upright walls, one cell thick. Distances along a wall count from its west or north end."""

    ends: Cells
    """The lowest cell at that end of each."""
    turns: Turns
    """The way that each faces."""

    @classmethod
    def facing(cls, groups: Sequence[tuple[int, Cells]]) -> "Walls":
        """Gather walls from groups, each of which is a turn and the ends of its walls."""
        turns, ends = zip(*groups, strict=True)
        return cls(np.concatenate(ends), np.array(turns).repeat([len(each) for each in ends]))

    def only(self, chosen: NDArray[np.bool_]) -> "Walls":
        return Walls(self.ends[chosen], self.turns[chosen])

    def boxes(self, length: int, height: int) -> tuple[Cells, Cells]:
        """The corners `lo` and `hi` of a box in each wall, which starts at the wall's end."""
        return self.ends, self.ends + _sizes_by_turn(length, height).take(self.turns, axis=0)

    def cells_in_front(self, along: int) -> Cells:
        """The cell in which one stands to face each wall, so far along it."""
        step_by_turn = _ALONG * along + _OUT
        return np.asarray(self.ends + step_by_turn.take(self.turns, axis=0), np.int64)


@functools.lru_cache(maxsize=64)
def _sizes_by_turn(length: int, height: int) -> Cells:
    return np.asarray(_ALONG * (length - 1) + (1, height, 1))

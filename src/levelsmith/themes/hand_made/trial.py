"""The trial of a build: what its walk must not find, and what a dungeon keeps of that walk."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from levelsmith.core.errors import InputError
from levelsmith.themes.hand_made.blocks import with_running_water
from levelsmith.themes.hand_made.build import Build, Door, Stands
from levelsmith.themes.hand_made.mockup import Mask, Mockup
from levelsmith.themes.hand_made.seats import seats_in
from levelsmith.themes.hand_made.torches import torches_for
from levelsmith.voxel.box import Cell
from levelsmith.voxel.region import Region
from levelsmith.voxel.walking.walk import Walk

_BODY = 2


class Hints(NamedTuple):
    """What the theme and the file say of a build."""

    level: int | None
    """The layer in which one stands on its floor."""
    doorways: Sequence[Cell]
    jigsaws: Sequence[tuple[Cell, int]]
    """The cell and the side of each jigsaw block that points out of it."""


def main_level(mockup: Mockup, floor: Mask | None = None) -> int:
    """The lowest layer with about as much floor as any. The top of the build is no floor."""
    (_, bottom, _), (_, top, _) = mockup.build
    inside = mockup.mask_of(mockup.build.layers(bottom, max(top - _BODY, bottom + 1) + 1))
    counts = (inside & (mockup.is_floor if floor is None else floor)).sum(axis=(1, 2))
    return max(mockup.box.lo[1] + int(np.argmax(2 * counts >= counts.max())), bottom)


def refuse_traps(walk: Walk) -> None:
    stuck = walk.cells(returning=False).tolist()
    if stuck:
        raise InputError(
            f"a walker can get to {tuple(stuck[0])} and never get back. Add a step or a ladder "
            "there, or close the way to it"
        )


class Trial:
    """A walk that found no trap. `ways_in` are cells of it, and seats must lie in `inside`."""

    def __init__(self, mockup: Mockup, walk: Walk, ways_in: Sequence[Cell], inside: Mask) -> None:
        self.mockup, self._moves, self._ways_in = mockup, walk.moves(), ways_in
        numbers = [self._moves.number(cell) for cell in ways_in]
        self._tree = self._moves.tree([number for number in numbers if number is not None])
        self._is_walked = mockup.mask_of(walk.cells())
        self._inside = inside & mockup.mask_of(mockup.build.grown(0, 1, 0))
        self.seats = seats_in(mockup, walk.cells(), self._tree.distance, self._inside)

    def entered_by(self, cell: Cell) -> Cell:
        """The way in that is nearest to a cell of the walk."""
        return self._ways_in[int(self._tree.source[self._moves.number(cell)])]

    def build(
        self,
        name: str,
        region: Region,
        stands: Stands,
        y: int,
        top: int,
        front: int,
        doors: Sequence[Door],
        is_filled: Mask,
        is_carved: Mask,
        is_loose: Mask,
    ) -> Build:
        mockup = self.mockup
        near_the_ground = mockup.mask_of(mockup.build.layers(y - 1, y + _BODY))
        return Build(
            name,
            with_running_water(region, mockup.within(is_loose)),
            stands,
            y,
            top,
            front,
            tuple(doors),
            is_filled & ~mockup.within(is_carved),
            mockup.within(is_carved),
            self.seats,
            torches_for(mockup, self._is_walked & (self._inside | near_the_ground)),
        )

"""Walking a building that is to stand in a hall, from the way that leads all round it."""

from typing import NamedTuple

import numpy as np

from levelsmith.core.errors import InputError
from levelsmith.themes.hand_made.blocks import loose_water, voids_in
from levelsmith.themes.hand_made.build import Build
from levelsmith.themes.hand_made.doorways import cut_for, nearest_side
from levelsmith.themes.hand_made.mockup import Mask, Mockup
from levelsmith.themes.hand_made.trial import Hints, Trial, main_level, refuse_traps
from levelsmith.voxel.box import SOUTH, Box
from levelsmith.voxel.region import Region
from levelsmith.voxel.walking.walk import Walk

_DEEPEST_FOOTING = 20
_SMALLEST_ROOM = 6
# Two levels open the same rooms if the lesser count of their cells is this share of the greater.
_AS_GOOD = 0.5
_OF_A_LAYER_OF_GROUND = 0.9


class _Standing(NamedTuple):
    """The building, sunk into the hall's floor so that one comes to it at `level`."""

    level: int
    mockup: Mockup
    walk: Walk
    is_filled: Mask
    is_loose: Mask

    @property
    def indoors(self) -> int:
        """How many cells under its roof one gets to."""
        return int((self.mockup.mask_of(self.walk.cells()) & self.mockup.is_indoors).sum())

    @property
    def flush(self) -> int:
        """How many cells of its own ground are level with the hall's floor, at its edge."""
        mockup = self.mockup
        layer = mockup.build.layer(self.level)
        edge = mockup.mask_of(layer) & ~mockup.mask_of(layer.grown(-1, 0, -1))
        is_own = ~np.roll(self.is_filled, 1, axis=0) & (self.level > mockup.build.lo[1])
        return int((edge & is_own & mockup.is_floor).sum())

    @property
    def is_trap(self) -> bool:
        return bool(len(self.walk.cells(returning=False)))

    @property
    def is_too_deep(self) -> bool:
        """Whether its own grounds have become a pit."""
        cells = self.walk.cells(returning=False)
        is_stuck = self.mockup.mask_of(cells[cells[:, 1] < self.level - 1])
        return bool((is_stuck & ~np.logical_or.accumulate(self.mockup.is_solid[::-1])[::-1]).any())


def in_a_hall(name: str, region: Region, hints: Hints) -> Build:
    standing, cut = _best_standing(region, hints, None), None
    if not standing.indoors and (door := _door_for_closed_house(standing.mockup)):
        opened = _best_standing(region, hints, door)
        if opened.indoors and not opened.is_trap:
            standing, cut = opened, door
    level, mockup, walk, is_filled, is_loose = standing
    for cell in hints.doorways:
        if not walk.returns_from(cell):
            raise InputError(
                f"its doorways do not join: one cannot walk from the hall to the doorway at {cell} "
                "and back"
            )
    refuse_traps(walk)
    around = mockup.mask_of(mockup.box.layer(level)) & ~mockup.mask_of(mockup.build)
    trial = Trial(mockup, walk, mockup.cells_of(around), mockup.is_indoors)
    is_carved = mockup.mask_of(cut) if cut else np.zeros_like(is_loose)
    top, front = region.box.hi[1], _front(trial, hints)
    return trial.build(
        name, region, "hall", level, top, front, (), mockup.within(is_filled), is_carved, is_loose
    )


def _best_standing(region: Region, hints: Hints, cut: Box | None) -> _Standing:
    """Where most of it can be entered, and then where its ground lies level with the hall's."""
    if hints.level is not None:
        return _standing(region, hints.level, cut)
    bottom, height = region.origin[1], region.box.shape[0]
    levels = range(bottom, bottom + min((height + 1) // 2, _DEEPEST_FOOTING) + 1)
    standings = [_standing(region, level, cut) for level in levels]
    standings = [standing for standing in standings if not standing.is_too_deep]
    indoors = [standing.indoors for standing in standings]
    least = _AS_GOOD * max(indoors) if max(indoors) >= _SMALLEST_ROOM else 0
    good = [each for each, count in zip(standings, indoors, strict=True) if count >= least]
    if not least:
        # With nothing to enter, sinking it past its own ground would only hide it.
        good = good[: 1 + _layers_of_ground(region)]
    return max(good, key=lambda standing: standing.flush)


def _layers_of_ground(region: Region) -> int:
    """How many layers from the bottom up cover most of its footprint."""
    is_ground = (region.voxels != 0).mean(axis=(1, 2)) > _OF_A_LAYER_OF_GROUND
    return int(np.logical_and.accumulate(is_ground).sum())


def _standing(region: Region, level: int, cut: Box | None) -> _Standing:
    mockup = Mockup(region, level)
    is_filled = np.zeros(mockup.box.shape, np.bool_)
    # Under the hall's floor, the ground closes in round a footing, and leaves a cellar hollow.
    has_nothing_under = np.logical_and.accumulate(region.voxels == 0)
    mockup.within(is_filled)[:] = has_nothing_under | voids_in(region)
    is_filled[level - mockup.box.lo[1] :] = False
    mockup.fill(is_filled)
    if cut:
        mockup.carve(mockup.mask_of(cut))
    is_loose = loose_water(mockup)
    walk = mockup.walk((mockup.box.lo[0], level, mockup.box.lo[2]))
    return _Standing(level, mockup, walk, is_filled, is_loose)


def _door_for_closed_house(mockup: Mockup) -> Box | None:
    rooms = mockup.is_floor & mockup.is_indoors
    if rooms.sum() < _SMALLEST_ROOM:
        return None
    rooms &= mockup.mask_of(mockup.box.layer(main_level(mockup, rooms)))
    doors = (cut_for(mockup, rooms, side, to_the_side=False) for side in range(4))
    return next((door.cut for door in doors if door), None)


def _front(trial: Trial, hints: Hints) -> int:
    """The side from which the shortest way leads indoors."""
    box = trial.mockup.build
    if hints.doorways or hints.jigsaws:
        return nearest_side(box, hints.doorways[0]) if hints.doorways else hints.jigsaws[0][1]
    if not len(trial.seats.cells):
        return SOUTH
    x, y, z = trial.seats.cells[trial.seats.distance.argmin()].tolist()
    return nearest_side(box, trial.entered_by((x, y, z)))

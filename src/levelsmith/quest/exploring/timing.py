"""The model of play time: the explorer's walk at the game's pace, and an allowance for each deed.

The allowances are guesses at an unhurried first play. They are not fitted to any player.
"""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.quest import pace
from levelsmith.quest.exploring.explorer import Exploration
from levelsmith.voxel.promises import Source
from levelsmith.voxel.region import Region

SECONDS_TO_LOOK_OVER_A_ROOM = 5
SECONDS_TO_FIGHT = 5
SECONDS_TO_OPEN_A_GATE = 3
SECONDS_TO_TAKE: Mapping[Source, int] = {
    "pedestal": 3,
    "lever": 3,
    "chest": 5,
    "vein": 10,
    "boss": 60,
    "puzzle": 60,
}


class PlayTime(NamedTuple):
    """Seconds, by what they are spent on."""

    walking: float
    looking: int
    fights: int
    gates: int
    pickups: int
    """With the bosses and the puzzles that give them."""

    @property
    def minutes(self) -> float:
        """All of it, to a tenth of a minute."""
        return round(math.fsum(self) / 60, 1)


def play_time(exploration: Exploration, region: Region) -> PlayTime:
    """How long an exploration of the level in `region` takes."""
    return PlayTime(
        walking=_seconds_to_walk(exploration.route, region),
        looking=SECONDS_TO_LOOK_OVER_A_ROOM * len(exploration.rooms),
        fights=SECONDS_TO_FIGHT * exploration.creatures,
        gates=SECONDS_TO_OPEN_A_GATE * len(exploration.opened),
        pickups=sum(SECONDS_TO_TAKE[each.source] for each in exploration.taken),
    )


def _seconds_to_walk(route: NDArray[np.int64], region: Region) -> float:
    x, y, z = (route[:-1] - region.origin).T
    kinds = np.array([material.kind for material in region.palette.materials])
    values = region.voxels[y, z, x]
    swims, climbs = (kinds == "water")[values], (kinds == "ladder")[values]
    east, up, south = np.diff(route, axis=0).T
    is_upright = (east == 0) & (south == 0)

    sideways = np.where(swims | climbs, 1 / (pace.WALK * pace.DRAG), 1 / pace.WALK)
    # A step down is taken in one's stride, and only a longer fall holds up the walk.
    falling = np.where(up < -1, np.sqrt(2 * np.abs(up) / pace.GRAVITY), 0)
    rising = np.where(swims, 1 / pace.SWIMMING_UP, 1 / pace.CLIMBING_UP)
    sinking = np.where(swims, 1 / pace.SINKING, 1 / pace.SLIDING_DOWN)
    seconds = np.where(is_upright, np.where(up > 0, rising, sinking), sideways) + falling
    # This sum is exact, so it is the same on every machine.
    return math.fsum(seconds.tolist())

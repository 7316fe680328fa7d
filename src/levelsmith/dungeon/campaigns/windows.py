"""The minutes that each level may have, such that levels found apart still rise together.

A run is a row of neighbours with the same locks and floors. Its levels are sorted once all are
found, which keeps each within its window. So only the windows of different runs must not overlap.
"""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple, Protocol, TypeVar

# A level is within this share of its asked minutes, or within the least margin if that is more.
MARGIN, LEAST_MARGIN = 0.03, 0.2
# Where rooms are asked for, the minutes need only be usual for so many rooms.
MARGIN_AROUND_TYPICAL = 0.15


class Window(NamedTuple):
    """Minutes, each a whole number of tenths. Both ends are included."""

    least: float
    aim: float
    most: float


class _Timed(Protocol):
    @property
    def minutes(self) -> float: ...


Timed = TypeVar("Timed", bound=_Timed)


def windows_around(aims: Sequence[float], margin: float, runs: Sequence[object]) -> list[Window]:
    """`aims` must never fall. `runs` has a value for each level that is the same within a run."""
    tenths = [round(aim * 10) for aim in aims]
    reaches = [max(math.floor(aim * margin), round(LEAST_MARGIN * 10)) for aim in tenths]
    lows = [aim - reach for aim, reach in zip(tenths, reaches, strict=True)]
    highs = [aim + reach for aim, reach in zip(tenths, reaches, strict=True)]
    # Aims that hardly rise would leave each run a single value, so the runs share out the margin.
    spare = max(reaches[0] - (tenths[-1] - tenths[0]) / 2, 0)

    def border_before(place: int) -> int:
        halfway = (tenths[place - 1] + tenths[place]) / 2
        shift = spare * (2 * place / len(tenths) - 1)
        return round(halfway + shift)

    windows = []
    for run in _places_by_run(runs):
        floor = border_before(run.start) if run.start else 0
        ceiling = border_before(run.stop) if run.stop < len(tenths) else highs[-1]
        for place in run:
            least, most = max(lows[place], floor), min(highs[place], ceiling)
            windows.append(Window(least / 10, tenths[place] / 10, most / 10))
    return windows


def sorted_within_runs(levels: Sequence[Timed], runs: Sequence[object]) -> list[Timed]:
    return [
        level
        for run in _places_by_run(runs)
        for level in sorted(levels[run.start : run.stop], key=lambda level: level.minutes)
    ]


def _places_by_run(runs: Sequence[object]) -> list[range]:
    lengths = (len(list(run)) for _, run in itertools.groupby(runs))
    return list(itertools.starmap(range, itertools.pairwise([0, *itertools.accumulate(lengths)])))

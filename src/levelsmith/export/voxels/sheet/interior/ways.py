"""Ways that leave a floor: stairs, ladders, drops, and the corridors that run between floors.

They are found in the steps that a player can take, so a map shows what was built.
"""

import itertools
import string
from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from levelsmith.export.voxels.sheet.ground import Mask
from levelsmith.export.voxels.sheet.interior.steps import Numbers, Steps, members
from levelsmith.voxel.box import Cells

# What spans fewer layers than this is a kerb or a puddle, and a shorter fall is a step down.
_LEAST_CLIMB = 3


class End(NamedTuple):
    """Where a way meets a floor."""

    middle: tuple[float, float, float]
    floor: int
    """Its place among the storeys."""
    is_way_in: bool
    """Whether one can get from here to another end, as one cannot from the foot of a drop."""


class Shaft(NamedTuple):
    kind: Literal["ladder", "drop"]
    cells: Cells
    """Where one climbs or lands."""


class Way(NamedTuple):
    letter: str
    cells: Cells
    ends: list[End]
    flights: list[Cells]
    shafts: list[Shaft]
    leads_outdoors: bool = False

    def up_to(self, ground: int) -> "Way":
        """Without all that lies on the ground, whose layer this is, or is a leap from it."""
        if self.cells[:, 1].max() <= ground:
            return self
        flights = [flight[flight[:, 1] <= ground] for flight in self.flights]
        return self._replace(
            cells=self.cells[self.cells[:, 1] <= ground],
            flights=[flight for flight in flights if len(flight)],
            shafts=[],
            leads_outdoors=True,
        )


def find_ways(
    steps: Steps, off_floor: Mask, on_ladder: Mask, floors: Numbers, ground: int | None = None
) -> list[Way]:
    """The masks and `floors` have a value for each cell. Letters begin on the top floor.

    A way that rises over the layer `ground` comes last, and ends there.
    """
    rises, cells = steps.rises, steps.cells
    is_climb = on_ladder[steps.starts] | on_ladder[steps.ends]
    is_landing = np.zeros_like(off_floor)
    is_landing[steps.ends[(rises <= -_LEAST_CLIMB) & ~is_climb]] = True
    way_of, count = steps.groups(off_floor)
    is_stair = np.zeros_like(off_floor)
    is_stair[steps.starts[(abs(rises) == 1) & ~is_climb]] = True
    flights: list[list[Cells]] = [[] for _ in range(count)]
    for flight in members(*steps.groups(is_stair & off_floor)):
        if np.ptp(cells[flight, 1]) >= _LEAST_CLIMB - 1:
            flights[way_of[flight[0]]].append(cells[flight])
    shafts: list[list[Shaft]] = [[] for _ in range(count)]
    for ladder in members(*steps.groups(on_ladder & off_floor)):
        shafts[way_of[ladder[0]]].append(Shaft("ladder", cells[ladder]))
    for landing in members(*steps.groups(is_landing & off_floor)):
        shafts[way_of[landing[0]]].append(Shaft("drop", cells[landing]))
    ways = []
    touching = members(np.maximum(way_of[steps.starts], way_of[steps.ends]), count)
    for number, (inside, own) in enumerate(zip(members(way_of, count), touching, strict=True)):
        pairs = np.column_stack([steps.starts[own], steps.ends[own]])
        if len(pairs) and np.ptp(cells[pairs, 1]) >= _LEAST_CLIMB:
            ends = _ends(cells, pairs, off_floor, floors)
            ways.append(Way("", cells[inside], ends, flights[number], shafts[number]))
    if ground is not None:
        ways = [way.up_to(ground) for way in ways]
    ways = sorted((way for way in ways if way.ends), key=_reading_order)
    return [way._replace(letter=letter) for way, letter in zip(ways, _letters(), strict=False)]


def _ends(cells: Cells, pairs: Numbers, off_floor: Mask, floors: Numbers) -> list[End]:
    """`pairs` has the start and the end of each step in, into and out of one way."""
    thresholds = _clusters(cells, np.unique(pairs[~off_floor[pairs]]).tolist())
    leads_to: dict[int, list[int]] = {}
    for start, end in pairs.tolist():
        leads_to.setdefault(start, []).append(end)
    everyone = {number for threshold in thresholds for number in threshold}
    ends = []
    for threshold in thresholds:
        reached, queue = set(threshold), list(threshold)
        for number in queue:
            onward = [each for each in leads_to.get(number, ()) if each not in reached]
            reached.update(onward)
            queue += onward
        x, y, z = cells[threshold].mean(axis=0).tolist()
        is_way_in = len(reached & everyone) > len(threshold)
        ends.append(End((x, y, z), int(floors[threshold[0]]), is_way_in))
    return ends


def _clusters(cells: Cells, numbers: list[int]) -> list[list[int]]:
    """Those of the cells together that touch, if only at a corner."""
    left = {tuple(cells[number].tolist()): number for number in numbers}
    clusters = []
    while left:
        queue = [left.popitem()]
        for (x, y, z), _ in queue:
            around = itertools.product((x - 1, x, x + 1), (y - 1, y, y + 1), (z - 1, z, z + 1))
            queue += [(cell, left.pop(cell)) for cell in around if cell in left]
        clusters.append([number for _, number in queue])
    return clusters


def _reading_order(way: Way) -> tuple[float, ...]:
    first_end = min((-end.floor, end.middle[2], end.middle[0]) for end in way.ends)
    return way.leads_outdoors, *first_end


def _letters() -> Iterator[str]:
    """A to Z, then AA, AB and so on."""
    for length in itertools.count(1):
        yield from map("".join, itertools.product(string.ascii_uppercase, repeat=length))

"""A level as a stack of storeys: which of them get a map, and what belongs on each map."""

import itertools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from levelsmith.export.voxels.sheet.building import Building, roofs_of
from levelsmith.voxel.box import Box, Cell
from levelsmith.voxel.markers import Marker
from levelsmith.voxel.region import Region
from levelsmith.voxel.scanning.relief import column_tops
from levelsmith.voxel.storeys import Storey, storeys_in

Thing = TypeVar("Thing")

MOST_MAPS = 144

# A region that lists no storeys has one wherever enough of a layer can be stood on under a roof.
_MOST_FOUND = 7
_LEAST_ROOM, _LEAST_SHARE_OF_BEST = 9, 0.05
# The lintels of a few ruins do not make a storey of a desert.
_LEAST_SHARE_OF_COLUMNS = 0.002
_LEAST_SPACING = 3
# The key that holds a stairway's other end, and the kind of marker that stands for that end.
_OTHER_ENDS = {"stair": ("top", "stair_down"), "descent": ("foot", "stair")}


class Outdoors(NamedTuple):
    """All that is under the sky goes on one map, since a dune may dip as low as a buried floor."""

    box: Box
    roofs: NDArray[np.int64]
    """For each [z, x] of the box, the y from which one is outdoors."""
    y: int
    """A height on the storey whose map shows it."""


@dataclass(frozen=True)
class Stack:
    storeys: Sequence[Storey]
    """Lowest first. There is at least one."""
    outdoors: Outdoors | None = None

    @classmethod
    def around(cls, storeys: Sequence[Storey], building: Building | None) -> "Stack":
        """The land around a building belongs to its ground storey."""
        if building is None:
            return cls(storeys)
        return cls(storeys, Outdoors(building.box, building.tops, building.ground + 1))

    @classmethod
    def under_the_sky(cls, storeys: Sequence[Storey], region: Region) -> "Stack":
        """With one more storey on top, for all that has no roof."""
        top = region.box.hi[1]
        sky = Storey("sky", "From above", len(storeys), top, top)
        return cls([*storeys, sky], Outdoors(region.box, roofs_of(region), top))

    @property
    def open_storey(self) -> Storey | None:
        """The one whose map shows the outdoors."""
        return self.storeys[int(self._numbers_at(self.outdoors.y))] if self.outdoors else None

    def numbers_of(self, cells: ArrayLike) -> NDArray[np.intp]:
        """For each (x, y, z), the place of its storey in `storeys`."""
        x, y, z = np.asarray(cells, np.int64).reshape(-1, 3).T
        if self.outdoors is not None:
            box, roofs, outdoor_y = self.outdoors
            (west, _, north), (_, depth, width) = box.lo, box.shape
            roof = roofs[(z - north).clip(0, depth - 1), (x - west).clip(0, width - 1)]
            y = np.where(y >= roof, outdoor_y, y)
        return self._numbers_at(y)

    def storey_of(self, cell: Cell) -> Storey:
        return self.storeys[int(self.numbers_of(cell)[0])]

    def those_on(
        self, storey: Storey, things: Sequence[Thing], cell_of: Callable[[Thing], Cell]
    ) -> list[Thing]:
        is_on = self.numbers_of([*map(cell_of, things)]) == self.storeys.index(storey)
        return list(itertools.compress(things, is_on.tolist()))

    def markers_by_storey(self, markers: Sequence[Marker]) -> dict[Storey, list[Marker]]:
        """The markers on each storey."""
        found: dict[Storey, list[Marker]] = {storey: [] for storey in self.storeys}
        numbers = self.numbers_of([marker.position for marker in markers])
        for marker, number in zip(markers, numbers.tolist(), strict=True):
            found[self.storeys[number]].append(marker)
        return found

    def _numbers_at(self, heights: ArrayLike) -> NDArray[np.intp]:
        bottoms = np.array([storey.bottom for storey in self.storeys[1:]], np.int64)
        return bottoms.searchsorted(np.asarray(heights, np.int64), "right")


def listed_storeys(region: Region) -> list[Storey]:
    """Those of the region's own storeys on whose slab one can stand within it, lowest first."""
    bottom, top = region.box.lo[1], region.box.hi[1]
    return [storey for storey in storeys_in(region.about) if bottom <= storey.slab < top - 1]


def found_storeys(region: Region) -> list[Storey]:
    """The layers that have the most room to stand under a roof, lowest first."""
    voxels, is_firm = region.voxels, region.palette.firm != 0
    tops = column_tops(voxels, region.palette.firm)
    room = np.zeros(len(voxels), np.int64)
    for y in range(int(tops.max()) - 3):
        slab, feet, head = is_firm[voxels[y : y + 3]]
        room[y] = np.count_nonzero(slab & ~feet & ~head & (tops > y + 1))
    enough = max(
        _LEAST_ROOM, room.max() * _LEAST_SHARE_OF_BEST, tops.size * _LEAST_SHARE_OF_COLUMNS
    )
    slabs: list[int] = []
    while len(slabs) < _MOST_FOUND and room.max() >= enough:
        best = int(room.argmax())
        slabs.append(best + region.origin[1])
        room[max(best - _LEAST_SPACING + 1, 0) : best + _LEAST_SPACING] = 0
    return [
        Storey(f"floor_{number}", f"Floor {number}", number, slab, slab)
        for number, slab in enumerate(sorted(slabs))
    ]


def with_other_ends(markers: Iterable[Marker]) -> list[Marker]:
    """The markers, and one more for the far end of each stairway."""
    found = list(markers)
    for marker in [each for each in found if each.kind in _OTHER_ENDS]:
        key, kind = _OTHER_ENDS[marker.kind]
        if key in marker.data:
            found.append(Marker(kind, tuple(marker.data[key])))
    return found


def evenly(choices: Sequence[Thing], most: int) -> list[Thing]:
    """All of them, or `most` that are evenly spread and begin with the first."""
    places = np.linspace(0, len(choices) - 1, min(len(choices), most))
    return [choices[round(place)] for place in places.tolist()]

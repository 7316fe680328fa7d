"""Which levels of a region get a map, and which markers belong on each."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.export.voxels.sheet.outline import Outline
from levelsmith.voxel.markers import Marker
from levelsmith.voxel.region import Region
from levelsmith.voxel.scanning.relief import column_tops

MOST_LEVELS = 143

# Without a plan, a layer is a level if enough of it can be stood on under a roof.
_MOST_FOUND_LEVELS = 7
_LEAST_ROOM, _LEAST_SHARE_OF_BEST = 9, 0.05
# The lintels of a few ruins do not make a level of a desert.
_LEAST_SHARE_OF_COLUMNS = 0.002
_LEAST_SPACING = 3
# A marker this far under a slab, as in a basin, still belongs to it.
_SUNKEN = 1
# The key that holds a stairway's other end, and the kind of symbol that it gets there.
_OTHER_ENDS = {"stair": {"top": "stair_down"}, "descent": {"foot": "stair"}}


class Level(NamedTuple):
    title: str
    slab: int
    """The y of the layer that one walks on."""
    roofed: bool = True
    """False for the map of all that lies under the sky."""


def levels_of(region: Region, outline: Outline | None) -> list[Level]:
    """From the top down."""
    if outline is None:
        return _found_levels(region)
    floors = [Level(f"Floor {index}", slab) for index, slab in enumerate(outline.floors)]
    every = -(-len(floors) // (MOST_LEVELS - 2)) or 1
    return [
        Level("Entrance", outline.ground_y),
        *floors[::every][::-1],
        Level("Burial chamber", outline.chamber_y),
    ]


def markers_by_level(region: Region, levels: Sequence[Level]) -> dict[Level, list[Marker]]:
    """The markers on each level. A stairway shows at both its ends."""
    found: dict[Level, list[Marker]] = {level: [] for level in levels}
    heads = [
        Marker(kind, tuple(marker.data[end]))
        for marker in region.markers
        for end, kind in _OTHER_ENDS.get(marker.kind, {}).items()
        if end in marker.data
    ]
    under_sky = [level for level in levels if not level.roofed]
    roofed = [level for level in levels if level.roofed]
    tops = _firm_tops(region) if under_sky else None
    for marker in region.markers + [each for each in heads if region.box.holds(each.position)]:
        y, z, x = region.index(marker.position)
        if tops is not None and (y >= tops[z, x] or not roofed):
            found[under_sky[0]].append(marker)
        else:
            under = (level for level in roofed if level.slab - _SUNKEN <= marker.position[1])
            found[next(under, roofed[-1])].append(marker)
    return found


def _firm_tops(region: Region) -> NDArray[np.int64]:
    return column_tops(region.voxels, region.palette.firm)


def _found_levels(region: Region) -> list[Level]:
    voxels, firm, tops = region.voxels, region.palette.firm != 0, _firm_tops(region)
    room = np.zeros(len(voxels), np.int64)
    for y in range(int(tops.max()) - 3):
        slab, feet, head = firm[voxels[y : y + 3]]
        room[y] = np.count_nonzero(slab & ~feet & ~head & (tops > y + 1))
    enough = max(
        _LEAST_ROOM, room.max() * _LEAST_SHARE_OF_BEST, tops.size * _LEAST_SHARE_OF_COLUMNS
    )
    slabs: list[int] = []
    while len(slabs) < _MOST_FOUND_LEVELS and room.max() >= enough:
        best = int(room.argmax())
        slabs.append(best + region.origin[1])
        room[max(best - _LEAST_SPACING + 1, 0) : best + _LEAST_SPACING] = 0
    inside = [Level("Level", slab) for slab in sorted(slabs, reverse=True)]
    return [Level("From above", region.box.hi[1], roofed=False), *inside]

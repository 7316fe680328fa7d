"""Plots: how much space a build asks of the layout, and where its doorways may lie."""

import functools
from collections.abc import Mapping
from typing import NamedTuple

from levelsmith.dungeon.layout.tiles import HEADROOM, TIER, TILE, DoorwayTiles, tiles_for
from levelsmith.themes.hand_made.build import Build, Door
from levelsmith.themes.kinds import Ceiling, Shape
from levelsmith.voxel.box import EAST, NORTH, SOUTH, WEST

CASING = 1
"""A walled build has a wall of the theme round it, which shuts the doorways that are not used."""
LANE_HEIGHT = 4
CLEARANCE = 3
"""The air over a building in a hall, which is all that a walk on its roof needs."""

_LANE, _WAY_ROUND, _AISLE = 2, 3, 5
# How far to the side a lane may run, from the middle of a tile to a doorway of the build.
_LONGEST_SIDESTEP = 6


class Plot(NamedTuple):
    """All of it is as the build lies in its file, before any turn."""

    build: Build
    size: tuple[int, int]
    height: int
    """How many layers of air it needs, from the feet up."""
    corner: tuple[int, int] | None = None
    """The build's first column, counted from the plot's, unless the build lies in the middle."""
    lanes: Mapping[tuple[int, int], Door] | None = None
    """By a side and a tile, counted from the west or the north: the doorway that it leads to.

    Without lanes, a way leads all round the build, and links may come in anywhere.
    """

    @property
    def tiers(self) -> tuple[int, int]:
        """How many it takes under its own and over it."""
        footing = self.build.y - self.build.region.origin[1]
        return -(-footing // TIER) if footing > 1 else 0, max(
            -((HEADROOM - self.height) // TIER), 0
        )

    @property
    def doorway_tiles(self) -> DoorwayTiles | None:
        if self.lanes is None:
            return None
        bits = [0, 0, 0, 0]
        for side, tile in self.lanes:
            last = tiles_for(self.size[side % 2]) - 1
            bits[side] |= 1 << (last - tile if side in (EAST, NORTH) else tile)
        return bits[SOUTH], bits[EAST], bits[NORTH], bits[WEST]


def takes(build: Build, links: int) -> bool:
    """Whether so many links can come to a build without a way round a room that is walled in."""
    return build.stands == "hall" or links <= len(with_lanes(build).lanes or ())


def in_hall(build: Build, shape: Shape, ceiling: Ceiling) -> Plot:
    _, depth, width = build.region.box.shape
    # Any other outline lacks its corners, and a vault or a cave's roof comes down at the sides.
    is_plain = shape == "rectangle"
    sides = [side + 2 * (_AISLE + (0 if is_plain else 1 + side // 8)) for side in (width, depth)]
    rise = 1 if is_plain and ceiling == "flat" else 3
    return Plot(build, _in_tiles(*sides), max(build.top - build.y + CLEARANCE + rise, HEADROOM))


def with_way_round(build: Build) -> Plot:
    _, depth, width = build.region.box.shape
    margins = 2 * (CASING + _WAY_ROUND)
    return Plot(build, _in_tiles(width + margins, depth + margins), _walled_height(build))


@functools.lru_cache(256)
def with_lanes(build: Build) -> Plot:
    (west, _, north), (east, _, south) = build.region.box
    width, x = _axis(build, west, east, WEST, 0)
    depth, z = _axis(build, north, south, NORTH, 2)
    lanes: dict[tuple[int, int], Door] = {}
    for door in build.doors:
        along = door.middle[2] - north + z if door.side % 2 else door.middle[0] - west + x
        tiles = range(tiles_for(depth if door.side % 2 else width))
        free = [
            (abs(tile * TILE + 1 - along), tile) for tile in tiles if (door.side, tile) not in lanes
        ]
        if free and min(free)[0] <= _LONGEST_SIDESTEP:
            lanes[door.side, min(free)[1]] = door
    return Plot(build, (width, depth), _walled_height(build), (x, z), lanes)


def _axis(build: Build, start: int, end: int, first_side: int, axis: int) -> tuple[int, int]:
    """The plot's length, and where on it the build begins so that its doorways face tiles."""
    sides = {door.side for door in build.doors}
    before, after = (
        (CASING + _LANE) * (side in sides) for side in (first_side, (first_side + 2) % 4)
    )
    length = tiles_for(before + end - start + after) * TILE - 1
    middles = [door.middle[axis] - start for door in build.doors if (door.side - first_side) % 2]

    def sidesteps(offset: int) -> int:
        return sum(abs((offset + middle) % TILE - 1) for middle in middles)

    return length, min(range(before, length - after - (end - start) + 1), key=sidesteps)


def _walled_height(build: Build) -> int:
    highest = max(door.middle[1] for door in build.doors)
    return max(build.top, highest + LANE_HEIGHT) - build.y


def _in_tiles(width: int, depth: int) -> tuple[int, int]:
    return tiles_for(width) * TILE - 1, tiles_for(depth) * TILE - 1

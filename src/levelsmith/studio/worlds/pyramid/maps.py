"""A floor's map, drawn from its layout alone, so that it is quick enough to follow a slider."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from levelsmith.pyramid import Floor
from levelsmith.pyramid.floors import maze
from levelsmith.pyramid.plan import CORRIDOR_HALF, ROOM_HALF
from levelsmith.studio.worlds.maps import (
    CORRIDOR_COLOR,
    ROOM_COLOR,
    Area,
    Point,
    StoreyMap,
    polygons,
    rectangles,
    runs_in_rows,
)
from levelsmith.voxel.box import FACINGS
from levelsmith.voxel.storeys import Storey

# The column and row of a rectangle's north-west cell, then those of its south-east one.
_Span = tuple[int, int, int, int]

_RUBBLE_HALF = _SECRET_HALF = 1
_WEDGE_HALF = 3.5


def built_links(floor: Floor) -> maze.Grid:
    """The links as they are built. A secret passage that is switched off is a wall."""
    if floor.settings.floors.secret_passages:
        return floor.links
    return np.where(floor.links == maze.SECRET, np.uint8(maze.WALL), floor.links)


def map_of(floor: Floor, storey: Storey) -> StoreyMap:
    links, cells = built_links(floor), floor.cells
    is_open = (links != maze.WALL) & (links != maze.SECRET) & (cells != maze.BLOCKED)
    is_joined_onward = is_open.any(axis=0)
    corridors = [
        *_linked(floor, is_open),
        *_single(floor, (cells != maze.BLOCKED) & ~is_joined_onward),
    ]
    vaults = [room.rect for room in floor.rooms if room.kind.name == "treasure_vault"]

    def area(name: str, color: str, spans: list[_Span], half: int) -> Area:
        return Area(name, color, rectangles(_corners(floor, span, half) for span in spans))

    areas = [
        area("Secret", "#b784f5", _linked(floor, links == maze.SECRET), _SECRET_HALF),
        area("", CORRIDOR_COLOR, corridors, CORRIDOR_HALF),
        area("", "#85735a", _single(floor, cells == maze.RUBBLE), _RUBBLE_HALF),
        area("Pit", "#e2553f", _single(floor, cells == maze.PIT), CORRIDOR_HALF),
        area("Room", ROOM_COLOR, [room.rect for room in floor.rooms], ROOM_HALF),
        area("Treasure", "#f2b84b", [*vaults], ROOM_HALF),
        Area("Stair", "#6fd09a", polygons(_stair_wedges(floor))),
    ]
    whole_grid = (-floor.radius, -floor.radius, floor.radius, floor.radius)
    return StoreyMap(storey, *_corners(floor, whole_grid, ROOM_HALF + 2), areas)


def _linked(floor: Floor, chosen: NDArray[np.bool_]) -> list[_Span]:
    """Each straight run of chosen links, with the cells at both of its ends."""
    radius = floor.radius
    along_rows = [
        (first - radius, row - radius, last + 1 - radius, row - radius)
        for row, first, last in runs_in_rows(chosen[maze.EASTWARD])
    ]
    along_columns = [
        (column - radius, first - radius, column - radius, last + 1 - radius)
        for column, first, last in runs_in_rows(chosen[maze.SOUTHWARD].T)
    ]
    return along_rows + along_columns


def _single(floor: Floor, chosen: NDArray[np.bool_]) -> list[_Span]:
    cells = np.argwhere(chosen) - floor.radius
    return [(column, row, column, row) for row, column in cells.tolist()]


def _corners(floor: Floor, span: _Span, half: int) -> tuple[Point, Point]:
    """The corners of all that lies within `half` voxels of the middles of some grid cells."""
    (x, z), pitch = floor.plan.center, floor.plan.cell_pitch
    west, north, east, south = span
    return (
        (x + west * pitch - half, z + north * pitch - half),
        (x + east * pitch + half + 1, z + south * pitch + half + 1),
    )


def _stair_wedges(floor: Floor) -> Iterator[list[Point]]:
    """A triangle for each stair, which narrows as the stair climbs."""
    for stair in floor.stairs:
        ahead = np.array(FACINGS[stair.turn])
        aside = ahead[::-1] * _WEDGE_HALF
        foot, head = (
            np.array([x + 0.5, z + 0.5])
            for x, _, z in (floor.middle(*stair.foot), floor.middle(*stair.head))
        )
        base, tip = foot + ahead * CORRIDOR_HALF, head - ahead * _WEDGE_HALF
        yield [(x, z) for x, z in (base - aside, base + aside, tip)]

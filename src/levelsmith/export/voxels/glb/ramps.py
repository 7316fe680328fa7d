"""Ramps over one-cell steps, since an engine's stock character climbs slopes and not steps.

Each cell to stand in has a height at each corner. Neighbours lift the corners that they share to
the higher of the two, so a ramp slopes off to its sides too, and bars no way that passes it.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import lean_kernel
from levelsmith.quest import Body
from levelsmith.voxel.box import Box, Cells
from levelsmith.voxel.materials import Material
from levelsmith.voxel.region import Region

Numbers = NDArray[np.int64]
# A large tomb has millions of floors, so what is kept for each corner or pair is narrow.
_Heights = NDArray[np.int32]
_Pairs = NDArray[np.int32]
Faces = NDArray[np.float64]
"""[face, corner, xyz] in world cells. Four corners run anticlockwise, as seen from outside."""

_OPEN, _FLOOR, _OTHER = range(3)
# A cell's corners, and the step to the neighbour past the side from each corner to the next.
_CORNERS = np.array([(0, 0, 0), (0, 0, 1), (1, 0, 1), (1, 0, 0)])
_PAST_SIDE = np.array([(-1, 0, 0), (0, 0, 1), (1, 0, 0), (0, 0, -1)])
_SOUTH, _EAST = 1, 2
# A way that turns between two steps passes a corner that lies two cells over its floor.
_MOST_LIFT = 2


class _Floors(NamedTuple):
    """The cells to stand in. A place is an index into the flattened `grid`."""

    grid: NDArray[np.uint8]
    places: Numbers
    spare: Numbers
    """How many cells are open over a body's head, up to `_MOST_LIFT`."""

    def stride(self, step: Sequence[int] | Numbers) -> int:
        return int(np.dot(step, np.take(self.grid.strides, (2, 0, 1))))

    def numbers_at(self, places: Numbers) -> Numbers:
        """-1 where no body stands."""
        found = self.places.searchsorted(places).clip(max=len(self.places) - 1)
        return np.where(self.places[found] == places, found, -1)


def ramps_in(region: Region, doorways: Sequence[Box], route: Cells, body: Body) -> Faces:
    """A prop gets a ramp only where the route goes over it."""
    first = np.subtract(region.origin, 1)
    grid = _grid(region, doorways, body.height + _MOST_LIFT)
    x, y, z = (route - first).T
    walked = np.ravel_multi_index((y, z, x), grid.shape)
    grid[y - 1, z, x] = np.where(grid[y - 1, z, x] == _OPEN, _OPEN, _FLOOR)
    floors = _floors(grid, body.height)
    if not body.step or not len(floors.places):
        return np.zeros((0, 4, 3))
    heights = _corner_heights(floors, floors.numbers_at(walked), _low_exits(floors, walked, body))
    levels = (floors.places // grid[0].size).astype(np.int32)
    ramps = np.flatnonzero(heights > levels[:, None]) // 4
    ramps = ramps[np.diff(ramps, prepend=-1) > 0]
    y, z, x = np.unravel_index(floors.places[ramps], grid.shape)
    tops = np.column_stack([x, 0 * y, z])[:, None] + _CORNERS
    tops[..., 1] = heights[ramps]
    faces = [*_slopes(tops), *_flanks(floors, heights, ramps, tops)]
    return np.asarray(np.concatenate(faces) + first, np.float64)


def _filling(material: Material) -> int:
    if material.firm and not material.tall:
        return _FLOOR
    return _OTHER if material.kind in ("solid", "lava") and not material.crumbles else _OPEN


def _grid(region: Region, doorways: Sequence[Box], sky: int) -> NDArray[np.uint8]:
    """What fills each cell once the gates are open, with an open margin all round."""
    height, depth, width = region.voxels.shape
    grid = np.zeros((height + 2 + sky, depth + 2, width + 2), np.uint8)
    inside, fillings = grid[1 : height + 1, 1:-1, 1:-1], region.palette.table(_filling).tobytes()
    for layer, voxels in zip(inside, region.voxels, strict=True):
        layer[:] = np.frombuffer(voxels.tobytes().translate(fillings), np.uint8).reshape(depth, -1)
    for doorway in doorways:
        inside[doorway.slices(region.origin)] = _OPEN
    return grid


def _floors(grid: NDArray[np.uint8], height: int) -> _Floors:
    layer, flat = grid[0].size, grid.ravel()
    places = np.concatenate(
        [
            np.flatnonzero((grid[y - 1] == _FLOOR) & (grid[y] == _OPEN)) + y * layer
            for y in range(1, len(grid))
        ]
    )
    clear, is_clear = np.zeros(len(places), np.int64), np.ones(len(places), bool)
    for rise in range(height + _MOST_LIFT):
        is_clear &= flat[places + rise * layer] == _OPEN
        clear += is_clear
    return _Floors(grid, places[clear >= height], clear[clear >= height] - height)


def _low_exits(floors: _Floors, walked: Numbers, body: Body) -> Numbers:
    """Where the route goes down with no room over its head. A row has the floor and its side."""
    layer = floors.grid[0].size
    across = np.diff(walked % layer)
    is_low = floors.grid.ravel()[walked[:-1] + across + body.height * layer] != _OPEN
    steps = np.flatnonzero(is_low & (np.diff(walked // layer) < 0))
    which, sides = np.nonzero(across[steps, None] == [floors.stride(each) for each in _PAST_SIDE])
    exits = np.column_stack([floors.numbers_at(walked[steps[which]]), sides])
    return np.asarray(exits[exits[:, 0] >= 0])


def _corner_heights(floors: _Floors, route: Numbers, low_exits: Numbers) -> _Heights:
    """[floor, corner], as layers of the grid. `route` holds numbers of floors, or -1."""
    levels = floors.places // floors.grid[0].size
    climbs = np.flatnonzero((np.diff(levels[route]) == 1) & (route[:-1] >= 0) & (route[1:] >= 0))
    before_steps = route[np.concatenate([climbs, (climbs - 1).clip(0)])]
    before_steps = before_steps[before_steps >= 0]
    lift = floors.spare.clip(max=1)
    lift[before_steps] = floors.spare[before_steps]
    is_needed = np.zeros(len(levels), bool)
    is_needed[route[climbs]] = True
    heights, limits = (
        each.astype(np.int32).repeat(4).reshape(-1, 4) for each in (levels, levels + lift)
    )
    # A ramp would lift a body against the roof of such an exit.
    floor, side = low_exits[~is_needed[low_exits[:, 0]]].T
    limits[floor, side] = limits[floor, (side + 1) % 4] = levels[floor]
    strides = np.array([floors.stride(each) for each in ((0, 1, 0), *_PAST_SIDE[[_SOUTH, _EAST]])])
    neighbours = np.empty((2 * len(levels), 3), np.int32)
    count = _find_neighbours(floors.places, floors.spare, strides, neighbours)
    _lift_corners(neighbours[:count], is_needed, limits, heights)
    return np.asarray(heights)


@lean_kernel
def _find_neighbours(places: Numbers, spare: Numbers, strides: Numbers, rows: _Pairs) -> int:
    """Count the pairs of floors that a body walks between. A row has both, and the first's side."""
    count = 0
    for side in range(_SOUTH, _EAST + 1):
        for rise in range(-1, 2):
            other = 0
            for floor in range(len(places)):
                wanted = places[floor] + strides[side] + rise * strides[0]
                while other < len(places) - 1 and places[other] < wanted:
                    other += 1
                if places[other] == wanted and (not rise or spare[floor if rise > 0 else other]):
                    rows[count, 0], rows[count, 1], rows[count, 2] = floor, other, side
                    count += 1
    return count


@lean_kernel
def _lift_corners(
    neighbours: _Pairs, is_needed: NDArray[np.bool_], limits: _Heights, heights: _Heights
) -> None:
    # A ramp must not bar a low doorway beside it, unless the route needs that ramp.
    for _ in range(2):
        for row in range(len(neighbours)):
            one, other, side = neighbours[row, 0], neighbours[row, 1], neighbours[row, 2]
            level = heights[one, 0]
            if level == heights[other, 0] and not (is_needed[one] or is_needed[other]):
                for end in range(2):
                    mine, theirs = (side + end) % 4, (side + 3 - end) % 4
                    if min(limits[one, mine], limits[other, theirs]) == level:
                        limits[one, mine] = limits[other, theirs] = level
    is_changing = True
    while is_changing:
        is_changing = False
        for row in range(len(neighbours)):
            one, other, side = neighbours[row, 0], neighbours[row, 1], neighbours[row, 2]
            for end in range(2):
                mine, theirs = (side + end) % 4, (side + 3 - end) % 4
                if heights[one, mine] == heights[other, theirs]:
                    continue
                floor, corner = one, mine
                if heights[one, mine] > heights[other, theirs]:
                    floor, corner = other, theirs
                height = min(max(heights[one, mine], heights[other, theirs]), limits[floor, corner])
                if height > heights[floor, corner]:
                    heights[floor, corner], is_changing = height, True
                    # The other corners follow, so that no slope passes 45 degrees.
                    for each in range(4):
                        least = min(height - 1, limits[floor, each])
                        heights[floor, each] = max(heights[floor, each], least)


def _slopes(tops: Numbers) -> Iterator[Numbers | Faces]:
    a, b, c, d = tops[..., 1].T
    runs_south, runs_east = (a == b) & (c == d), (a == d) & (b == c)
    yield _joined(tops[runs_south], along=2)
    yield _joined(tops[runs_east & ~runs_south], along=0)
    is_bent, is_saddle = ~(runs_south | runs_east), (a == c) & (b == d) & (a != b)
    # A face folds from its first corner to its third. Folded through its odd corner, neither half
    # is steeper than 45 degrees.
    yield tops[is_bent & (a != c)]
    yield np.roll(tops[is_bent & (a == c) & ~is_saddle], 1, axis=1)
    saddles = tops[is_saddle]
    middles = saddles.mean(axis=1, keepdims=True)
    for half in ([0, 1, 2], [2, 3, 0]):
        yield np.concatenate([middles, saddles[:, half]], axis=1)


def _joined(tops: Numbers, along: int) -> Numbers:
    """Like slopes that lie side by side along an axis, each row of them as one face."""
    keys = np.stack([tops[:, 0, along], tops[:, 0, 2 - along], tops[:, 0, 1], tops[:, 2, 1]])
    order = np.lexsort(keys)
    is_first = np.ones(len(tops), bool)
    is_first[1:] = (np.diff(keys[:, order]).T != (1, 0, 0, 0)).any(axis=1)
    is_far = _CORNERS[:, along, None] == 1
    return np.where(is_far, tops[order[np.roll(is_first, -1)]], tops[order[is_first]])


def _flanks(floors: _Floors, heights: _Heights, ramps: Numbers, tops: Numbers) -> Iterator[Numbers]:
    """The upright faces that close a ramp where neither a cube nor another ramp does."""
    places, layer = floors.places[ramps], floors.grid[0].size
    levels = places // layer
    for side, step in enumerate(_PAST_SIDE):
        beside, edges = places + floors.stride(step), tops[:, [side, (side + 1) % 4]]
        is_cube = floors.grid.ravel()[beside] == _FLOOR
        others = floors.numbers_at(beside + is_cube * layer)
        theirs = heights[others[:, None], [(side + 3) % 4, (side + 2) % 4]]
        hidden = np.where(others[:, None] >= 0, theirs, (levels + is_cube)[:, None])
        is_bare = edges[..., 1] > hidden
        shown = is_bare[:, 0] | is_bare[:, 1]
        feet = edges[shown]
        feet[..., 1] = levels[shown, None]
        yield np.concatenate([feet, edges[shown, ::-1]], axis=1)

"""Places at uneven strides along the straight runs of a floor's corridors."""

import numpy as np

from levelsmith.core.kernels import jitable, lean_kernel
from levelsmith.core.randomness import mix
from levelsmith.pyramid.floors.layout import Floor
from levelsmith.pyramid.floors.maze import EASTWARD, INSIDE, OPEN, SOUTHWARD, WALL, Grid
from levelsmith.pyramid.plan import CORRIDOR_HALF
from levelsmith.voxel.box import EAST, NORTH, SOUTH, WEST, Cells
from levelsmith.voxel.painting.strides import Spacing, stride
from levelsmith.voxel.painting.walls import Turns

_CORRIDOR_WIDTH = 2 * CORRIDOR_HALF + 1


def along_corridors(floor: Floor, height: int, key: int, spacing: Spacing) -> tuple[Cells, Turns]:
    """Cells against the corridors' walls, and the turn that faces out of each wall.

    They lie `height` cells over the lowest open layer, or under the ceiling if that is too low.
    """
    x, y, z = floor.middle(-floor.radius, -floor.radius)
    y, cell_pitch = y + min(height, floor.headroom - 1), floor.plan.cell_pitch
    most = floor.links.size * (cell_pitch // spacing.least + 2)
    cells, turns = np.empty((most, 3), np.int64), np.empty(most, np.int64)
    count = _along_corridors(floor.links, x, y, z, cell_pitch, key, *spacing, cells, turns)
    return cells[:count], turns[:count]


@jitable
def _link(links: Grid, direction: int, run_direction: int, line: int, place: int) -> int:
    """A link of a grid cell. The lines of eastward runs are rows, and of southward ones columns."""
    row, column = (line, place) if run_direction == EASTWARD else (place, line)
    return int(links[direction, row, column])


@jitable
def _has_side_opening(links: Grid, direction: int, line: int, place: int, far_side: bool) -> bool:
    """Whether a way leads off one side of a run. A secret passage does, even if it is not drawn."""
    across = SOUTHWARD if direction == EASTWARD else EASTWARD
    # The line before the first is read as the last, whose links lead off the grid and are walls.
    link = _link(links, across, direction, line if far_side else line - 1, place)
    return link != WALL and link != INSIDE


@lean_kernel
def _along_corridors(
    links: Grid,
    west: int,
    y: int,
    north: int,
    cell_pitch: int,
    key: int,
    least: int,
    jitter: int,
    cells: Cells,
    turns: Turns,
) -> int:
    """A run is a line of grid cells joined by open links. Its far side is its south or east."""
    side, count = links.shape[1], 0
    for direction in range(2):
        for line in range(side):
            first = 0
            for last in range(side):
                if _link(links, direction, direction, line, last) == OPEN:
                    continue
                length = (last - first) * cell_pitch + _CORRIDOR_WIDTH if first < last else 0
                run_key = mix(mix(key, direction), line * side + first)
                offset = 0
                for number in range(length):
                    offset += stride(run_key, number, length, least, jitter)
                    if offset >= length:
                        break
                    far_side = mix(run_key, number) & 1 == 1
                    place = first + offset // cell_pitch
                    in_a_cell = offset % cell_pitch < _CORRIDOR_WIDTH
                    if in_a_cell and _has_side_opening(links, direction, line, place, far_side):
                        far_side = not far_side
                    along = first * cell_pitch + offset - CORRIDOR_HALF
                    aside = line * cell_pitch + (CORRIDOR_HALF if far_side else -CORRIDOR_HALF)
                    if direction == EASTWARD:
                        x, z, turn = west + along, north + aside, NORTH if far_side else SOUTH
                    else:
                        x, z, turn = west + aside, north + along, WEST if far_side else EAST
                    cells[count, 0], cells[count, 1], cells[count, 2], turns[count] = x, y, z, turn
                    count += 1
                first = last + 1
    return count

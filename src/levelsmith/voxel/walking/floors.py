"""Every cell in which a body can stand, whether or not it can get there, and their patches."""

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import lean_kernel
from levelsmith.voxel.box import FACINGS, Box, Cells
from levelsmith.voxel.region import Region
from levelsmith.voxel.walking.moves import cells_at
from levelsmith.voxel.walking.space import Space, fits, space_of, stands
from levelsmith.voxel.walking.zones import find_zones

# Cells of one patch lie side by side with a step between them at most, or one over the other.
_TOUCHING = [(dx, dy, dz) for dx, dz in ((0, 0), *FACINGS) for dy in (-1, 0, 1) if dx or dy or dz]


def standing_cells(region: Region, height: int) -> Cells:
    """Where a body so tall can stand, from the lowest layer up."""
    can_stand = np.empty(region.voxels.size, np.bool_)
    _mark_standing(space_of(region, (), ()), height, can_stand)
    return cells_at(region.box, np.flatnonzero(can_stand))


@lean_kernel
def _mark_standing(space: Space, height: int, can_stand: NDArray[np.bool_]) -> None:
    for cell in range(len(can_stand)):
        can_stand[cell] = fits(space, cell, height) and stands(space, cell)


def indices_of(box: Box, cells: Cells) -> NDArray[np.intp]:
    """The place of each cell in the box's flattened array."""
    x, y, z = (cells - box.lo).T
    return np.asarray(np.ravel_multi_index((y, z, x), box.shape), np.intp)


def patch_numbers(cells: Cells) -> NDArray[np.int32]:
    """For each of some distinct cells, a number that it shares with all that it is joined to."""
    if not len(cells):
        return np.zeros(0, np.int32)
    box = Box(tuple(cells.min(axis=0) - 1), tuple(cells.max(axis=0) + 2))
    indices = indices_of(box, cells)
    order = np.argsort(indices)
    indices, (_, depth, width) = indices[order], box.shape
    own = np.arange(len(cells), dtype=np.int32)
    # A missing neighbour is entered as the cell itself, which joins it to nothing.
    neighbours = np.empty((len(cells), len(_TOUCHING)), np.int32)
    for column, (dx, dy, dz) in enumerate(_TOUCHING):
        wanted = indices + (dy * depth + dz) * width + dx
        found = indices.searchsorted(wanted).clip(max=len(cells) - 1)
        neighbours[:, column] = np.where(indices[found] == wanted, found, own)
    firsts = np.arange(len(cells) + 1, dtype=np.int32) * len(_TOUCHING)
    numbers = np.empty_like(own)
    numbers[order] = find_zones(firsts, neighbours.ravel()).of_cell
    return numbers


def largest_patches(cells: Cells, most: int) -> list[Cells]:
    """The largest groups of cells that are joined, the largest first."""
    numbers = patch_numbers(cells)
    largest = np.argsort(-np.bincount(numbers), kind="stable")[:most]
    return [cells[numbers == number] for number in largest]

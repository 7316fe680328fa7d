"""Each step of a flight of two or more becomes a stair block, which a player need not jump."""

import numpy as np

from levelsmith.export.voxels.blocks.grid import DOWN, SIDES, BlockGrid, Indices
from levelsmith.voxel.box import Cell


def carve_stairs(grid: BlockGrid) -> None:
    voxels, materials = grid.region.voxels, grid.region.palette.materials
    values = [value for value, each in enumerate(materials) if grid.block_map.stair(each)]
    cells = _edges(grid, values)
    # A stair block has too few whole faces to hold a fluid or an attached block.
    leans = grid.table(lambda entry: entry.support or entry.is_fluid)
    is_leaned_on = np.any([leans[grid.beside(cells, step)] for step in (*SIDES, DOWN)], axis=0)
    # Every flight is found before any is carved, since carving changes the shapes.
    flights = [np.setdiff1d(_steps(grid, cells, side), cells[is_leaned_on]) for side in SIDES]
    for turn, steps in enumerate(flights):
        step_values = voxels[np.unravel_index(steps, voxels.shape)]
        for value in np.unique(step_values).tolist():
            if stair := grid.block_map.stair(materials[value], turn):
                grid.flat[steps[step_values == value]] = grid.id_of(stair, "solid")


def _edges(grid: BlockGrid, values: list[int]) -> Indices:
    """The cells of these voxel values that have air above them and to one side."""
    voxels, edges = grid.region.voxels, [np.zeros(0, np.int64)]
    for y in range(1, len(voxels) - 1):
        has_value = np.zeros(voxels[y].shape, np.bool_)
        for value in values:
            has_value |= voxels[y] == value
        tops = np.flatnonzero(has_value & (voxels[y + 1] == 0)) + y * has_value.size
        has_air = [grid.flat[tops + grid.stride(side)] == grid.air for side in SIDES]
        edges.append(tops[np.any(has_air, axis=0)])
    return np.concatenate(edges)


def _steps(grid: BlockGrid, edges: Indices, side: Cell) -> Indices:
    """The edges that step down towards a side, and have another such step above or below."""
    dx, _, dz = side
    one_step_down = dx, -1, dz
    is_cube = grid.table(lambda entry: entry.shape == "cube")
    is_open = grid.beside(edges, side) == grid.air
    steps = edges[is_open & is_cube[grid.beside(edges, one_step_down)]]
    stride = grid.stride(one_step_down)
    is_in_flight = np.isin(steps + stride, steps) | np.isin(steps - stride, steps)
    return np.asarray(steps[is_in_flight])

"""Where the proof's walker can get onto a solid cell, so can a player, and unhurt.

To the proof each such cell is a cube. In Minecraft a fence is too high to jump onto, a campfire
burns, and from a slab or through a cobweb the next ledge is out of reach. Only the cells where that
matters change.
"""

import re
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from levelsmith.export.voxels.blocks.grid import DOWN, SIDES, UP, BlockGrid, Entry, Indices
from levelsmith.export.voxels.promises import gates_in
from levelsmith.voxel.box import Cells

Answers = NDArray[np.bool_]

_LOW = re.compile(
    r".*(type=bottom|_carpet|:flower_pot|:potted_|_skull|_head|:(soul_)?lantern|_cluster|candle)"
)
_HERE = (0, 0, 0)
# How far above a cell a walker's feet may be, in the next column, for it to get onto that cell.
_APPROACHES = range(4)
# How far above its feet are the cells that a jumping body meets.
_JUMPED_THROUGH = range(3)


def keep_footholds(grid: BlockGrid) -> None:
    block_map, ground = grid.block_map, _Ground(grid)
    cells = ground.footholds(lambda entry: block_map.foothold(entry.block))
    turns = _turns_of(grid, cells)
    for number, turn in np.unique(np.column_stack([grid.flat[cells], turns]), axis=0).tolist():
        if block := block_map.foothold(grid.entries[number].block, turn):
            grid.flat[cells[(grid.flat[cells] == number) & (turns == turn)]] = grid.id_of(block)

    low = ground.footholds(lambda entry: _LOW.match(str(entry.block)))
    low = low[ground.has_a_jump(low, 1)]
    under = grid.beside(low, DOWN)
    has_floor = grid.table(lambda entry: entry.shape == "cube")[under]
    # The floor rises to take the place of a low thing from which a walker would climb.
    grid.flat[low[has_floor]] = under[has_floor]

    webs = grid.furnished_cells(lambda entry: entry.block.name == "minecraft:cobweb")
    is_in_a_jump = np.any([ground.has_a_jump(webs, -up) for up in _JUMPED_THROUGH], axis=0)
    grid.flat[webs[is_in_a_jump]] = grid.air


class _Ground:
    """The region's voxels, as the walker meets them with every gate open."""

    def __init__(self, grid: BlockGrid) -> None:
        self._grid = grid
        region = grid.region
        boxes = (gate.box.overlap(region.box) for gate in gates_in(region))
        in_gates = np.array([cell for box in boxes for cell in box.cells()], np.int64)
        # The last is beyond every cell, so that a search always finds one.
        self._gates = np.sort(np.append(grid.indices_of(in_gates.reshape(-1, 3)), grid.flat.size))
        materials = region.palette.materials
        # Outside the region is air, which is the first material.
        self._bears = np.array([each.kind == "solid" and not each.tall for each in materials])
        self._bars = np.array([each.kind in ("solid", "lava") for each in materials])
        self._carries = np.array([each.kind in ("water", "ladder") for each in materials])

    def footholds(self, test: Callable[[Entry], object]) -> Indices:
        """The cells with such a block onto which the walker can get from one side."""
        grid = self._grid
        cells = grid.furnished_cells(
            lambda entry: not grid.block_map.is_users(entry.block) and test(entry)
        )
        cells = cells[self._stands(cells, np.array([UP]))[0]]
        steps = np.array([(dx, up, dz) for dx, _, dz in SIDES for up in _APPROACHES])
        return np.asarray(cells[self._stands(cells, steps).any(axis=0)])

    def has_a_jump(self, cells: Indices, up: int) -> Answers:
        """Whether the walker stands so far above each cell, with a ledge to one side."""
        ledges = np.array([(dx, up, dz) for dx, _, dz in SIDES])
        is_ledge = self._bears[self._values(cells, ledges)] & self._stands(cells, ledges + UP)
        return np.asarray(self._stands(cells, np.array([(0, up, 0)]))[0] & is_ledge.any(axis=0))

    def _stands(self, cells: Indices, steps: Cells) -> Answers:
        below, feet, head = (
            self._values(cells, steps + way) for way in np.array([DOWN, _HERE, UP])
        )
        is_held = self._bears[below] | self._carries[feet]
        return np.asarray(is_held & ~self._bars[feet] & ~self._bars[head])

    def _values(self, cells: Indices, steps: Cells) -> NDArray[np.uint8]:
        """A row for each step: the voxel that lies so far from each cell."""
        voxels = self._grid.region.voxels
        starts = np.column_stack(np.unravel_index(cells, voxels.shape))
        there = starts + steps[:, None, [1, 2, 0]]
        inside = ((there >= 0) & (there < voxels.shape)).all(axis=2)
        values = np.zeros(inside.shape, np.uint8)
        y, z, x = there[inside].T
        indices = np.ravel_multi_index((y, z, x), voxels.shape)
        is_gate = self._gates[self._gates.searchsorted(indices)] == indices
        values[inside] = np.where(is_gate, 0, voxels[y, z, x])
        return values


def _turns_of(grid: BlockGrid, cells: Indices) -> NDArray[np.int64]:
    props = grid.region.microvoxels
    turn_at = dict(zip(grid.prop_cells.tolist(), props.turn.tolist(), strict=True))
    return np.array([turn_at.get(cell, 0) for cell in cells.tolist()], np.int64)

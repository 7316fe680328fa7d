"""What a region remembers of an imported build: the exact block of each cell."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelsmith.voxel.blocks.states import GameBlock
from levelsmith.voxel.box import Box, Cell
from levelsmith.voxel.materials import Material

Numbers = NDArray[np.unsignedinteger[Any]]


@dataclass(frozen=True, eq=False)
class Memory:
    """The blocks of one box. A cell keeps its block for as long as it keeps its material."""

    box: Box
    numbers: Numbers
    """For each [y, z, x] cell, the index of its block."""
    blocks: tuple[GameBlock, ...]
    materials: tuple[str, ...]
    """For each block, the name of the material that it became."""
    entities: Mapping[Cell, Any]
    """The NBT of each block entity, by its cell."""

    def covers(self, cell: Cell) -> bool:
        return self.box.holds(cell)

    def block_at(self, cell: Cell, material: Material) -> GameBlock | None:
        """The block of a cell that now holds the material."""
        x, y, z = np.subtract(cell, self.box.lo)
        number = int(self.numbers[y, z, x])
        return self.blocks[number] if self.materials[number] == material.name else None

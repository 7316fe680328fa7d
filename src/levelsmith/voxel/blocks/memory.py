"""What a region remembers of an imported build: the exact block of each cell."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelsmith.voxel.blocks.states import GameBlock
from levelsmith.voxel.blocks.turning import turned_block, turned_entity
from levelsmith.voxel.box import Box, Cell, Cells, turned
from levelsmith.voxel.materials import Material, Palette

Numbers = NDArray[np.unsignedinteger[Any]]

# No voxel has this value.
_NO_VALUE = -1


@dataclass(frozen=True, eq=False)
class Memory:
    """The blocks of one box. A cell keeps its block for as long as it keeps its material."""

    box: Box
    numbers: Numbers
    """For each [y, z, x] cell, the index of its block."""
    blocks: tuple[GameBlock, ...]
    materials: tuple[str, ...]
    """For each block, the name of the material that it became, or "" if it was not placed."""
    entities: Mapping[Cell, Any]
    """The NBT of each block entity, by its cell."""
    data_version: int = 0
    """Minecraft's number for the version that saved the build, or 0 if that is not known."""

    def block_at(self, cell: Cell, material: Material) -> GameBlock | None:
        """The block of a cell that now holds the material."""
        if not self.box.holds(cell):
            return None
        x, y, z = np.subtract(cell, self.box.lo)
        number = int(self.numbers[y, z, x])
        return self.blocks[number] if self.materials[number] == material.name else None

    def values_in(self, palette: Palette) -> NDArray[np.int16]:
        """For each block, the voxel value that its cells have until they are changed."""
        values = {material.name: value for value, material in enumerate(palette.materials)}
        return np.array([values.get(name, _NO_VALUE) for name in self.materials], np.int16)

    def within(self, box: Box) -> "Memory":
        """The part in a box, which must meet it."""
        if box.contains(self.box):
            return self
        box = self.box.overlap(box)
        entities = {cell: nbt for cell, nbt in self.entities.items() if box.holds(cell)}
        numbers = self.numbers[box.slices(self.box.lo)]
        return replace(self, box=box, numbers=numbers, entities=entities)

    def turned(self, turn: int, offset: Cell) -> "Memory":
        """After quarter turns about the column at x=0, z=0, and then a move."""
        dx, dy, dz = offset
        entities = {}
        for (x, y, z), nbt in self.entities.items():
            x, z = turned(x, z, turn)
            entities[x + dx, y + dy, z + dz] = turned_entity(nbt, turn)
        return replace(
            self,
            box=self.box.turned(turn).moved(offset),
            numbers=np.rot90(self.numbers, turn, axes=(1, 2)),
            blocks=tuple(turned_block(block, turn % 4) for block in self.blocks),
            entities=entities,
        )


def cells_with(memory: Memory, is_wanted: NDArray[np.bool_]) -> Iterator[tuple[int, Cells]]:
    """The index of each wanted block that the memory holds, with its cells."""
    if not is_wanted.any():
        return iter(())
    # NumPy widens each index before it looks it up, which is quick only for a layer at a time.
    found = [np.flatnonzero(is_wanted.take(layer)) for layer in memory.numbers]
    y = np.arange(len(found)).repeat([len(each) for each in found])
    z, x = np.divmod(np.concatenate(found), memory.numbers.shape[2])
    numbers = memory.numbers[y, z, x]
    order = numbers.argsort(kind="stable")
    distinct, starts = np.unique(numbers[order], return_index=True)
    cells = (np.column_stack([x, y, z]) + memory.box.lo)[order]
    return zip(distinct.tolist(), np.split(cells, starts[1:]), strict=False)

"""Giving the cells of imported builds their own blocks back, or the most alike of another game."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelsmith.export.voxels.blocks.counterparts import counterpart
from levelsmith.export.voxels.blocks.grid import BlockGrid, Entry, shape_of
from levelsmith.export.voxels.blocks.versions import (
    OLDEST_VERSION,
    in_older_spelling,
    oldest_version_for,
    updated_block,
)
from levelsmith.voxel.blocks.catalog import catalog
from levelsmith.voxel.blocks.describing import describe
from levelsmith.voxel.blocks.jigsaws import without_jigsaws
from levelsmith.voxel.blocks.memory import Memory
from levelsmith.voxel.blocks.parsing import Block, current_name
from levelsmith.voxel.blocks.poses import poses_by_block
from levelsmith.voxel.blocks.states import GameBlock
from levelsmith.voxel.box import Cell

# The other game's air and fluids are left to their materials, so that what would flow is dammed.
_PLAIN_FORMS = ("air", "water", "lava")


def data_version_for(grid: BlockGrid) -> int:
    """The newest version among the builds. With blocks of our own, it is no older than those."""
    memories = grid.region.memories_inside()
    versions = [each.data_version or oldest_version_for(each.blocks) for each in memories]
    if len(memories) == 1 and memories[0].box == grid.region.box:
        values = _remembered(grid, memories[0])
        layers = zip(memories[0].numbers, grid.region.voxels, strict=True)
        if all((values.take(numbers) == voxels).all() for numbers, voxels in layers):
            return versions[0]
    return max([OLDEST_VERSION, *versions])


def in_one_version(entries: dict[int, Entry], least: int) -> tuple[int, dict[int, Block]]:
    """The oldest version from `least` on that has every block, and the blocks as it writes them."""
    own = (each.block for each in entries.values() if not each.is_as_saved)
    oldest = (GameBlock("minecraft", str(in_older_spelling(each, OLDEST_VERSION))) for each in own)
    needed = oldest_version_for(oldest)
    version = max(least, needed) if needed > OLDEST_VERSION else least
    return version, {number: _written_in(version, each) for number, each in entries.items()}


def _written_in(version: int, entry: Entry) -> Block:
    if not entry.is_as_saved:
        return in_older_spelling(entry.block, version)
    block = updated_block(GameBlock("minecraft", str(entry.block)), version)
    return Block(block.name, tuple(sorted(block.state.items())), entry.block.shape)


def restore_blocks(grid: BlockGrid) -> dict[Cell, tuple[int, Any]]:
    """Returns each remembered block entity by its cell, after the id of the block that has it."""
    region, entities = grid.region, {}
    for memory in region.memories_inside():
        if memory.blocks[0].game != grid.block_map.game:
            _translate(grid, without_jigsaws(memory))
            continue
        ids = np.array([_id_of(grid, each) for each in memory.blocks], np.uint16)
        _put(grid, memory, ids, _remembered(grid, memory))
        for cell, tags in memory.entities.items():
            x, y, z = np.subtract(cell, memory.box.lo)
            entities[cell] = int(ids[memory.numbers[y, z, x]]), tags
    return entities


def _translate(grid: BlockGrid, memory: Memory) -> None:
    """Most blocks lie alike wherever they are, so a table serves, and no cell need be listed."""
    region, values = grid.region, _remembered(grid, memory)
    ids = np.zeros(len(memory.blocks), np.uint16)
    in_table = np.full_like(values, -1)
    for number, block, pose, cells in poses_by_block(
        memory, lambda it: it.form not in _PLAIN_FORMS
    ):
        other = _id_of(grid, counterpart(grid.block_map.game, block, pose), is_translated=True)
        if cells is None:
            ids[number], in_table[number] = other, values[number]
        else:
            x, y, z = (cells - region.origin).T
            kept = region.voxels[y, z, x] == values[number]
            grid.ids[y[kept], z[kept], x[kept]] = other
    _put(grid, memory, ids, in_table)


def _put(
    grid: BlockGrid, memory: Memory, ids: NDArray[np.uint16], values: NDArray[np.int16]
) -> None:
    """Give each remembered block its id, in the cells that still hold its value."""
    cells = memory.box.slices(grid.region.origin)
    layers = zip(memory.numbers, grid.region.voxels[cells], grid.ids[cells], strict=True)
    for numbers, voxels, layer in layers:
        np.copyto(layer, ids.take(numbers), where=values.take(numbers) == voxels)


def _remembered(grid: BlockGrid, memory: Memory) -> NDArray[np.int16]:
    """The voxel value of each block, but none for those that the user's block map replaces."""
    values = memory.values_in(grid.region.palette)
    values[[grid.block_map.is_overridden(name) for name in memory.materials]] = -1
    return values


def _id_of(grid: BlockGrid, remembered: GameBlock, is_translated: bool = False) -> int:
    material = describe(remembered).material
    if remembered.game == "minecraft":
        state = tuple(sorted(remembered.state.items()))
    else:
        state = (("param2", str(remembered.param2)),) if remembered.param2 else ()
    listing = catalog(remembered.game).get(current_name(remembered.name))
    block = Block(remembered.name, state, listing.shape if listing else None)
    return grid.id_of_imported(block, block.shape or shape_of(material), is_translated)

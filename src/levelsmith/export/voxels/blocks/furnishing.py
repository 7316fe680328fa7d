"""Blocks for what a cell's material alone does not tell: props, ladders, torches and pickups."""

import numpy as np

from levelsmith.core.errors import InputError, quoted
from levelsmith.export.voxels.blocks.grid import BlockGrid, shape_of
from levelsmith.export.voxels.promises import pickups_in
from levelsmith.quest.looks import item_color
from levelsmith.voxel.box import FACINGS, Cell
from levelsmith.voxel.ladders import ladders_in
from levelsmith.voxel.materials import MOST_MATERIALS
from levelsmith.voxel.mesh_region import turn_of


def place_props(grid: BlockGrid) -> None:
    region = grid.region
    models, cells, numbers, turns = region.microvoxels
    x, y, z = (cells - region.origin).T
    # A block is chosen once for each pair of a model and the material under it.
    pairs = numbers.astype(np.int64) * MOST_MATERIALS + region.voxels[y, z, x]
    distinct, which = np.unique(pairs * len(FACINGS) + turns, return_inverse=True)
    ids, blocks_by_turn = [], {}
    for key in distinct.tolist():
        pair, turn = divmod(key, len(FACINGS))
        number, value = divmod(pair, MOST_MATERIALS)
        host = region.palette.materials[value]
        if pair not in blocks_by_turn:
            blocks_by_turn[pair] = grid.block_map.prop(models[number], host)
        ids.append(grid.id_of(blocks_by_turn[pair][turn], shape_of(host), turn))
    grid.ids[y, z, x] = np.array(ids, np.uint16)[which]


def place_ladders(grid: BlockGrid) -> None:
    """Each is turned to its wall. Where a block needs a wall and has none, another is climbed."""
    block_map = grid.block_map
    for cell, turn, leans, stands in zip(*ladders_in(grid.region), strict=True):
        block = block_map.material(grid.region.material(cell), int(turn))
        if not leans and block_map.needs(block) == "wall":
            block = block_map.choose("ladders", "standing" if stands else "hanging") or block
        grid.ids[grid.region.index(cell)] = grid.id_of(block, "ladder", int(turn))


def place_torches(grid: BlockGrid) -> None:
    by_turn: list[list[Cell]] = [[] for _ in FACINGS]
    for marker in grid.region.markers:
        if marker.kind == "torch":
            if (turn := turn_of(marker)) is None:
                facing = quoted(marker.data.get("facing", ()))
                problem = f"faces {facing}; it must face one of {FACINGS}"
                raise InputError(f"the torch at {marker.position} {problem}")
            by_turn[turn].append(marker.position)
    for turn, positions in enumerate(by_turn):
        if positions and (torch := grid.block_map.choose("markers", "torch", turn)):
            cells = grid.indices_of(np.array(positions))
            is_free = grid.table(lambda entry: entry.shape == "open")[grid.flat[cells]]
            grid.flat[cells[is_free]] = grid.id_of(torch, "open", turn)


def place_pickups(grid: BlockGrid) -> None:
    """A block that one can walk through marks each, since a chest could close a proved way."""
    region = grid.region
    for pickup in pickups_in(region):
        index = region.index(pickup.position)
        if pickup.source != "vein" and grid.entries[grid.ids[index]].shape == "open":
            block = grid.block_map.pickup(item_color(region.palette, pickup.item))
            grid.ids[index] = grid.id_of(block, "open")

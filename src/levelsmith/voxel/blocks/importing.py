"""A game's blocks as a region, which remembers each of them."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError, quoted, suggestion
from levelsmith.core.kernels import kernel
from levelsmith.voxel.blocks.describing import describe
from levelsmith.voxel.blocks.jigsaws import JIGSAW, VANISHING, final_state_of, without_jigsaws
from levelsmith.voxel.blocks.memory import Memory, Numbers
from levelsmith.voxel.blocks.merging import fitted, values_among
from levelsmith.voxel.blocks.models import models_in
from levelsmith.voxel.blocks.states import GAMES, Game, GameBlock
from levelsmith.voxel.box import Cell
from levelsmith.voxel.materials import Material, Palette
from levelsmith.voxel.region import Region
from levelsmith.voxel.world import checked_box

MOST_STATES = 65_535
_BYTE = 256


def region_of_blocks(
    game: Game,
    names: Sequence[str],
    cells: NDArray[np.integer[Any]],
    *,
    origin: Cell = (0, 0, 0),
    param2: NDArray[np.uint8] | None = None,
    entities: Iterable[tuple[Cell, Any]] = (),
    about: Mapping[str, Any] | None = None,
) -> Region:
    """The region whose [y, z, x] `cells` index `names`, which are block states or node names.

    `param2` has the same shape, and holds Luanti's bytes as the game wrote them. Each of
    `entities` is a cell, counted from the array's first, and the NBT of its block entity.
    """
    if game not in GAMES:
        raise InputError(f"there is no game {quoted(game)}; {suggestion(str(game), GAMES)}")
    if cells.ndim != 3 or (param2 is not None and param2.shape != cells.shape):
        raise InputError("the cells must be a [y, z, x] array, and param2 one of the same shape")
    height, depth, width = cells.shape
    x, y, z = origin
    box = checked_box(origin, (x + width, y + height, z + depth))
    blocks, numbers = _blocks_in_use(game, names, cells, param2)
    placed = {(x + int(dx), y + int(dy), z + int(dz)): nbt for (dx, dy, dz), nbt in entities}
    placed = {cell: nbt for cell, nbt in placed.items() if box.holds(cell)}
    data_version = (about or {}).get("source", {}).get("data_version", 0)
    memory = _with_jigsaws_apart(Memory(box, numbers, blocks, (), placed, max(data_version, 0)))

    # A jigsaw block looks and walks like its final state.
    finished = without_jigsaws(memory)
    materials = tuple(map(_material_of, memory.blocks, finished.blocks))
    palette = Palette(fitted(materials))
    values = values_among(materials, palette.materials)
    voxels = np.empty(cells.shape, np.uint8)
    _look_up(values, numbers.ravel(), voxels.ravel())

    became = tuple(palette.materials[value].name for value in values)
    models = functools.partial(models_in, replace(finished, materials=became), palette)
    unknown = {block.name for block in finished.blocks if not describe(block).known}
    about = {**(about or {}), "unknown_blocks": sorted(unknown)}
    return Region(box, voxels, palette, about, (), [models], [replace(memory, materials=became)])


def _material_of(block: GameBlock, finished: GameBlock) -> Material:
    material = describe(finished).material
    return VANISHING if block.name == JIGSAW and material.kind == "air" else material


def _with_jigsaws_apart(memory: Memory) -> Memory:
    """Give the jigsaw blocks of each final state a number of their own, in place."""
    blocks = list(memory.blocks)
    new_numbers: dict[tuple[GameBlock, GameBlock], int] = {}
    is_jigsaw = [block.name == JIGSAW for block in blocks]
    for cell, tags in memory.entities.items() if any(is_jigsaw) else ():
        x, y, z = np.subtract(cell, memory.box.lo)
        if is_jigsaw[old := int(memory.numbers[y, z, x])]:
            new = new_numbers.setdefault((blocks[old], final_state_of(tags)), len(blocks))
            _check_count(new + 1)
            blocks[new : new + 1] = [blocks[old]]
            memory.numbers[y, z, x] = new
    return replace(memory, blocks=tuple(blocks))


def _check_count(states: int) -> None:
    if states > MOST_STATES:
        raise InputError(f"it has {states:,} block states; the limit is {MOST_STATES:,}")


def _blocks_in_use(
    game: Game,
    names: Sequence[str],
    cells: NDArray[np.integer[Any]],
    param2: NDArray[np.uint8] | None,
) -> tuple[tuple[GameBlock, ...], Numbers]:
    """The distinct blocks that the cells hold, and each cell's index among them."""
    _check_count(len(names))
    for number in (int(cells.min()), int(cells.max())):
        if not 0 <= number < len(names):
            raise InputError(f"a cell holds block {number}, and only {len(names)} are listed")
    keys, per_name = np.ascontiguousarray(cells, np.uint16).ravel(), 1
    if param2 is not None:
        keys, per_name = keys * np.uint32(_BYTE) + param2.ravel(), _BYTE
    is_used = np.zeros(len(names) * per_name, np.bool_)
    _mark(keys, is_used)
    used = np.flatnonzero(is_used)
    _check_count(len(used))
    blocks = tuple(GameBlock(game, names[key // per_name], key % per_name) for key in used.tolist())
    number_of_key = np.zeros(len(is_used), np.uint16)
    number_of_key[used] = np.arange(len(used))
    numbers = np.empty(cells.shape, np.uint16)
    _look_up(number_of_key, keys, numbers.ravel())
    return blocks, numbers


# NumPy would first widen every index to 64 bits, which takes several times as long.
@kernel
def _mark(keys: Numbers, is_used: NDArray[np.bool_]) -> None:
    for key in keys:
        is_used[key] = True


@kernel
def _look_up(table: Numbers, keys: Numbers, found: Numbers) -> None:
    for at in range(len(keys)):
        found[at] = table[keys[at]]

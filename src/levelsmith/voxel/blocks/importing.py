"""A game's blocks as a region, which remembers each of them."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError, quoted, suggestion
from levelsmith.core.kernels import kernel
from levelsmith.voxel.blocks.describing import describe
from levelsmith.voxel.blocks.memory import Memory, Numbers
from levelsmith.voxel.blocks.merging import fitted, values_among
from levelsmith.voxel.blocks.models import models_in
from levelsmith.voxel.blocks.states import GAMES, Game, GameBlock
from levelsmith.voxel.box import Cell
from levelsmith.voxel.materials import Palette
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
    described = [describe(block) for block in blocks]
    materials = [each.material for each in described]
    palette = Palette(fitted(materials))
    values = values_among(tuple(materials), palette.materials)
    voxels = np.empty(cells.shape, np.uint8)
    _look_up(values, numbers.ravel(), voxels.ravel())
    placed = {(x + int(dx), y + int(dy), z + int(dz)): nbt for (dx, dy, dz), nbt in entities}
    memory = Memory(
        box,
        numbers,
        blocks,
        tuple(palette.materials[value].name for value in values),
        {cell: nbt for cell, nbt in placed.items() if box.holds(cell)},
    )
    unknown = {block.name for block, each in zip(blocks, described, strict=True) if not each.known}
    about = {**(about or {}), "unknown_blocks": sorted(unknown)}
    models = functools.partial(models_in, memory, palette)
    return Region(box, voxels, palette, about, model_sources=[models], memories=[memory])


def _blocks_in_use(
    game: Game,
    names: Sequence[str],
    cells: NDArray[np.integer[Any]],
    param2: NDArray[np.uint8] | None,
) -> tuple[tuple[GameBlock, ...], Numbers]:
    """The distinct blocks that the cells hold, and each cell's index among them."""
    if len(names) > MOST_STATES:
        raise InputError(f"it lists {len(names):,} blocks; the limit is {MOST_STATES:,}")
    for number in (int(cells.min()), int(cells.max())):
        if not 0 <= number < len(names):
            raise InputError(f"a cell holds block {number}, and only {len(names)} are listed")
    keys, per_name = np.ascontiguousarray(cells, np.uint16).ravel(), 1
    if param2 is not None:
        keys, per_name = keys * np.uint32(_BYTE) + param2.ravel(), _BYTE
    is_used = np.zeros(len(names) * per_name, np.bool_)
    _mark(keys, is_used)
    used = np.flatnonzero(is_used)
    if len(used) > MOST_STATES:
        raise InputError(f"it uses {len(used):,} block states; the limit is {MOST_STATES:,}")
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

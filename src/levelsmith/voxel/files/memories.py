"""The blocks that a region remembers, as an `.npz` holds them."""

import io
from collections.abc import Callable
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field

from levelsmith.core.errors import InputError
from levelsmith.voxel.blocks.memory import Memory
from levelsmith.voxel.blocks.states import Game, GameBlock
from levelsmith.voxel.box import Box, Cell
from levelsmith.voxel.world import LARGEST_REGION

Arrays = dict[str, NDArray[Any]]
# It is given an array's name, and the type and shape that the array must have.
ArrayReader = Callable[[str, type[np.generic], tuple[int | None, ...]], NDArray[Any]]


class MemoryEntry(BaseModel):
    model_config = ConfigDict(defer_build=True)
    lo: Cell
    hi: Cell
    data_version: Annotated[int, Field(ge=0, lt=2**31)]
    blocks: list[tuple[Game, str, Annotated[int, Field(ge=0, le=255)], str]]
    """Each block's game, text and `param2`, and the name of its material."""


def stored(memories: list[Memory]) -> tuple[list[dict[str, Any]], Arrays]:
    """An entry of `meta` for each memory, and their arrays."""
    entries, arrays = [], {}
    for number, memory in enumerate(memories):
        (lo, hi), pairs = memory.box, zip(memory.blocks, memory.materials, strict=True)
        blocks = [(*block, material) for block, material in pairs]
        entries.append({"lo": lo, "hi": hi, "data_version": memory.data_version, "blocks": blocks})
        arrays[f"blocks_{number}"] = np.ascontiguousarray(memory.numbers, np.uint16)
        arrays[f"block_entities_{number}"] = np.frombuffer(_as_nbt(memory), np.uint8)
    return entries, arrays


def restored(entries: list[MemoryEntry], box: Box, read: ArrayReader) -> list[Memory]:
    boxes = [Box(entry.lo, entry.hi) for entry in entries]
    if not all(min(each.shape) > 0 and box.contains(each) for each in boxes):
        raise InputError("it remembers blocks outside its own box")
    if sum(each.volume for each in boxes) > LARGEST_REGION:
        raise InputError(f"it remembers more than the limit of {LARGEST_REGION:,} blocks")
    memories = []
    for number, (entry, own_box) in enumerate(zip(entries, boxes, strict=True)):
        numbers = read(f"blocks_{number}", np.uint16, own_box.shape)
        if numbers.max() >= len(entry.blocks):
            raise InputError(f"blocks_{number} holds a block that its meta does not list")
        entities = _entities(read(f"block_entities_{number}", np.uint8, (None,)).tobytes())
        if not all(map(own_box.holds, entities)):
            raise InputError(f"block_entities_{number} has a cell outside its box")
        blocks = tuple(GameBlock(game, text, param2) for game, text, param2, _ in entry.blocks)
        materials = tuple(material for *_, material in entry.blocks)
        memories.append(Memory(own_box, numbers, blocks, materials, entities, entry.data_version))
    return memories


# Most programs meet no build, and are spared the imports in these two.
def _as_nbt(memory: Memory) -> bytes:
    import nbtlib

    from levelsmith.voxel.files.java_text import use_javas_text

    use_javas_text()
    listed = [
        nbtlib.Compound(pos=nbtlib.IntArray(cell), nbt=nbtlib.Compound(tags))
        for cell, tags in memory.entities.items()
    ]
    file = io.BytesIO()
    nbtlib.File({"entities": nbtlib.List[nbtlib.Compound](listed)}).write(file)
    return file.getvalue()


def _entities(data: bytes) -> dict[Cell, Any]:
    from levelsmith.voxel.files.minecraft.tags import parse

    listed = parse(data).compounds("entities")
    return {each.cell("pos"): each.compound("nbt").without(()) for each in listed}

"""Jigsaw blocks, with which the pieces of Minecraft's structures mark where they join."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from levelsmith.voxel.blocks.memory import Memory
from levelsmith.voxel.blocks.states import GameBlock
from levelsmith.voxel.blocks.turning import FINAL_STATE
from levelsmith.voxel.box import Cell
from levelsmith.voxel.materials import Material
from levelsmith.voxel.region import Region

JIGSAW = "minecraft:jigsaw"
VANISHING = Material("jigsaw", "#6b4a7a", "plain", kind="passable")
"""A jigsaw block whose final state is air. It is in its file, and gone once it is pasted."""


class Jigsaw(NamedTuple):
    cell: Cell
    orientation: str
    """The way that it faces and then the way of its top, such as `north_up`."""
    final_state: GameBlock
    """What takes its place once the piece is placed."""
    tags: Mapping[str, Any]
    """Its block entity, with its `name`, `target` and `pool`."""


def jigsaws_in(region: Region) -> list[Jigsaw]:
    """The jigsaw blocks that a region remembers, in the order of their cells."""
    found = {}
    for memory in region.memories_inside():
        for cell, tags in memory.entities.items():
            if (block := region.block(cell)) and block.name == JIGSAW:
                orientation = block.state.get("orientation", "north_up")
                found[cell] = Jigsaw(cell, orientation, final_state_of(tags), tags)
    return [found[cell] for cell in sorted(found)]


def final_state_of(tags: Mapping[str, Any]) -> GameBlock:
    # The state may be followed by NBT in braces.
    text = str(tags.get(FINAL_STATE, "")).partition("{")[0]
    return GameBlock("minecraft", text or "minecraft:air")


def without_jigsaws(memory: Memory) -> Memory:
    """As the game leaves a piece that it has placed: each jigsaw block is its final state."""
    blocks, entities = list(memory.blocks), {}
    is_jigsaw = [block.name == JIGSAW for block in blocks]
    if not any(is_jigsaw):
        return memory
    for cell, tags in memory.entities.items():
        x, y, z = np.subtract(cell, memory.box.lo)
        # Jigsaw blocks share a number only if they share their final state.
        if is_jigsaw[number := int(memory.numbers[y, z, x])]:
            blocks[number] = final_state_of(tags)
        else:
            entities[cell] = tags
    return replace(memory, blocks=tuple(blocks), entities=entities)

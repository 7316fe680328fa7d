"""A `.schem` has one version of Minecraft, though its builds may have been saved by several."""

from collections.abc import Mapping
from typing import Any

import nbtlib

from levelsmith.voxel.blocks.states import GameBlock

OWN_VERSION = 3465  # Minecraft 1.20.1, whose blocks the block map names.

# Each old name, with the version that gave it up and the name that it has had since.
_RENAMED = {
    "minecraft:sign": (1802, "minecraft:oak_sign"),
    "minecraft:wall_sign": (1802, "minecraft:oak_wall_sign"),
    "minecraft:grass_path": (2680, "minecraft:dirt_path"),
    "minecraft:grass": (3692, "minecraft:short_grass"),
    "minecraft:chain": (4541, "minecraft:iron_chain"),
}
_WALLS_HAVE_HEIGHTS, _CAULDRONS_ARE_NAMED, _SIGNS_HAVE_TWO_SIDES = 2503, 2679, 3439
_WALL_SIDES = {"true": "low", "false": "none"}
_SIGN_LINES = ("Text1", "Text2", "Text3", "Text4")


def updated_block(block: GameBlock, version: int) -> GameBlock:
    """The block as that version writes it. One that needs no change stays as it is."""
    name, state = block.name, block.state
    if name in _RENAMED and version >= _RENAMED[name][0]:
        name = _RENAMED[name][1]
    elif name == "minecraft:cauldron" and "level" in state and version >= _CAULDRONS_ARE_NAMED:
        name, state = (name, {}) if state["level"] == "0" else ("minecraft:water_cauldron", state)
    elif name.startswith("minecraft:") and name.endswith("_wall"):
        sides = {"north", "east", "south", "west"} if version >= _WALLS_HAVE_HEIGHTS else set()
        state = {k: _WALL_SIDES.get(v, v) if k in sides else v for k, v in state.items()}
    return GameBlock(block.game, name).with_state(state)


def updated_entity(tags: Mapping[str, Any], version: int) -> Mapping[str, Any]:
    """An old sign's text goes on its front."""
    if version < _SIGNS_HAVE_TWO_SIDES or "Text1" not in tags or "front_text" in tags:
        return tags
    lines = [nbtlib.String(tags.get(line, '""')) for line in _SIGN_LINES]
    front = nbtlib.Compound(
        messages=nbtlib.List[nbtlib.String](lines),
        color=tags.get("Color", nbtlib.String("black")),
        has_glowing_text=tags.get("GlowingText", nbtlib.Byte(0)),
    )
    return {**tags, "front_text": front}

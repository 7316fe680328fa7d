"""What a block is to a walker and to the eye, read from its name and its state."""

import re
from typing import NamedTuple

from levelsmith.voxel.blocks.states import GameBlock
from levelsmith.voxel.materials import AIR, LAVA, WATER, Material

_PASSABLE = re.compile(
    r"(?<!iron_)(?<!iron_trap)door|gate$|carpet|plate$|torch(_wall)?$|sign|banner|button|rail$"
    r"|sapling|:(short_|tall_)?grass(_\d)?$|fern|cobweb|lever|wire$"
)


class Description(NamedTuple):
    material: Material
    known: bool


def describe(block: GameBlock) -> Description:
    name = block.name
    plain = re.sub(r"\W", "_", name)
    if block.is_void or re.search(r"(^|[:_])air$", name):
        return Description(AIR, True)
    if re.search(r"water(_source|_flowing)?$", name):
        return Description(WATER, True)
    if re.search(r"lava(_source|_flowing)?$", name):
        return Description(LAVA, True)
    known = name.startswith(("minecraft:", "default:", "stairs:", "doors:"))
    if re.search("ladder|vine|scaffolding", name):
        return Description(Material(plain, "#9a7a48", kind="ladder"), known)
    if _PASSABLE.search(name):
        return Description(Material(plain, "#9a7a48", kind="passable"), known)
    return Description(Material(plain, "#808080"), known)

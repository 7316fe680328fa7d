"""Paint rules: what a shape does to the voxels that it covers."""

from typing import NamedTuple

from levelsmith.voxel.materials import Material

Named = Material | str


class Rule(NamedTuple):
    """Turn `old` materials or tags (anything, if there are none) into `new`, at some chance."""

    new: str
    old: tuple[str, ...] = ()
    chance: float = 1.0


CARVE = Rule("air")


def fill(material: Named, chance: float = 1.0) -> Rule:
    """Paint over anything. Below a chance of 1, each voxel is decided by a hash of its place."""
    return Rule(_name(material), (), chance)


def replace(old: Named | tuple[Named, ...], new: Named, chance: float = 1.0) -> Rule:
    """Paint only over the given materials or tags."""
    return Rule(_name(new), tuple(map(_name, (old,) if isinstance(old, Named) else old)), chance)


def _name(material: Named) -> str:
    return material.name if isinstance(material, Material) else material

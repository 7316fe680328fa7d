"""Paint rules: what a shape does to the voxels that it covers."""

from typing import NamedTuple

from levelsmith.voxel.materials import Material

Named = Material | str


class Rule(NamedTuple):
    """Turn the materials or tags in `old` into `new`. If `old` is empty, anything is turned.

    `chance` is the share of the covered voxels that the rule applies to.
    """

    new: str
    old: tuple[str, ...] = ()
    chance: float = 1.0


# A material or its name stands for the rule that fills with it.
Paint = Rule | Material | str

CARVE = Rule("air")


def fill(material: Named, chance: float = 1.0) -> Rule:
    """Paint over anything. With a chance below 1, a hash of each voxel's position decides."""
    return Rule(_name(material), (), chance)


def replace(old: Named | tuple[Named, ...], new: Named, chance: float = 1.0) -> Rule:
    """Paint only over the given materials or tags."""
    names = (_name(old),) if isinstance(old, Named) else tuple(map(_name, old))
    return Rule(_name(new), names, chance)


def _name(material: Named) -> str:
    return material.name if isinstance(material, Material) else material

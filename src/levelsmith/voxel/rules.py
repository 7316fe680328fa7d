"""Paint rules: what a shape does to the voxels that it covers."""

from typing import NamedTuple


class Rule(NamedTuple):
    """Turn `old` materials or tags (anything, if there are none) into `new`, at some chance."""

    new: str
    old: tuple[str, ...] = ()
    chance: float = 1.0


CARVE = Rule("air")


def fill(material: str, chance: float = 1.0) -> Rule:
    """Paint over anything. Below a chance of 1, each voxel is decided by a hash of its place."""
    return Rule(material, (), chance)


def replace(old: str | tuple[str, ...], new: str, chance: float = 1.0) -> Rule:
    """Paint only over the given materials or tags."""
    return Rule(new, (old,) if isinstance(old, str) else old, chance)

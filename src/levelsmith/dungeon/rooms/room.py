"""A room once it has its place: all that is needed to build and furnish it."""

from dataclasses import dataclass
from typing import NamedTuple

from levelsmith.dungeon.flows.definition import Holding, Purpose
from levelsmith.themes.kinds import Ceiling, Feature, RoomKind, Shape
from levelsmith.voxel.box import Box, Cell


@dataclass(frozen=True)
class Design:
    """What a room is to be. It is chosen before the layout, which makes space for it."""

    kind: RoomKind
    shape: Shape
    ceiling: Ceiling
    feature: Feature | None
    size: tuple[int, int]
    """Its least width and depth in cells. The layout may turn it, and rounds up to whole tiles."""

    @property
    def is_tall(self) -> bool:
        """Whether it must have the tier above it."""
        return self.ceiling == "double" or self.feature == "gallery"

    @property
    def is_deep(self) -> bool:
        """Whether it must have the tier below it."""
        return self.feature == "chasm"


class Doorway(NamedTuple):
    """An opening in a room's wall, up to three cells wide and three high."""

    cell: Cell
    """The cell of the wall in which one stands in its middle."""
    turn: int
    """The way that one faces on coming in."""


@dataclass(frozen=True)
class Room:
    number: int
    """Its place among the flow's rooms, by which its draws are keyed."""
    name: str
    floor: int
    design: Design
    y: int
    """The height of the feet of one who stands in a doorway."""
    space: Box
    """All the cells that it may hollow out. Its walls, ceiling and footing lie just outside.

    It begins with the slab under `y`, or six layers lower in a deep room. It ends five layers over
    the slab, or twelve in a tall room and wherever else the tier above is free.
    """
    doorways: tuple[Doorway, ...]
    holds: tuple[Holding, ...]
    purpose: Purpose
    progress: float
    """How far along the quest it lies, from 0 at the start to 1."""
    is_start: bool
    is_goal: bool

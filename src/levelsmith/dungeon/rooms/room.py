"""A room once it has its place: all that is needed to build and furnish it."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from levelsmith.dungeon.flows.definition import Holding, Purpose
from levelsmith.themes.kinds import Ceiling, Feature, RoomKind, Shape
from levelsmith.voxel.box import Box, Cell

if TYPE_CHECKING:
    from levelsmith.dungeon.hand_made.plots import Plot
    from levelsmith.dungeon.layout.tiles import DoorwayTiles


@dataclass(frozen=True)
class Design:
    """What a room is to be. It is chosen before the layout, which makes space for it."""

    kind: RoomKind
    shape: Shape
    ceiling: Ceiling
    feature: Feature | None
    size: tuple[int, int]
    """Its least width and depth in cells. The layout may turn it, and rounds up to whole tiles."""
    plot: "Plot | None" = None
    """The hand-made build that it holds, and how."""
    way_round: "Plot | None" = None
    """The plot that it takes if the layout cannot bring its links to the build's doorways."""

    @property
    def is_tall(self) -> bool:
        """Whether it must have the tier above it."""
        return self.ceiling == "double" or self.feature == "gallery"

    @property
    def is_deep(self) -> bool:
        """Whether it must have the tier below it."""
        return self.feature == "chasm"

    @property
    def tiers(self) -> tuple[int, int]:
        """How many it must have under its own, and how many over it."""
        return self.plot.tiers if self.plot else (self.is_deep, self.is_tall)

    @property
    def doorway_tiles(self) -> "DoorwayTiles | None":
        """Where its doorways must lie, if they may not lie anywhere."""
        return self.plot.doorway_tiles if self.plot else None

    def with_way_round(self) -> "Design":
        plot = self.way_round
        return replace(self, size=plot.size, plot=plot) if plot else self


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
    turn: int = 0
    """How the layout has turned it, if its design has given doorways."""

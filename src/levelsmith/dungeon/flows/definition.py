"""What a flow consists of."""

from dataclasses import dataclass
from typing import Literal

from levelsmith.voxel.promises import Source

Purpose = Literal["", "hub", "rest", "boss", "treasure", "danger"]


@dataclass(frozen=True)
class Holding:
    """An item that lies in a room, and how it is given."""

    item: str
    count: int = 1
    source: Source = "chest"
    code: str = ""
    """For a puzzle, the code of its level."""


@dataclass(frozen=True)
class FlowRoom:
    name: str
    kind: str | None = None
    """A room kind of the theme. Without one, the theme's rules choose."""
    floor: int | None = None
    """0 is the top floor."""
    size: tuple[int, int] | None = None
    """Its least width and depth, in cells."""
    holds: tuple[Holding, ...] = ()
    purpose: Purpose = ""
    """Its part in the pacing, which guides the choice of its kind, loot and creatures."""


@dataclass(frozen=True)
class Link:
    from_: str
    to: str
    needs: str = ""
    count: int = 1
    consumes: bool = False
    one_way: bool = False
    secret: bool = False


@dataclass(frozen=True)
class Flow:
    start: str
    goal: str
    rooms: tuple[FlowRoom, ...]
    links: tuple[Link, ...]

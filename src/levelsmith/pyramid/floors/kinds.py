"""The kinds of room, and how likely each is at a depth."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from levelsmith.core.plugins import GeneratorPart
from levelsmith.voxel.painting.painter import Painter

# Treasure vaults and pit rooms start this far from the top floor (0) to the lowest (1).
DEEP = 0.5


@dataclass(frozen=True)
class RoomKind(GeneratorPart):
    name: str
    weight: Callable[[float], float]
    """How likely it is beside the other kinds, at a depth from 0 (top floor) to 1 (lowest)."""
    tall: bool = False
    """Whether it rises through the floor above. Where that is taken, it becomes a hall."""
    sunken: bool = False
    """Whether it reaches into the floor below. Where that is taken, it becomes a hall."""
    one_door: bool = False
    furnish: Callable[[Any, Painter], None] | None = None
    """Draws into a `Room` of this kind, in the last phase."""


HALL = RoomKind("hall", lambda depth: 4 - 3 * depth)
CHAMBER = RoomKind("chamber", lambda depth: 4 - 1.5 * depth)
TALL_ROOM = RoomKind("tall_room", lambda depth: 2.5, tall=True)
PIT_ROOM = RoomKind("pit_room", lambda depth: 2.5 * (depth >= DEEP), sunken=True)
TREASURE_VAULT = RoomKind(
    "treasure_vault", lambda depth: 2 * depth * (depth >= DEEP), one_door=True
)

ROOM_KINDS = (HALL, CHAMBER, TALL_ROOM, PIT_ROOM, TREASURE_VAULT)

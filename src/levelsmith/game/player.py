"""The player, and all that they can do in one tick."""

from dataclasses import dataclass, field

from levelsmith.game.body import Body, Point
from levelsmith.game.rays import direction_of

FULL_HEALTH = 20
REACH = 5.0

_EYE = 0.9
_FIRST_TORCHES = 8


@dataclass(frozen=True)
class Controls:
    forward: float = 0.0
    """From -1 to 1, as is `right`."""
    right: float = 0.0
    jump: bool = False
    sprint: bool = False
    yaw: float = 0.0
    """In radians from north, anticlockwise as seen from above."""
    pitch: float = 0.0
    hit: bool = False
    place: bool = False
    slot: int = 0
    chipping: bool = False
    """Whether a hit chips microvoxels, and does not break a whole voxel."""


@dataclass
class Player:
    body: Body = field(default_factory=lambda: Body(0.3, 1.8))
    controls: Controls = field(default_factory=Controls)
    health: int = FULL_HEALTH
    inventory: dict[str, int] = field(default_factory=lambda: {"torch": _FIRST_TORCHES})
    """Counts by item or material, in the order in which each was first picked up.

    What is used up stays with a count of 0, so that nothing else takes its slot under a held click.
    """

    @property
    def eye(self) -> Point:
        return self.body.point(_EYE)

    @property
    def look(self) -> Point:
        return direction_of(self.controls.yaw, self.controls.pitch)

    @property
    def hotbar(self) -> list[tuple[str, int]]:
        """A slot for each kind of thing that the player has ever carried."""
        return list(self.inventory.items())

    def give(self, item: str, count: int = 1) -> None:
        """A negative count takes."""
        self.inventory[item] = self.inventory.get(item, 0) + count

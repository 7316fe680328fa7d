"""The components of the game. Any one can be left out."""

from levelsmith.game.kit.building import Building
from levelsmith.game.kit.creatures import Creatures
from levelsmith.game.kit.crumbling import Crumbling
from levelsmith.game.kit.exploration import Exploration
from levelsmith.game.kit.gates import Gates
from levelsmith.game.kit.goal import Goal
from levelsmith.game.kit.mining import Mining
from levelsmith.game.kit.movement import Movement
from levelsmith.game.kit.perils import Falls, Lava, Life
from levelsmith.game.kit.pickups import Pickups
from levelsmith.game.kit.swinging import Swinging

__all__ = [
    "KIT", "Building", "Creatures", "Crumbling", "Exploration", "Falls", "Gates", "Goal", "Lava",
    "Life", "Mining", "Movement", "OfferingDoor", "Pickups", "Swinging",
]  # fmt: skip

# A tomb's offering door is a gate that consumes gold, so its component is that of every gate.
OfferingDoor = Gates

# In the order in which they act, and in which a swing is offered to them.
KIT = (
    Movement, Swinging, Creatures, Pickups, Gates, Mining, Building, Crumbling, Lava, Falls, Life,
    Exploration, Goal,
)  # fmt: skip

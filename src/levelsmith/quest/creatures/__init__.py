"""A level's creatures: how each kind behaves and looks, for the game, pictures and exports."""

from levelsmith.quest.creatures.bestiary import Bestiary, bestiary_of
from levelsmith.quest.creatures.species import Figure, Part, Species

__all__ = ["Bestiary", "Figure", "Part", "Species", "bestiary_of"]

"""A bot that explores a level without a map, and the minutes of play that follow from its walk."""

from levelsmith.quest.exploring.explorer import Exploration, explore
from levelsmith.quest.exploring.timing import PlayTime, play_time

__all__ = ["Exploration", "PlayTime", "explore", "play_time"]

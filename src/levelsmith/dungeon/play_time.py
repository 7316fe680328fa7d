"""How long a dungeon takes to play, by the model in `quest.exploring`."""

from levelsmith.core.errors import InputError
from levelsmith.dungeon.proof import survey_of
from levelsmith.dungeon.world import DungeonWorld
from levelsmith.quest import Survey
from levelsmith.quest.exploring import explore, play_time
from levelsmith.voxel.region import Region


def minutes(dungeon: DungeonWorld | Region | Survey) -> float:
    """The minutes that a bot with no map takes to win it, to a tenth. It is a model."""
    if (found := minutes_if_won(survey_of(dungeon))) is None:
        raise InputError("the exploring bot cannot win this dungeon; dungeon.check says why")
    return found


def minutes_if_won(survey: Survey) -> float | None:
    exploration = explore(survey)
    return play_time(exploration, survey.region).minutes if exploration.won else None

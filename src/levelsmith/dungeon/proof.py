"""The proof of a dungeon, which has no rules but those of every quest."""

from levelsmith.core.errors import InputError, quoted
from levelsmith.dungeon.world import DungeonWorld
from levelsmith.quest import Survey, Verdict
from levelsmith.quest.proof import verdict_on
from levelsmith.voxel.region import Region


def check(dungeon: DungeonWorld | Region | Survey) -> Verdict:
    """Prove a world, or a region that holds a whole dungeon, from its voxels."""
    return verdict_on(survey_of(dungeon))


def survey_of(dungeon: DungeonWorld | Region | Survey) -> Survey:
    if isinstance(dungeon, DungeonWorld):
        dungeon = dungeon.underground()
    if not isinstance(dungeon, Region | Survey):
        raise InputError(f"{quoted(dungeon)} is no world or region; voxel.load reads a saved one")
    return Survey(dungeon) if isinstance(dungeon, Region) else dungeon

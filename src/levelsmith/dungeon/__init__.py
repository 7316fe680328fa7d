"""Dungeons: any flow of rooms, keys and locks, built in 3D and proved."""

from levelsmith.dungeon.campaigns import CampaignLevel, campaign
from levelsmith.dungeon.configuration import load_settings
from levelsmith.dungeon.flows import Flow, load_flow
from levelsmith.dungeon.generator import GENERATOR, Match, check_seeds, measure, search
from levelsmith.dungeon.play_time import minutes
from levelsmith.dungeon.plugins import BuiltRoom, Site, feature, room
from levelsmith.dungeon.proof import check
from levelsmith.dungeon.rooms.room import Room
from levelsmith.dungeon.settings import GENERATOR_VERSION, Settings
from levelsmith.dungeon.world import DungeonWorld, create_world

__all__ = [
    "GENERATOR",
    "GENERATOR_VERSION",
    "BuiltRoom",
    "CampaignLevel",
    "DungeonWorld",
    "Flow",
    "Match",
    "Room",
    "Settings",
    "Site",
    "campaign",
    "check",
    "check_seeds",
    "create_world",
    "feature",
    "load_flow",
    "load_settings",
    "measure",
    "minutes",
    "room",
    "search",
]  # fmt: skip

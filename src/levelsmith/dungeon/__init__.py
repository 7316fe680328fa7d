"""Dungeons: any flow of rooms, keys and locks, built in 3D and proved."""

from levelsmith.dungeon.flows import Flow, load_flow
from levelsmith.dungeon.generator import GENERATOR, load_settings
from levelsmith.dungeon.proof import check
from levelsmith.dungeon.rooms.room import Room
from levelsmith.dungeon.settings import GENERATOR_VERSION, Settings
from levelsmith.dungeon.world import DungeonWorld, create_world

__all__ = [
    "GENERATOR",
    "GENERATOR_VERSION",
    "DungeonWorld",
    "Flow",
    "Room",
    "Settings",
    "check",
    "create_world",
    "load_flow",
    "load_settings",
]  # fmt: skip

"""Plugins: Python files whose rooms, features, materials and items join a dungeon's own."""

from levelsmith.dungeon.plugins.kit import NO_PLUGINS, Kit, Plugin, load_kit, with_files_read
from levelsmith.dungeon.plugins.parts import feature, room
from levelsmith.dungeon.plugins.site import BuiltRoom, Site

__all__ = [
    "NO_PLUGINS",
    "BuiltRoom",
    "Kit",
    "Plugin",
    "Site",
    "feature",
    "load_kit",
    "room",
    "with_files_read",
]

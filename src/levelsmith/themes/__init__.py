"""Themes: the look of a dungeon as data. A theme's files run no code."""

from levelsmith.themes.kinds import RoomKind
from levelsmith.themes.loading import load_theme
from levelsmith.themes.materials import Roles
from levelsmith.themes.sources import built_in_themes
from levelsmith.themes.theme import Theme

__all__ = ["Roles", "RoomKind", "Theme", "built_in_themes", "load_theme"]

"""The settings of a dungeon."""

from pydantic import Field

from levelsmith.core.settings import SettingsModel

GENERATOR_VERSION = 1

MOST_ROOMS = 2000
MOST_FLOORS = 16
MOST_LINKS_AT_A_ROOM = 12


class Settings(SettingsModel):
    rooms: int = Field(24, ge=2, le=MOST_ROOMS, description="How many rooms a drawn flow has.")
    floors: int = Field(2, ge=1, le=MOST_FLOORS, description="How many floors hold the rooms.")
    locks: int = Field(3, ge=0, le=500, description="How many locks a drawn flow has.")
    theme: str = Field("crypt", description="A built-in theme, or a theme's folder or file.")
    flow: str | None = Field(None, description="A flow file to build, in place of a drawn flow.")

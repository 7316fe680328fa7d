"""The settings of a dungeon."""

import os
from collections.abc import Mapping
from typing import Any, Literal, get_args

from pydantic import Field, field_validator, model_validator

from levelsmith.core.errors import quoted, suggestion
from levelsmith.core.settings import SettingsModel
from levelsmith.core.settings.versions import version_field

GENERATOR_VERSION = 1

MOST_ROOMS = 2000
MOST_FLOORS = 16
MOST_LINKS_AT_A_ROOM = 12

LockKind = Literal["key", "small_key", "lever", "boss", "puzzle"]
LOCK_KINDS: tuple[LockKind, ...] = get_args(LockKind)
# A typed flow takes the place of these.
FOR_DRAWN_FLOWS = ("rooms", "locks", "lock_kinds", "cycles", "secrets", "drops", "boss")


class Settings(SettingsModel):
    generator: int = version_field(GENERATOR_VERSION)
    rooms: int = Field(24, ge=2, le=MOST_ROOMS, description="How many rooms a drawn flow has.")
    floors: int = Field(2, ge=1, le=MOST_FLOORS, description="How many floors hold the rooms.")
    locks: int = Field(3, ge=0, le=500, description="How many locks a drawn flow has.")
    lock_kinds: tuple[LockKind, ...] = Field(
        LOCK_KINDS, description="What may open the locks of a drawn flow."
    )
    cycles: float = Field(
        0.7, ge=0, le=1, description="How much a drawn flow loops. At 0 it is a tree."
    )
    secrets: float = Field(
        0.4, ge=0, le=1, description="At 1, a fifth of a drawn flow's rooms are secret."
    )
    drops: float = Field(
        0.4, ge=0, le=1, description="The chance that a drawn cycle has a one-way drop."
    )
    boss: bool = Field(True, description="A rest and a boss come before a drawn flow's goal.")
    theme: str = Field("crypt", description="A built-in theme, or a theme's folder or file.")
    way_in: bool = Field(True, description="Stairs lead down to the start from the surface.")
    furniture: float = Field(1, ge=0, le=3, description="How full the rooms are; 1 is the theme's.")
    loot: float = Field(1, ge=0, le=10, description="How much loot there is; 1 is the theme's.")
    creatures: float = Field(1, ge=0, le=10, description="How many creatures; 1 is the theme's.")
    flow: str | None = Field(None, description="A flow file to build, in place of a drawn flow.")

    @model_validator(mode="before")
    @classmethod
    def _fit_the_default_locks(cls, values: Any) -> Any:
        """One who asks for two or three rooms must not be refused for locks that were not asked."""
        if isinstance(values, Mapping) and values.get("rooms") in (2, 3):
            return {"locks": values["rooms"] - 1, **values}
        return values

    @field_validator("lock_kinds", mode="before")
    @classmethod
    def _read_lock_kinds(cls, given: Any) -> tuple[LockKind, ...]:
        """They may be a list, or text such as `key,lever`. Their order does not matter."""
        names = given.replace(",", " ").split() if isinstance(given, str) else given
        if not names or not isinstance(names, list | tuple):
            raise ValueError(f"it must name one or more of {', '.join(LOCK_KINDS)}")
        for name in names:
            if name not in LOCK_KINDS:
                raise ValueError(f"{quoted(name)} is no kind; {suggestion(str(name), LOCK_KINDS)}")
        return tuple(kind for kind in LOCK_KINDS if kind in names)

    @field_validator("theme", "flow", mode="before")
    @classmethod
    def _read_path(cls, given: Any) -> Any:
        if given == "":
            raise ValueError("it must not be empty")
        return os.fspath(given) if isinstance(given, os.PathLike) else given

    def overruled(self) -> tuple[str, ...]:
        """A typed flow may name its floors, so their count is left to it unless one was given."""
        if self.flow is None:
            return ()
        return (
            FOR_DRAWN_FLOWS if "floors" in self.model_fields_set else (*FOR_DRAWN_FLOWS, "floors")
        )

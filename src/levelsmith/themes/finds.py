"""What a player finds in a theme's rooms: creatures and loot, each within a range of depths."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from levelsmith.themes.tables import MistakeError, Table

Share = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=1, le=1_000_000)]


class Find(Table):
    """A creature, or what creatures and loot have in common."""

    depth: tuple[Share, Share] = (0, 1)
    """How far along the quest it is found, from 0 at the start to 1."""
    weight: int = Field(1, ge=0, le=1000)
    """How often it is chosen, against the others of that depth."""

    @model_validator(mode="after")
    def _check_depth(self) -> Self:
        if self.depth[0] > self.depth[1]:
            raise MistakeError("write the least first, then the greatest", "depth")
        return self


class Loot(Find):
    count: tuple[Count, Count] = (1, 1)
    """How many of the item one find gives at the start of the quest, and how many at its end."""
    source: Literal["chest", "pedestal"] = "chest"

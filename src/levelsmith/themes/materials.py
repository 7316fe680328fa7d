"""A theme's materials, and the roles that they play."""

from typing import Annotated, Literal

from pydantic import Field

from levelsmith.themes.tables import HexColor, MaterialName, Table
from levelsmith.voxel.materials import UNBREAKABLE, Material, Pattern

Light = Annotated[int, Field(ge=0, le=15)]
Resistance = Annotated[int, Field(ge=0, le=UNBREAKABLE)]


class MaterialTable(Table):
    """The fields mean what those of a `voxel.Material` do."""

    color: HexColor
    pattern: Pattern = "grain"
    kind: Literal["solid", "passable", "ladder", "water", "lava"] = "solid"
    resistance: Resistance = 4
    light: Light = 0
    drops: str | None = None
    minecraft: str = ""
    luanti: str = ""
    cracked: MaterialName | None = None
    """The material whose blocks mark a secret in a wall of this one, in Minecraft and Luanti."""

    def material(self, name: str, tags: tuple[str, ...] = ()) -> Material:
        return Material(name, tags=tags, **self.model_dump(exclude={"cracked"}))


class Roles(Table):
    """Which material each part of a dungeon is built of."""

    wall: MaterialName
    floor: MaterialName
    ceiling: MaterialName
    trim: MaterialName
    pillar: MaterialName
    door: MaterialName
    """The frame of a doorway."""
    stair: MaterialName
    ladder: MaterialName
    water: MaterialName
    lava: MaterialName


def kind_for(role: str) -> str:
    """The kind of material that a role needs. With another, a level could not be walked."""
    return role if role in ("ladder", "water", "lava") else "solid"

"""A theme's materials, and the roles that they play."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from levelsmith.themes.tables import (
    HexColor,
    MaterialName,
    MistakeError,
    SolidName,
    Table,
    material_of,
)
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
    texture: str = Field("", repr=False)
    """A file names an image, which is read into this before the table is checked."""
    cracked: MaterialName | None = None
    """The material whose blocks mark a secret in a wall of this one, in Minecraft and Luanti."""

    def mistakes(self) -> Iterator[MistakeError]:
        if self.texture and self.kind == "ladder":
            yield MistakeError("a ladder is a model, which has no texture", "texture")

    def material(self, name: str, tags: tuple[str, ...] = ()) -> Material:
        return Material(name, tags=tags, **self.model_dump(exclude={"cracked"}))


class Roles(Table):
    """Which material each part of a dungeon is built of."""

    wall: SolidName
    floor: SolidName
    ceiling: SolidName
    trim: SolidName
    pillar: SolidName
    door: SolidName
    """The frame of a doorway."""
    stair: SolidName
    ladder: Annotated[MaterialName, material_of("ladder")]
    water: Annotated[MaterialName, material_of("water")]
    lava: Annotated[MaterialName, material_of("lava")]

"""How a theme says what its corridors, stairs, shafts and doorways look like."""

from typing import Annotated, Any, Literal

from pydantic import (
    BeforeValidator,
    Field,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from levelsmith.themes.tables import PropName, SolidName, Table

Section = Literal["arched", "square", "timbered", "rough", "corbelled"]
Tiles = Annotated[int, Field(ge=0, le=16)]


def _unless_empty(name: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    """TOML has no null, so empty text takes back a name that a theme inherits."""
    return name if name == "" else validate(name)


OptionalMaterial = Annotated[SolidName, WrapValidator(_unless_empty)]
OptionalProp = Annotated[PropName, WrapValidator(_unless_empty)]


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


class Dressing(Table):
    """Props, and the places in each tile of a corridor that get them."""

    at: Literal["walls", "ceiling", "scattered"]
    props: Annotated[
        tuple[PropName, ...], BeforeValidator(_listed), Field(min_length=1, max_length=32)
    ]
    """Each place gets one of these."""
    every: int = Field(1, ge=1, le=16)
    """Only one tile in so many has such places."""
    chance: float = Field(1, ge=0, le=1)
    height: int = Field(0, ge=0, le=3)
    """How far over the floor a prop is mounted on a wall."""


class Corridors(Table):
    """Corridors, stairs and shafts. A material that is left empty is that of the theme's role."""

    section: Section = "arched"
    wall: OptionalMaterial = ""
    floor: OptionalMaterial = ""
    ceiling: OptionalMaterial = ""
    stair: OptionalMaterial = ""
    plinth: OptionalMaterial = ""
    """The lowest course of the walls."""
    frieze: OptionalMaterial = ""
    """The course at the height of a torch."""
    runner: OptionalMaterial = ""
    """A strip along the middle of the floor and of the stairs."""
    wear: float = Field(0, ge=0, le=1)
    frames: Tiles = 1
    """A frame stands between each so many tiles. 0 gives none."""
    frame: OptionalMaterial = ""
    """Its material, which is otherwise the trim."""
    frame_prop: OptionalProp = ""
    """It stands across the way in each frame, in place of the lintel of whole cells."""
    track: OptionalProp = ""
    """It runs from north to south, and is laid along the middle of the way."""
    track_bend: OptionalProp = ""
    """It joins south and east."""
    track_slope: OptionalProp = ""
    """It rises to the north, and is laid on stairs."""
    torches: Tiles = 2
    """One tile in so many has a torch. 0 gives none."""
    furniture: tuple[Dressing, ...] = Field((), max_length=16)

    def materials(self) -> set[str]:
        return {
            self.wall,
            self.floor,
            self.ceiling,
            self.stair,
            self.plinth,
            self.frieze,
            self.runner,
            self.frame,
        }


class Doorways(Table):
    """The frame of a doorway. Its materials are otherwise the door's, and the sill the trim."""

    posts: OptionalMaterial = ""
    lintel: OptionalMaterial = ""
    keystone: OptionalMaterial = ""
    sill: OptionalMaterial = ""
    prop: OptionalProp = ""
    """It stands in each doorway that has no gate."""

    def materials(self) -> set[str]:
        return {self.posts, self.lintel, self.keystone, self.sill}

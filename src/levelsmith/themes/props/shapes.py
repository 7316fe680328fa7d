"""The shapes of a prop. Each is a table whose first key says what it is: `{ box = [...] }`."""

import copy
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, model_validator

from levelsmith.core.errors import suggestion
from levelsmith.themes.tables import MistakeError, Table, hex_color, known_name, name_of
from levelsmith.voxel.box import Cell
from levelsmith.voxel.sculpture import Sculpture

ERASE = "none"
_FARTHEST = 256


def _color(color: str, info: ValidationInfo) -> str:
    return hex_color(color) if color.startswith("#") else known_name("colour", color, info)


def _ordered(corners: tuple[int, ...]) -> tuple[int, ...]:
    if any(lo >= hi for lo, hi in zip(corners[:3], corners[3:], strict=True)):
        raise ValueError("it is empty; write the low corner's x, y and z, then the high corner's")
    return corners


Color = Annotated[str, AfterValidator(_color)]
Offset = Annotated[int, Field(ge=-_FARTHEST, le=_FARTHEST)]
Length = Annotated[int, Field(ge=1, le=_FARTHEST)]
Radius = Annotated[float, Field(ge=0, le=_FARTHEST)]
Point = tuple[Offset, Offset, Offset]
Corners = Annotated[tuple[Offset, Offset, Offset, Offset, Offset, Offset], AfterValidator(_ordered)]
Axis = tuple[Radius, Annotated[int, Field(ge=0, le=_FARTHEST)], Radius]


class Shape(Table):
    """Sculptures hold the names of colours, which are looked up once the prop is finished."""

    def apply(
        self, sculpture: Sculpture, letters: Mapping[str, str], others: Mapping[str, Sculpture]
    ) -> None:
        raise NotImplementedError


class Repeated(Shape):
    times: int = Field(1, ge=1, le=64)
    step: Point = (0, 0, 0)
    """How far each copy lies from the one before."""

    @model_validator(mode="after")
    def _check_step(self) -> Self:
        if self.times > 1 and not any(self.step):
            raise MistakeError("the copies need a step, such as step = [4, 0, 0]", "times")
        return self

    def _copies(self, point: Any) -> Iterator[Any]:
        for number in range(self.times):
            yield tuple(start + number * step for start, step in zip(point, self.step, strict=True))

    def _boxes(self, corners: Corners) -> Iterator[tuple[Cell, Cell]]:
        return zip(self._copies(corners[:3]), self._copies(corners[3:]), strict=True)


class Box(Repeated):
    box: Corners
    color: Color

    def apply(self, sculpture: Sculpture, *_: Any) -> None:
        for lo, hi in self._boxes(self.box):
            sculpture.box(lo, hi, _paint(self.color))

    def lies_within(self, size: Cell) -> bool:
        """Whether every copy does, in a block of so many microvoxels."""
        return all(
            min(lo) >= 0 and all(end <= side for end, side in zip(hi, size, strict=True))
            for lo, hi in self._boxes(self.box)
        )


class Ellipsoid(Repeated):
    ellipsoid: Corners
    color: Color

    def apply(self, sculpture: Sculpture, *_: Any) -> None:
        for lo, hi in self._boxes(self.ellipsoid):
            sculpture.ellipsoid(lo, hi, _paint(self.color))


class Lathe(Repeated):
    lathe: tuple[Radius, ...]
    color: Color
    at: Axis = (8, 0, 8)

    def apply(self, sculpture: Sculpture, *_: Any) -> None:
        for x, y, z in self._copies(self.at):
            sculpture.lathe(y, self.lathe, _paint(self.color), (x, z))


class Tiers(Repeated):
    tiers: tuple[tuple[Radius, Length, Color], ...]
    at: Axis = (8, 0, 8)

    def apply(self, sculpture: Sculpture, *_: Any) -> None:
        tiers = [(radius, height, _paint(color)) for radius, height, color in self.tiers]
        for x, y, z in self._copies(self.at):
            sculpture.tiers(y, tiers, (x, z))


class Drawn(Repeated):
    """A text picture. Its key is the name of the `Sculpture` method that stamps it."""

    at: Point = (0, 0, 0)
    thickness: Length = 1

    @property
    def view(self) -> str:
        return type(self).__name__.lower()

    @property
    def text(self) -> str:
        return str(getattr(self, self.view))

    def apply(self, sculpture: Sculpture, letters: Mapping[str, str], *_: Any) -> None:
        for lo in self._copies(self.at):
            getattr(sculpture, self.view)(self.text, letters, lo, self.thickness)


Text = Annotated[str, Field(max_length=20_000)]


class Picture(Drawn):
    picture: Text


class Profile(Drawn):
    profile: Text


class Plan(Drawn):
    plan: Text


class Paste(Repeated):
    paste: Annotated[str, name_of("prop or part")]
    at: Point = (0, 0, 0)
    turn: int = Field(0, ge=0, le=3)
    scale: int = Field(1, ge=1, le=3)

    def apply(self, sculpture: Sculpture, _: Any, others: Mapping[str, Sculpture]) -> None:
        turned = copy.copy(others[self.paste])
        turned.cells = np.rot90(turned.cells, self.turn, axes=(1, 2))
        for lo in self._copies(self.at):
            sculpture.paste(turned, lo, self.scale)


class Mirror(Shape):
    mirror: Literal["x", "z"]
    """Along x, the left half is copied to the right. Along z, the front is copied to the back."""

    def apply(self, sculpture: Sculpture, *_: Any) -> None:
        if self.mirror == "x":
            sculpture.mirror()
        else:
            half = sculpture.cells.shape[1] // 2
            sculpture.cells[:, :half] = sculpture.cells[:, : half - 1 : -1]


_SHAPES: dict[str, type[Shape]] = {
    shape.__name__.lower(): shape
    for shape in (Box, Ellipsoid, Lathe, Tiers, Picture, Profile, Plan, Paste, Mirror)
}


def _paint(color: str) -> str | None:
    return None if color == ERASE else color


def _by_its_key(values: Any, info: ValidationInfo) -> Shape:
    if not isinstance(values, Mapping) or not values:
        raise ValueError('a shape is a table, such as { box = [0, 0, 0, 8, 8, 8], color = "#888" }')
    for key in values:
        if key in _SHAPES:
            return _SHAPES[key].model_validate(values, context=info.context)
    first = next(iter(values))
    raise MistakeError(f"there is no such shape; {suggestion(first, _SHAPES)}", first)


AnyShape = Annotated[Shape, BeforeValidator(_by_its_key)]

"""The tables that describe the building over the way in."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, model_validator

from levelsmith.core.errors import quoted, suggestion
from levelsmith.themes.props.shapes import Corners, Drawn, Picture, Plan, Point, Profile, Repeated
from levelsmith.themes.props.shapes import Shape as PropShape
from levelsmith.themes.tables import MistakeError, Table, known_name
from levelsmith.voxel.box import Box, Cell
from levelsmith.voxel.sculpture import Sculpture

AIR, TORCH = "air", "torch"
STAIRWELL_LENGTH = 4
"""The hole in the ground is three cells wide and so many long."""


def _or_known(word: str, noun: str) -> AfterValidator:
    return AfterValidator(lambda name, info: name if name == word else known_name(noun, name, info))


Fill = Annotated[str, _or_known(AIR, "material")]
Side = Annotated[int, Field(ge=1, le=63)]
Taper = Annotated[float, Field(ge=0, le=8)]


class Block(Repeated):
    """A box of one material, which may be round and may narrow towards its top."""

    box: Corners
    material: Fill
    taper: tuple[Taper, Taper] = (0, 0)
    """By how many cells each side draws in with each layer, along x and along z."""
    round: bool = False

    def apply(self, sculpture: Sculpture, *_: Any) -> None:
        y, z, x = np.indices(sculpture.cells.shape, sparse=True)
        for (x0, y0, z0), (x1, y1, z1) in self._boxes(self.box):
            inset_x, inset_z = (np.floor((y - y0) * each + 1e-9) for each in self.taper)
            half_x, half_z = (x1 - x0) / 2 - inset_x, (z1 - z0) / 2 - inset_z
            across, along = abs(x + 0.5 - (x0 + x1) / 2), abs(z + 0.5 - (z0 + z1) / 2)
            inside = (y >= y0) & (y < y1) & (across < half_x) & (along < half_z)
            if self.round:
                inside &= (across * half_z) ** 2 + (along * half_x) ** 2 <= (half_x * half_z) ** 2
            sculpture.fill(inside, self.material)


class Mirror(PropShape):
    mirror: Literal["x"]
    """The west half is copied to the east."""

    def apply(self, sculpture: Sculpture, *_: Any) -> None:
        width = sculpture.cells.shape[2]
        sculpture.cells[:, :, width - width // 2 :] = sculpture.cells[:, :, : width // 2][..., ::-1]


_SHAPES: dict[str, type[PropShape]] = {
    "box": Block,
    "plan": Plan,
    "picture": Picture,
    "profile": Profile,
    "mirror": Mirror,
}


def _by_its_key(values: Any, info: ValidationInfo) -> PropShape:
    if not isinstance(values, Mapping) or not values:
        raise ValueError('a shape is a table, such as { box = [0, 1, 0, 5, 4, 5], material = "x" }')
    for key in values:
        if key in _SHAPES:
            return _SHAPES[key].model_validate(values, context=info.context)
    first = next(iter(values))
    raise MistakeError(f"there is no such shape; {suggestion(first, _SHAPES)}", first)


class Standing(Repeated):
    """A prop, or a torch, at one cell or at several."""

    prop: Annotated[str, _or_known(TORCH, "prop")]
    at: Point
    turn: int = Field(0, ge=0, le=3)

    def cells(self) -> Iterator[Cell]:
        return self._copies(self.at)


class WayIn(Table):
    """It faces south. Layer 0 is the ground, and x and z count from its north-west corner."""

    size: tuple[Side, Side, Side] = (5, 4, 7)
    stairs: tuple[int, int] = (2, 5)
    """The x and z of the middle of the top step. The stairs go down to the north."""
    letters: dict[str, Fill] = Field(default_factory=dict)
    shapes: tuple[Annotated[PropShape, BeforeValidator(_by_its_key)], ...] = Field(
        (), max_length=200
    )
    props: tuple[Standing, ...] = Field((), max_length=200)

    @property
    def box(self) -> Box:
        return Box((0, 0, 0), self.size)

    def materials(self) -> set[str]:
        blocks = {shape.material for shape in self.shapes if isinstance(shape, Block)}
        return (blocks | set(self.letters.values())) - {AIR}

    @model_validator(mode="after")
    def _check_stairs(self) -> Self:
        (x, z), (width, _, depth) = self.stairs, self.size
        if not (1 <= x < width - 1 and STAIRWELL_LENGTH <= z < depth):
            problem = (
                f"x must be from 1 to {width - 2}, and z from {STAIRWELL_LENGTH} to {depth - 1}"
            )
            raise MistakeError(f"they do not fit within its size; {problem}", "stairs")
        return self

    @model_validator(mode="after")
    def _check_shapes(self) -> Self:
        for number, shape in enumerate(self.shapes):
            if isinstance(shape, Drawn):
                if unknown := set("".join(shape.text.split())) - {".", *self.letters}:
                    problem = f"the letter {quoted(min(unknown))} has no material in `letters`"
                    raise MistakeError(problem, "shapes", number, shape.view)
            elif isinstance(shape, Block) and not all(
                self.box.contains(Box(*corners)) for corners in shape._boxes(shape.box)
            ):
                problem = f"it sticks out of the size {list(self.size)}"
                raise MistakeError(problem, "shapes", number, "box")
        return self

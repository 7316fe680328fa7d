"""The tables that describe props, and the parts that props are made of."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from levelsmith.core.errors import InputError, quoted
from levelsmith.themes.hand_made.files import File, NamedFile
from levelsmith.themes.hand_made.props import Model, Piece, model_of
from levelsmith.themes.materials import Light, Resistance
from levelsmith.themes.props.shapes import ERASE, AnyShape, Box, Color, Drawn, Paste
from levelsmith.themes.props.stock import StockName, stock_defaults
from levelsmith.themes.tables import MistakeError, Table
from levelsmith.voxel.materials import Material
from levelsmith.voxel.microvoxels import MICRO
from levelsmith.voxel.painting.anchors import ANCHOR_REACH
from levelsmith.voxel.stock.hues import LAPIS
from levelsmith.voxel.stock.names import STOCK

Cells = Annotated[int, Field(ge=1, le=8)]

_FINEST_SCALE = 256
_HOST_COLOR = "#7c7a78"


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


# One block for the whole prop, or one for each layer from the bottom up.
Blocks = Annotated[tuple[str, ...], BeforeValidator(_listed), Field(min_length=1)]


class PartTable(Table):
    """A sculpture. As a part, it is only pasted into others."""

    needs_a_shape: ClassVar[bool] = True

    size: tuple[Cells, Cells, Cells] = (1, 1, 1)
    """Its width, height and depth in cells."""
    letters: dict[str, Color] = Field(default_factory=dict)
    """The colour of each letter in its pictures."""
    stock: StockName | None = None
    """A prop of the stock, over which its shapes are drawn."""
    hue: Color = LAPIS.color
    """The colour of the stock prop's paintwork."""
    shapes: tuple[AnyShape, ...] = Field((), max_length=500)

    @property
    def model(self) -> Model | None:
        """What its hand-made file holds, if it has one."""
        return None

    @model_validator(mode="before")
    @classmethod
    def _take_defaults_from_stock(cls, values: Any) -> Any:
        name = values.get("stock") if isinstance(values, dict) else None
        if not isinstance(name, str) or name not in STOCK:
            return values
        defaults = stock_defaults(name)
        return {key: defaults[key] for key in defaults if key in cls.model_fields} | values

    @model_validator(mode="after")
    def _check_stock(self) -> Self:
        if self.stock is None and self.model is None and not self.shapes and self.needs_a_shape:
            raise MistakeError("it is missing; give some shapes, a `stock` or a `file`", "shapes")
        if self.stock is None and "hue" in self.model_fields_set:
            raise MistakeError("only a prop from the `stock` has a hue", "hue")
        if self.hue == ERASE:
            raise MistakeError("it must be a colour", "hue")
        return self

    @property
    def pasted(self) -> list[str]:
        return [shape.paste for shape in self.shapes if isinstance(shape, Paste)]

    def mistakes(self) -> Iterator[MistakeError]:
        yield from self._check_letters()
        yield from self._check_boxes()

    def _check_letters(self) -> Iterator[MistakeError]:
        for letter, color in self.letters.items():
            if len(letter) != 1 or letter == ".":
                yield MistakeError('it must be one letter, and not "."', "letters", letter)
            if color == ERASE:
                yield MistakeError('a picture cannot erase; "." skips a place', "letters", letter)
        for number, shape in enumerate(self.shapes):
            if isinstance(shape, Drawn):
                unknown = set("".join(shape.text.split())) - {".", *self.letters}
                if unknown:
                    problem = f"the letter {quoted(min(unknown))} has no colour in `letters`"
                    yield MistakeError(problem, "shapes", number, shape.view)

    def _check_boxes(self) -> Iterator[MistakeError]:
        """Pictures and round shapes may be cropped on purpose. A box that sticks out is a slip."""
        width, height, depth = (cells * MICRO for cells in self.size)
        for number, shape in enumerate(self.shapes):
            if isinstance(shape, Box) and not shape.lies_within((width, height, depth)):
                problem = f"it sticks out of {width} x {height} x {depth}; check the prop's size"
                yield MistakeError(problem, "shapes", number, "box")


class PropTable(PartTable):
    support: Literal["floor", "wall", "ceiling", "none"] = "floor"
    solid: bool = True
    """Whether it stops a body."""
    light: Light = 0
    """How many cells its light reaches."""
    shines: tuple[Annotated[int, Field(ge=0)], ...] = ()
    """The layers that give the light, counted from 0 at the bottom."""
    stretches: bool = False
    """Whether its middle layer repeats until it meets a room's ceiling, as a column does."""
    resistance: Resistance = 2
    minecraft: Blocks = ("",)
    luanti: Blocks = ("",)
    file: NamedFile | None = None
    """A model, over which its shapes are drawn, or a game's blocks, to be placed as they are."""
    scale: int | None = Field(None, ge=1, le=_FINEST_SCALE)
    """How many voxels of that model go to a cell."""

    @model_validator(mode="before")
    @classmethod
    def _take_defaults_from_file(cls, values: Any) -> Any:
        if not isinstance(values, dict) or not isinstance(file := values.get("file"), File):
            return values
        scale = values.get("scale")
        if scale is not None and (type(scale) is not int or not 1 <= scale <= _FINEST_SCALE):
            return values
        try:
            model = model_of(file, scale)
        except InputError as error:
            raise MistakeError(f"{file.name}: {error}", "file") from None
        needs_no_support = model.piece or model.size[1] > ANCHOR_REACH[1]
        return {"size": model.size, "support": "none" if needs_no_support else "floor"} | values

    @property
    def model(self) -> Model | None:
        return model_of(self.file, self.scale) if self.file else None

    @property
    def piece(self) -> Piece | None:
        """The blocks that are placed for it, if its file is made of a game's."""
        return self.model.piece if self.model else None

    def _check_file(self) -> Iterator[MistakeError]:
        if self.model is None:
            if self.scale is not None:
                yield MistakeError("it is only for a prop that has a `file`", "scale")
        elif self.piece:
            is_changed = {
                "size": self.size != self.model.size,
                "support": self.support != "none",
                "solid": not self.solid,
                "light": self.light,
                "shapes": self.shapes,
                "stretches": self.stretches,
            }
            for key in filter(is_changed.__getitem__, is_changed):
                yield MistakeError("a game's blocks are placed as they are; leave it out", key)
        elif any(map(int.__lt__, self.size, self.model.size)):
            yield MistakeError(f"its file needs {list(self.model.size)}", "size")

    def mistakes(self) -> Iterator[MistakeError]:
        yield from super().mistakes()
        yield from self._check_file()
        _, height, depth = self.size
        _, highest, deepest = ANCHOR_REACH
        if self.support == "wall" and depth > deepest:
            yield MistakeError(f"a prop on a wall may be {deepest} cell deep", "size")
        if self.support in ("floor", "ceiling") and height > highest:
            problem = f"a prop on a {self.support} may be {highest} cells high"
            yield MistakeError(f'{problem}; give a taller one support = "none"', "size")
        if self.stretches and (self.size, self.support, self.light) != ((1, 3, 1), "none", 0):
            problem = 'it needs size = [1, 3, 1], support = "none" and no light'
            raise MistakeError(problem, "stretches")
        for game in ("minecraft", "luanti"):
            if len(getattr(self, game)) not in (1, height):
                yield MistakeError(f"name one block, or one for each of its {height} layers", game)
        if max(self.shines, default=0) >= height:
            yield MistakeError(f"its layers count from 0 to {height - 1}", "shines")

    @property
    def lit_layers(self) -> tuple[int, ...]:
        """Unless it names them, its top layer shines, or its bottom layer if it hangs."""
        return self.shines or (0 if self.support == "ceiling" else self.size[1] - 1,)

    def hosts(self, name: str) -> tuple[Material, ...]:
        """The material of its cells in each layer, from the bottom up. Like layers share one."""
        height = self.size[1]
        layers = [
            (
                self.light if layer in self.lit_layers else 0,
                self.minecraft[layer % len(self.minecraft)],
                self.luanti[layer % len(self.luanti)],
            )
            for layer in range(height)
        ]
        return tuple(
            Material(
                f"{name}_prop{layers.index((light, minecraft, luanti)) or ''}",
                _HOST_COLOR,
                "plain",
                kind="solid" if self.solid else "passable",
                resistance=self.resistance,
                light=light,
                host=True,
                minecraft=minecraft,
                luanti=luanti,
            )
            for light, minecraft, luanti in layers
        )

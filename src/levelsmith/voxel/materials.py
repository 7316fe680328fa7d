"""What voxels are made of, what mining them yields, and the values that they have in one world."""

import functools
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError, quoted, suggestion
from levelsmith.voxel.colors import rgb

Kind = Literal["air", "solid", "passable", "ladder", "water", "lava"]
Pattern = Literal[
    "plain", "sand", "grain", "layers", "blocks", "bricks", "tiles", "cracks", "rubble", "ore",
    "glyphs", "ripples", "boards", "logs", "panels", "timbers", "stars", "hieroglyphs", "lotus",
]  # fmt: skip

UNBREAKABLE = 255
MOST_MATERIALS = 256
# The tag of the materials that come from imported builds.
IMPORTED = "imported"
# The tag of what a gate is made of if it seals all that lies under it.
SEAL = "seal"


@dataclass(frozen=True)
class Material:
    """One kind of voxel."""

    name: str
    color: str
    pattern: Pattern = "grain"
    """The look of its generated texture."""
    kind: Kind = "solid"
    resistance: int = 4
    """Hits that it takes to mine, or `UNBREAKABLE`."""
    light: int = 0
    """How many cells its light reaches, up to 15."""
    drops: str | None = None
    """The item that mining it yields, if that is not the material itself."""
    host: bool = False
    """Whether it is drawn as a microvoxel model and not as a cube."""
    crumbles: bool = False
    """Whether it gives way under a body."""
    tags: tuple[str, ...] = ()
    """Group names by which a paint rule can select it."""
    screens: bool = False
    """Whether it stops light although it is a model, as a panel across a passage does."""
    minecraft: str = ""
    """Its block in Minecraft, such as `deepslate_bricks`. Without one, the block map chooses."""
    luanti: str = ""
    """Its node in Luanti, such as `default:stonebrick`."""
    tall: bool = False
    """Whether it is a cell and a half high, as a fence is, so that no step or jump gets onto it."""
    texture: str = field(default="", repr=False)
    """Its own image in place of the pattern: a PNG file in base64, of up to 256 pixels a side."""

    def __hash__(self) -> int:
        return hash(self.name)

    @property
    def firm(self) -> bool:
        """Whether props can stand on it and hang from it."""
        return self.kind == "solid" and not self.host and not self.crumbles


@dataclass(frozen=True)
class Item:
    """Something that a player can carry, or that is placed without being a voxel."""

    name: str
    color: str
    light: int = 0


AIR = Material("air", "#000000", "plain", kind="air", resistance=0)
WATER = Material("water", "#2f86b8", "ripples", kind="water", resistance=0)
LAVA = Material("lava", "#ff6a14", "ripples", kind="lava", resistance=0, light=15)


class Palette:
    """A world's materials, by voxel value, and its items. Air is 0."""

    def __init__(self, materials: Iterable[Material], items: Iterable[Item] = ()) -> None:
        self.materials = tuple(dict.fromkeys([AIR, *materials]))
        self.items = tuple(dict.fromkeys(items))
        self._values: dict[str, int] = {}
        for value, material in enumerate(self.materials):
            if self._values.setdefault(material.name, value) != value:
                raise InputError(f"two different materials are both named {material.name}")
            rgb(material.color)
            if material.kind not in get_args(Kind):
                advice = suggestion(str(material.kind), get_args(Kind))
                raise InputError(
                    f"the material {quoted(material.name)} cannot be of the kind "
                    f"{quoted(material.kind)}; {advice}"
                )
            if not 0 <= material.resistance <= UNBREAKABLE:
                raise InputError(
                    f"the material {quoted(material.name)} needs a resistance from 0 to "
                    f"{UNBREAKABLE}"
                )
        if len(self.materials) > MOST_MATERIALS:
            raise InputError(
                f"this world has {len(self.materials)} materials; it may have {MOST_MATERIALS}"
            )
        self._changes: dict[tuple[tuple[str, ...], str], NDArray[np.uint8]] = {}

    def value(self, name: str) -> int:
        """The voxel value of a material."""
        if name not in self._values:
            advice = suggestion(name, self._values)
            raise InputError(f"there is no material {quoted(name)}; {advice}")
        return self._values[name]

    def table(self, measure: Callable[[Material], int]) -> NDArray[np.uint8]:
        """`measure` of each material, for looking up by voxel value."""
        table = np.zeros(MOST_MATERIALS, np.uint8)
        table[: len(self.materials)] = [measure(material) for material in self.materials]
        return table

    @functools.cached_property
    def firm(self) -> NDArray[np.uint8]:
        """1 for each voxel value that props can stand on and hang from."""
        return self.table(lambda material: material.firm)

    def change(self, old: tuple[str, ...], new: str) -> NDArray[np.uint8]:
        """The value that each value becomes when `old` names or tags (or all) turn into `new`."""
        if (old, new) not in self._changes:
            table = np.arange(MOST_MATERIALS, dtype=np.uint8)
            table[self._selected(old) if old else slice(None)] = self.value(new)
            self._changes[old, new] = table
        return self._changes[old, new]

    def _selected(self, names: tuple[str, ...]) -> list[int]:
        values = []
        for name in names:
            tagged = [value for value, each in enumerate(self.materials) if name in each.tags]
            values += tagged or [self.value(name)]
        return values

"""NBT as `nbtlib` reads it, with a refusal that names any tag which is missing or mistyped."""

import io
from collections.abc import Collection, Iterator
from typing import Any

import nbtlib
import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError, quoted
from levelsmith.voxel.box import Cell
from levelsmith.voxel.files.inflating import GZIP_MARK, inflated
from levelsmith.voxel.files.java_text import use_javas_text
from levelsmith.voxel.files.limits import LARGEST_UNPACKED
from levelsmith.voxel.files.minecraft.outline import COMPOUND, check_outline

# Minecraft's name for a cell that is left as it was.
VOID = "minecraft:structure_void"


def parse(data: bytes) -> "Tags":
    """The root of an NBT file."""
    excess = f"it unpacks to more than the limit of {LARGEST_UNPACKED:,} bytes"
    packed = data.startswith(GZIP_MARK)
    content = inflated(data, LARGEST_UNPACKED, excess) if packed else io.BytesIO(data)
    if content.read(1) != bytes([COMPOUND]):
        raise InputError("it is gzipped, but what it holds is not NBT")
    check_outline(content.getbuffer())
    use_javas_text()
    nbtlib.String.parse(content)  # The root's name means nothing.
    return Tags(nbtlib.Compound.parse(content), "")


class Tags:
    """A compound. `path` leads to it from the root, for messages."""

    def __init__(self, values: dict[str, Any], path: str) -> None:
        # A plain dict is many times quicker to ask than the library's, whose keys may be paths.
        self.values = dict(values.items())
        self.path = path

    def has(self, name: str, kind: type = object) -> bool:
        return name in self.values and isinstance(self.values[name], kind)

    def number(self, name: str) -> int:
        return int(self._value(name, int, "a whole number"))

    def text(self, name: str) -> str:
        return str(self._value(name, str, "text"))

    def compound(self, name: str) -> "Tags":
        return Tags(self._value(name, dict, "a compound"), f"{self.path}{name}.")

    def compounds(self, name: str) -> Iterator["Tags"]:
        """A list of compounds. Writers leave out a list that is empty."""
        return self._compounds_in(self._value(name, list, "a list") if self.has(name) else [], name)

    def first_compounds(self, name: str) -> Iterator["Tags"]:
        """The first of a list of lists of compounds."""
        lists = self._value(name, list, "a list")
        if not lists or not isinstance(lists[0], list):
            raise self.refusal(name, "is not a list of lists")
        return self._compounds_in(lists[0], f"{name}[0]")

    def byte_array(self, name: str) -> NDArray[np.uint8]:
        return np.asarray(self._value(name, nbtlib.ByteArray, "an array of bytes")).view(np.uint8)

    def long_array(self, name: str) -> NDArray[np.int64]:
        return np.asarray(self._value(name, nbtlib.LongArray, "an array of longs"), np.int64)

    def cell(self, name: str) -> Cell:
        """Three whole numbers, as a list, an array, or a compound of x, y and z."""
        if self.has(name, dict):
            return self.compound(name).own_cell()
        parts = self._value(name, (list, np.ndarray), "three whole numbers")
        if len(parts) != 3 or not isinstance(parts[0], int | np.integer):
            raise self.refusal(name, "is not three whole numbers")
        return int(parts[0]), int(parts[1]), int(parts[2])

    def own_cell(self) -> Cell:
        return self.number("x"), self.number("y"), self.number("z")

    def without(self, names: Collection[str]) -> Any:
        """The other tags, as the library's compound, in which each value keeps its type."""
        return nbtlib.Compound({k: value for k, value in self.values.items() if k not in names})

    def block_state(self) -> str:
        """An entry of a palette, as in `minecraft:ladder[facing=east]`."""
        if not self.has("Properties") or not (properties := self.compound("Properties")).values:
            return self.text("Name")
        pairs = ",".join(f"{key}={properties.text(key)}" for key in sorted(properties.values))
        return f"{self.text('Name')}[{pairs}]"

    def refusal(self, name: str, problem: str) -> InputError:
        return InputError(f"its tag {quoted(self.path + name)} {problem}")

    def _compounds_in(self, items: list[Any], name: str) -> Iterator["Tags"]:
        for number, item in enumerate(items):
            if not isinstance(item, dict):
                raise self.refusal(name, "is not a list of compounds")
            yield Tags(item, f"{self.path}{name}[{number}].")

    def _value(self, name: str, kind: Any, wanted: str) -> Any:
        if not isinstance(value := self.values.get(name), kind):
            raise self.refusal(name, "is missing" if value is None else f"is not {wanted}")
        return value


def source_of(root: Tags, extension: str, data_version_tag: str) -> dict[str, Any]:
    """What a region's `about` says of its file. A data version stands for a Minecraft release."""
    tags = {"version": "Version", "data_version": data_version_tag}
    versions = {key: root.number(tag) for key, tag in tags.items() if root.has(tag, int)}
    return {"format": extension, **versions}

"""Gates: props that fill a doorway, and take the colour of the item that opens them."""

import dataclasses
import functools
from typing import Literal

from pydantic import field_validator

from levelsmith.themes.props.tables import Cells, PartTable
from levelsmith.voxel.colors import as_hex, darkened, rgb
from levelsmith.voxel.materials import UNBREAKABLE, Material
from levelsmith.voxel.microvoxels import Prop

GateStyle = Literal["key", "small_key", "lever", "boss", "puzzle", "chest"]

GATE_SIZE = (3, 3, 1)
# It names no block, so each cell gets the block nearest to its own colour, and the lock shows.
GATE_HOST = Material("gate", "#3b3d44", "plain", resistance=UNBREAKABLE, host=True)
ITEM_COLORS = ("item", "item_light", "item_dim", "item_dark")
# The games' blocks are duller than items. The dim shade is the one that finds the block of its hue.
_DIM, _DARK = 0.85, 0.62


class GateTable(PartTable):
    size: tuple[Cells, Cells, Cells] = GATE_SIZE

    @field_validator("size")
    @classmethod
    def _fill_a_doorway(cls, size: tuple[int, int, int]) -> tuple[int, int, int]:
        if size != GATE_SIZE:
            raise ValueError(f"a gate fills a doorway, so its size is {list(GATE_SIZE)}")
        return size


@functools.lru_cache(1024)
def gate_in_color(gate: Prop, color: str) -> Prop:
    """The gate with a colour in its slots. Files tell models apart by name, so the name has it."""
    color = as_hex(color)
    highlight = "#" + bytes((channel + 255) // 2 for channel in rgb(color)).hex()
    shades = color, highlight, darkened(color, _DIM), darkened(color, _DARK)
    tints = dict(zip(ITEM_COLORS, shades, strict=True))
    return dataclasses.replace(
        gate,
        name=f"gate_{color.removeprefix('#')}_{gate.name}",
        colors=tuple(tints.get(each, each) for each in gate.colors),
    )

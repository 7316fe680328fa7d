"""A Sponge schematic (`.schem`, versions 1 to 3) as a region."""

from typing import Any

import nbtlib
import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError
from levelsmith.core.kernels import lean_kernel
from levelsmith.voxel.blocks import region_of_blocks
from levelsmith.voxel.box import Cell
from levelsmith.voxel.files.limits import MOST_STATES, check_states, checked_shape
from levelsmith.voxel.files.minecraft.tags import Tags, source_of
from levelsmith.voxel.region import Region

_NEWEST_VERSION = 3
_UNNAMED = MOST_STATES
_LONGEST_VARINT_BITS = 35
_WHOLE, _TOO_FEW, _TOO_MANY, _NOT_IN_PALETTE = range(4)


def read(root: Tags) -> Region:
    version = root.number("Version")
    if not 1 <= version <= _NEWEST_VERSION:
        raise InputError(
            f"it has .schem version {version}; versions 1 to {_NEWEST_VERSION} are read"
        )
    width, height, depth = (_side(root, name) for name in ("Width", "Height", "Length"))
    shape = checked_shape(width, height, depth)
    blocks, data_tag = (root.compound("Blocks"), "Data") if version == 3 else (root, "BlockData")
    palette = blocks.compound("Palette")
    names = [str(name) for name in palette.values]
    check_states(names)
    cells = _cells(blocks, data_tag, _places_in(palette), shape)
    listed = blocks.compounds("TileEntities" if version == 1 else "BlockEntities")
    entities = [_entity(each, version) for each in listed]
    source = source_of(root, "schem", "DataVersion")
    return region_of_blocks("minecraft", names, cells, entities=entities, about={"source": source})


def _side(root: Tags, name: str) -> int:
    """The format's sides are unsigned, though NBT has no such numbers."""
    return root.number(name) % 2**16 if root.has(name, nbtlib.Short) else root.number(name)


def _places_in(palette: Tags) -> NDArray[np.uint16]:
    """For each number that the cells may hold, its place in the palette. Numbers may have gaps."""
    places = np.full(MOST_STATES, _UNNAMED, np.uint16)
    for place, name in enumerate(palette.values):
        number = palette.number(name)
        if not 0 <= number < MOST_STATES:
            raise palette.refusal(name, f"is {number:,}; it must be 0 to {MOST_STATES - 1:,}")
        if places[number] != _UNNAMED:
            raise palette.refusal(name, f"is {number:,}, as another block's is")
        places[number] = place
    return places


def _cells(
    blocks: Tags, tag: str, places: NDArray[np.uint16], shape: tuple[int, int, int]
) -> NDArray[np.uint16]:
    cells = np.empty(shape, np.uint16)
    outcome = _decode_varints(blocks.byte_array(tag), places, cells.reshape(-1))
    if outcome == _NOT_IN_PALETTE:
        raise blocks.refusal(tag, "holds a block's number that the palette lacks")
    if outcome != _WHOLE:
        amount = "fewer" if outcome == _TOO_FEW else "more"
        raise blocks.refusal(tag, f"holds {amount} than the {cells.size:,} blocks of its size")
    return cells


@lean_kernel
def _decode_varints(
    data: NDArray[np.uint8], places: NDArray[np.uint16], cells: NDArray[np.uint16]
) -> int:
    """A number has seven bits a byte, the low ones first. The eighth says that more follow."""
    filled = number = shift = 0
    for byte in data:
        number |= (np.int64(byte) & 0x7F) << shift  # type: ignore[assignment]
        shift += 7
        if byte >= 0x80 and shift < _LONGEST_VARINT_BITS:
            continue
        if filled == len(cells):
            return _TOO_MANY
        if byte >= 0x80 or number >= len(places) or places[number] == _UNNAMED:
            return _NOT_IN_PALETTE
        cells[filled] = places[number]
        filled += 1
        number = shift = 0
    return _WHOLE if filled == len(cells) and shift == 0 else _TOO_FEW


def _entity(entry: Tags, version: int) -> tuple[Cell, Any]:
    """A block entity as Minecraft itself keeps it: its tags with an `id`, and no position."""
    tags = entry.compound("Data") if version == 3 and entry.has("Data") else entry
    entity = tags.without({"Pos", "Id", "x", "y", "z"})
    if entry.has("Id"):
        entity["id"] = nbtlib.String(entry.text("Id"))
    return entry.cell("Pos"), entity

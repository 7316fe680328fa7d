"""A region as a Sponge schematic (`.schem`, version 2) for Minecraft: Java Edition."""

import gzip
import logging
import struct
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from levelsmith.export.voxels.blocks import nbt
from levelsmith.export.voxels.blocks.block_map import BlockMap
from levelsmith.export.voxels.blocks.build import Build, check_size
from levelsmith.export.voxels.blocks.paste import SHORE_Y, check_height, plan_paste
from levelsmith.export.voxels.options import Preview, VoxelOptions
from levelsmith.voxel.files.archive import json_text
from levelsmith.voxel.region import Region

DATA_VERSION = 3465  # Minecraft 1.20.1

_LONGEST_STRING = 32_767
_ONE_BYTE = 128


def check(preview: Preview, options: VoxelOptions) -> None:
    check_size(preview.box, ".schem")
    check_height(preview.box)
    BlockMap("minecraft", options.block_map).check_materials(preview.palette)


def write(region: Region, file: BinaryIO, options: VoxelOptions) -> None:
    about = json_text(region.about)
    block_map = BlockMap("minecraft", options.block_map)
    build = Build(region, block_map)
    height, depth, width = build.ids.shape
    paste = plan_paste(region.box, build.entrance)
    x, y, z = (-each for each in paste.player)
    parts = [about[at : at + _LONGEST_STRING] for at in range(0, len(about), _LONGEST_STRING)]
    fields = {
        "Version": 2,
        "DataVersion": DATA_VERSION,
        "Width": nbt.Short(width),
        "Height": nbt.Short(height),
        "Length": nbt.Short(depth),
        # WorldEdit's `//paste -o` puts the first cell here, as if a player stood at (0, 63, 0).
        "Offset": (x, y + SHORE_Y, z),
        "Metadata": {"WEOffsetX": x, "WEOffsetY": y, "WEOffsetZ": z, "Levelsmith": parts},
        "PaletteMax": len(build.blocks),
        "Palette": {str(block): number for number, block in enumerate(build.blocks)},
        "BlockEntities": _block_entities(build, block_map),
    }
    length = build.ids.size
    if len(build.blocks) > _ONE_BYTE:
        length += sum(int(np.count_nonzero(layer >= _ONE_BYTE)) for layer in build.ids)
    # With no name and no date, the same region gives the same bytes.
    with gzip.GzipFile("", "wb", 3, file, mtime=0) as stream:
        stream.write(nbt.header(nbt.COMPOUND, "Schematic") + nbt.fields(fields))
        stream.write(nbt.header(nbt.BYTE_ARRAY, "BlockData") + struct.pack(">i", length))
        for layer in build.ids:
            stream.write(_varints(layer.ravel()))
        stream.write(nbt.END)
    logging.getLogger("levelsmith").info(paste.advice)


def _varints(ids: NDArray[np.uint16]) -> bytes:
    """Seven bits a byte, the low ones first. No palette needs more than two bytes."""
    low = ids.astype(np.uint8)
    if ids.max() >= _ONE_BYTE:
        long = np.flatnonzero(ids >= _ONE_BYTE)
        low[long] |= _ONE_BYTE
        low = np.insert(low, long + 1, ids[long] >> 7)
    return low.tobytes()


def _block_entities(build: Build, block_map: BlockMap) -> list[dict[str, Any]]:
    """Chests, banners and pots are drawn by their block entities, and are unseen without one."""
    names = {n: name for n, block in enumerate(build.blocks) if (name := block_map.entity(block))}
    entities: list[dict[str, Any]] = []
    for cells in build.cells_of(names):
        y, z, x = np.unravel_index(cells, build.ids.shape)
        rows = np.column_stack([build.ids[y, z, x], x, y, z]).tolist()
        entities += [{"Id": names[row[0]], "Pos": tuple(row[1:])} for row in rows]
    return entities

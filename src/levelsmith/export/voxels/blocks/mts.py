"""A region as a Luanti schematic (`.mts`, version 4). North is +z there, so z runs backwards."""

import logging
import struct
import zlib
from typing import BinaryIO

import numpy as np

from levelsmith.core.errors import quoted
from levelsmith.export.voxels.blocks.block_map import BlockMap
from levelsmith.export.voxels.blocks.build import Build, check_size
from levelsmith.export.voxels.options import Preview, VoxelOptions
from levelsmith.voxel.files.archive import json_text
from levelsmith.voxel.region import Region

# A layer and a node each have a chance of being placed. A node may also replace what is there.
_ALWAYS = b"\x7f"
_ALWAYS_AND_BY_FORCE = b"\xff"
_NOTE_MARK = b"LVSM"


def check(preview: Preview, options: VoxelOptions) -> None:
    check_size(preview.box, ".mts")
    BlockMap("luanti", options.block_map).check_materials(preview.palette)


def write(region: Region, file: BinaryIO, options: VoxelOptions) -> None:
    build = Build(region, BlockMap("luanti", options.block_map))
    height, depth, width = build.ids.shape
    names = list(dict.fromkeys(block.name for block in build.blocks))
    file.write(struct.pack(">4s4H", b"MTSM", 4, width, height, depth) + _ALWAYS * height)
    file.write(struct.pack(">H", len(names)))
    for name in names:
        file.write(struct.pack(">H", len(name.encode())) + name.encode())
    _name_other_mods(build)

    number_of = {name: number for number, name in enumerate(names)}
    content = np.array([number_of[block.name] for block in build.blocks], ">u2")
    param2 = np.array([block.param2 for block in build.blocks], np.uint8)
    slices = build.ids.transpose(1, 0, 2)[::-1]
    stream = zlib.compressobj(3)
    for ids in slices:
        file.write(stream.compress(content.take(ids, mode="clip").tobytes()))
    for ids in slices:
        file.write(stream.compress(_ALWAYS_AND_BY_FORCE * ids.size))
    for ids in slices:
        file.write(stream.compress(param2.take(ids, mode="clip").tobytes()))
    file.write(stream.flush())

    # The format has no metadata, but the game stops reading here. Our mod reads from the end.
    x, y, z = build.entrance or (0, 0, 0)
    note = json_text({"anchor": [x, y, depth - 1 - z], "about": region.about}).encode("ascii")
    file.write(note + struct.pack(">I", len(note)) + _NOTE_MARK)


def _name_other_mods(build: Build) -> None:
    mods = sorted({block.name.partition(":")[0] for block in build.blocks if block.shape is None})
    if mods:
        logging.getLogger("levelsmith").info(
            "The .mts has nodes that Minetest Game lacks. To place it, a game needs these mods: %s",
            ", ".join(map(quoted, mods)),
        )

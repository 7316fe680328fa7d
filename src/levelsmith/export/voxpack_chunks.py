"""One chunk as bytes, in a `.voxpack` or on its own. docs/reference/voxpack.md specifies them."""

import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from levelsmith.core.errors import InputError
from levelsmith.voxel.box import CHUNK
from levelsmith.voxel.files.archive import json_text
from levelsmith.voxel.microvoxels import Microvoxels, Model
from levelsmith.voxel.region import Region

Entry = dict[str, Any]

# zlib's own header names the operating system, and the bytes must not depend on that.
_GZIP_HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"
# A chunk is small, so setting up the usual window and tables would cost more than compressing.
_LEVEL, _GZIP_WITH_8K_WINDOW, _MEMORY_LEVEL = 3, 16 + 13, 5


def chunk_bytes(chunk: Region) -> bytes:
    """What a `.voxpack` holds for a chunk, such as `world.chunk(0, -2, 0)`."""
    x, y, z = chunk.origin
    if x % CHUNK or y % CHUNK or z % CHUNK or chunk.box.shape != (CHUNK, CHUNK, CHUNK):
        raise InputError(
            f"{chunk.box.lo} to {chunk.box.hi} is no chunk: that is a cube of {CHUNK} cells a "
            f"side, whose corner is a multiple of {CHUNK}"
        )
    voxels = chunk.voxels.tobytes()
    if len(voxels) != CHUNK**3:
        chunk.validate()
    records = model_records(chunk.microvoxels) if chunk.model_sources else []
    return encode(voxels, records, [marker.as_json() for marker in chunk.markers])


def encode(voxels: bytes, records: Sequence[str], markers: Sequence[Entry]) -> bytes:
    """One byte for a chunk of one material and nothing else; otherwise a gzip stream."""
    if records or markers:
        voxels += f'{{"records":[{",".join(records)}],"markers":{json_text(markers)}}}'.encode()
    elif voxels == voxels[:1] * len(voxels):
        return voxels[:1]
    packer = zlib.compressobj(_LEVEL, zlib.DEFLATED, _GZIP_WITH_8K_WINDOW, _MEMORY_LEVEL)
    return _GZIP_HEADER + (packer.compress(voxels) + packer.flush())[len(_GZIP_HEADER) :]


def model_id(model: Model) -> str:
    """Its name and a checksum of its looks. It is the same in every chunk, pack and world."""
    checksum = zlib.crc32(model.cells.tobytes(), zlib.crc32(",".join(model.colors).encode()))
    return f"{model.name}-{checksum:08x}"


def model_records(microvoxels: Microvoxels) -> list[str]:
    """Which model stands in which cell and how it is turned, each as a JSON object."""
    models, cells, numbers, turns = microvoxels
    ids = [json_text(model_id(model)) for model in models]
    # A large level has very many, and writing text directly is quicker than making dictionaries.
    return [
        f'{{"model":{ids[number]},"position":[{x},{y},{z}],"turn":{turn}}}'
        for x, y, z, number, turn in zip(
            *np.vstack([cells.T, numbers, turns]).tolist(), strict=True
        )
    ]

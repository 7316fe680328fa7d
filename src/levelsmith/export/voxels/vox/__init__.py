"""A region as a MagicaVoxel `.vox`: a scene of tiles, with one colour to a cell.

The format's z is up, so our (x, y, z) is its (x, -z, y).
"""

import itertools
import struct
from collections.abc import Iterator, Mapping, Sequence
from typing import BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError
from levelsmith.export.voxels.options import Preview, VoxelOptions
from levelsmith.export.voxels.vox.colors import FINISHES, Coloring, Swatch, coloring_of
from levelsmith.voxel.box import Box, Cell, cells_within
from levelsmith.voxel.files.archive import json_text
from levelsmith.voxel.region import Region

# MagicaVoxel's world reaches this far from its origin.
_REACH = 1000
LONGEST_SIDE = 2 * _REACH
# Sizes are signed 32-bit numbers, and a voxel takes four bytes.
MOST_VOXELS = 500_000_000
# A model may be 256 a side, but some readers fail at that.
_TILE = 128
_VERSION = 150
_NO_LAYER = _RESERVED = -1


class _Tile(NamedTuple):
    box: Box
    """Its sides are even, because readers disagree on where the middle of an odd side is."""
    voxels: NDArray[np.uint32]
    """The bytes x, y, z and colour of each filled cell."""


def check(preview: Preview, options: VoxelOptions) -> None:
    box = preview.box
    height, depth, width = box.shape
    if max(box.shape) > LONGEST_SIDE or box.volume > MOST_VOXELS:
        raise InputError(
            f"{width} x {height} x {depth} is too large for .vox, which holds {LONGEST_SIDE:,} "
            f"cells a side and {MOST_VOXELS:,} in all; save a smaller region, or a .voxpack"
        )


def write(region: Region, file: BinaryIO, options: VoxelOptions) -> None:
    coloring, origin = coloring_of(region), _scene_origin(region.box)
    about = {"origin": origin, "lo": region.box.lo, "hi": region.box.hi, "about": region.about}
    record = _chunk(b"LVSM", json_text(about).encode())
    file.write(b"VOX " + _ints(_VERSION) + _chunk(b"MAIN"))
    start = file.tell()
    boxes = []
    for box, voxels in _tiles(region, coloring):
        height, depth, width = box.shape
        file.write(_chunk(b"SIZE", _ints(width, depth, height)))
        file.write(_chunk(b"XYZI", _ints(len(voxels)), voxels.tobytes()))
        boxes.append(box)
    file.writelines([*_scene(boxes, origin), *_palette(coloring.swatches), record])
    # Only now is it known how much MAIN holds.
    end = file.tell()
    file.seek(start - 4)
    file.write(_ints(end - start))
    file.seek(end)


def _scene_origin(box: Box) -> Cell:
    """The world cell at the scene's (0, 0, 0): the box is centred, and on the ground if it fits."""
    (x0, y0, z0), (x1, y1, z1) = box
    return (x0 + x1) // 2, max(y0, y1 - _REACH), (z0 + z1 + 1) // 2


def _tiles(region: Region, coloring: Coloring) -> Iterator[_Tile]:
    """Every tile that holds something. If none does, one empty tile, since a file needs a model."""
    (x0, y0, z0), (x1, y1, z1) = region.box
    ys, zs, xs = (np.arange(min(_TILE, _even(side)), dtype="<u4") for side in region.box.shape)
    # Each cell's x, y and z in a tile, as the first three bytes of its voxel.
    places = ys[:, None, None] << 16 | zs[:, None] << 8 | xs
    found = False
    # The format's y runs north, so tiles start from the south.
    for y, z, x in itertools.product(
        range(y0, y1, _TILE), range(z1, z0, -_TILE), range(x0, x1, _TILE)
    ):
        part = region.part(Box((x, y, z - _TILE), (x + _TILE, y + _TILE, z)))
        colors = _colors(part, coloring)[:, ::-1]
        height, depth, width = colors.shape
        filled = colors != 0
        if filled.any():
            voxels = places[:height, :depth, :width][filled]
            voxels.view(np.uint8)[3::4] = colors[filled]
            lo, hi = (x, y, z - _even(depth)), (x + _even(width), y + _even(height), z)
            yield _Tile(Box(lo, hi), voxels)
            found = True
    if not found:
        yield _Tile(Box((x0, y0, z1 - 2), (x0 + 2, y0 + 2, z1)), np.zeros(0, np.uint32))


def _even(side: int) -> int:
    return side + side % 2


def _colors(part: Region, coloring: Coloring) -> NDArray[np.uint8]:
    colors = part.voxels.copy()
    for value, material in enumerate(part.palette.materials):
        if value and material.kind == "air":
            colors[colors == value] = 0
    inside = cells_within(coloring.cells, part.box)
    x, y, z = (coloring.cells[inside] - part.origin).T
    colors[y, z, x] = coloring.colors[inside]
    return colors


def _scene(tiles: Sequence[Box], origin: Cell) -> Iterator[bytes]:
    """A root, its group, and under that a transform and a shape for each tile."""
    nodes = range(2, 2 + 2 * len(tiles), 2)
    yield _transform(0, {}, _NO_LAYER, {})
    yield _chunk(b"nGRP", _ints(1), _texts({}), _ints(len(nodes), *nodes))
    for model, (node, tile) in enumerate(zip(nodes, tiles, strict=True)):
        x, y, z = ((lo + hi) // 2 - zero for lo, hi, zero in zip(*tile, origin, strict=True))
        yield _transform(node, {"_name": f"tile {model}"}, 0, {"_t": f"{x} {-z} {y}"})
        yield _chunk(b"nSHP", _ints(node + 1), _texts({}), _ints(1, model), _texts({}))
    yield _chunk(b"LAYR", _ints(0), _texts({"_name": "level"}), _ints(_RESERVED))


def _transform(node: int, names: Mapping[str, str], layer: int, frame: Mapping[str, str]) -> bytes:
    """A node with one frame, whose child is the next node."""
    links = _ints(node + 1, _RESERVED, layer, 1)
    return _chunk(b"nTRN", _ints(node), _texts(names), links, _texts(frame))


def _palette(swatches: Sequence[Swatch]) -> Iterator[bytes]:
    colors = b"".join(bytes([*each.rgb, 255]) for each in swatches)
    yield _chunk(b"RGBA", colors, b"\x4b\x4b\x4b\xff" * (256 - len(swatches)))
    for number, swatch in enumerate(swatches, 1):
        yield _chunk(b"MATL", _ints(number), _texts(FINISHES[swatch.finish]))


def _chunk(name: bytes, *parts: bytes) -> bytes:
    return b"".join([name, _ints(sum(map(len, parts)), 0), *parts])


def _ints(*numbers: int) -> bytes:
    return struct.pack(f"<{len(numbers)}i", *numbers)


def _texts(pairs: Mapping[str, str]) -> bytes:
    texts = [text.encode() for pair in pairs.items() for text in pair]
    return _ints(len(pairs)) + b"".join(_ints(len(text)) + text for text in texts)

"""A Litematica file (`.litematic`) as one region, in which all of the file's own are placed."""

import itertools

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError
from levelsmith.core.kernels import lean_kernel
from levelsmith.voxel.blocks import region_of_blocks
from levelsmith.voxel.box import Box
from levelsmith.voxel.files.limits import MOST_CELLS, check_states, checked_shape
from levelsmith.voxel.files.minecraft.tags import VOID, Tags, source_of
from levelsmith.voxel.region import Region

_NEWEST_VERSION = 7
_FEWEST_BITS = 2


def read(root: Tags) -> Region:
    version = root.number("Version")
    if not 1 <= version <= _NEWEST_VERSION:
        raise InputError(
            f"it has .litematic version {version}; versions 1 to {_NEWEST_VERSION} are read"
        )
    regions = root.compound("Regions")
    parts = [regions.compound(name) for name in regions.values]
    if not parts:
        raise root.refusal("Regions", "is empty")
    boxes = [_box(part) for part in parts]
    x0, y0, z0 = (min(box.lo[axis] for box in boxes) for axis in range(3))
    x1, y1, z1 = (max(box.hi[axis] for box in boxes) for axis in range(3))
    shape = checked_shape(x1 - x0, y1 - y0, z1 - z0)
    if sum(box.volume for box in boxes) > MOST_CELLS:
        raise InputError(f"its regions hold more than the limit of {MOST_CELLS:,} cells together")

    # What lies between regions is void. Where they overlap, the later one counts.
    palettes = [[e.block_state() for e in part.compounds("BlockStatePalette")] for part in parts]
    names = list(dict.fromkeys(itertools.chain([VOID], *palettes)))
    check_states(names)
    numbers = {name: number for number, name in enumerate(names)}
    cells = np.zeros(shape, np.uint16)
    entities = {}
    for part, box, states in zip(parts, boxes, palettes, strict=True):
        palette = np.array([numbers[state] for state in states], np.uint16)
        _fill(cells[box.slices((x0, y0, z0))], part, palette)
        for entry in part.compounds("TileEntities"):
            x, y, z = entry.own_cell()
            cell = box.lo[0] + x - x0, box.lo[1] + y - y0, box.lo[2] + z - z0
            tags = entry.compound("TileNBT") if entry.has("TileNBT") else entry
            entities[cell] = tags.without({"x", "y", "z"})
    about = {"source": source_of(root, "litematic", "MinecraftDataVersion")}
    return region_of_blocks("minecraft", names, cells, entities=[*entities.items()], about=about)


def _box(part: Tags) -> Box:
    """A region's position is the corner that was picked first, so its size may be negative."""
    corner, size = part.cell("Position"), part.cell("Size")
    if 0 in size:
        raise part.refusal("Size", f"is {size}, which holds no cell")
    x, y, z = (at + side + (-1 if side > 0 else 1) for at, side in zip(corner, size, strict=True))
    return Box.spanning(corner, (x, y, z))


def _fill(cells: NDArray[np.uint16], part: Tags, palette: NDArray[np.uint16]) -> None:
    bits = max(_FEWEST_BITS, (len(palette) - 1).bit_length())
    longs, needed = part.long_array("BlockStates"), -(-cells.size * bits // 64)
    # Some writers round a whole number of longs up by one.
    if not needed <= len(longs) <= needed + 1:
        raise part.refusal(
            "BlockStates", f"holds {len(longs):,} longs; its size and palette need {needed:,}"
        )
    if not _unpack(longs.view(np.uint64), bits, palette, cells):
        raise part.refusal("BlockStates", "holds a block's number that the palette lacks")


@lean_kernel
def _unpack(
    longs: NDArray[np.uint64], bits: int, palette: NDArray[np.uint16], cells: NDArray[np.uint16]
) -> bool:
    """Numbers of `bits` bits follow each other from the low end, and may span two longs."""
    mask, at = np.uint64((1 << bits) - 1), 0
    for y in range(cells.shape[0]):
        for z in range(cells.shape[1]):
            for x in range(cells.shape[2]):
                word, shift = at >> 6, at & 63
                number = longs[word] >> np.uint64(shift)
                if shift + bits > 64:
                    number |= longs[word + 1] << np.uint64(64 - shift)
                if number & mask >= np.uint64(len(palette)):
                    return False
                cells[y, z, x] = palette[number & mask]
                at += bits
    return True

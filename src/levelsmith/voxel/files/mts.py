"""A Luanti schematic (`.mts`, versions 1 to 4) as a region."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError
from levelsmith.voxel.blocks import region_of_blocks
from levelsmith.voxel.files.cursor import Cursor
from levelsmith.voxel.files.inflating import inflated
from levelsmith.voxel.files.limits import LARGEST_UNPACKED, check_states, checked_shape
from levelsmith.voxel.region import Region

MARK = b"MTSM"

_NEWEST_VERSION = 4
# A node is an id of two bytes, its chance of being placed, and its param2.
_NODE_BYTES = 4
# Luanti's name for a cell that is left as it was.
_VOID = "ignore"


def read(data: bytes) -> Region:
    header = Cursor(data, "its header")
    _, version, width, height, depth = header.unpack(">4s4H")
    if not 1 <= version <= _NEWEST_VERSION:
        raise InputError(f"it has .mts version {version}; versions 1 to {_NEWEST_VERSION} are read")
    count = math.prod(checked_shape(width, height, depth))
    if version >= 3:
        # Each layer has a chance of being placed. A build is read with all of them.
        header.take(height)
    names = [header.text(">H") for _ in range(header.number(">H"))]
    check_states([*names, _VOID])

    def arranged(values: NDArray[Any]) -> NDArray[Any]:
        """The file runs [z, y, x], and its z runs north where ours runs south."""
        return values.reshape(depth, height, width)[::-1].transpose(1, 0, 2)

    ids, chances, param2 = np.split(_nodes(header.rest, count), [2 * count, 3 * count])
    cells = arranged(ids.view(">u2")).astype(np.uint16, order="C")
    if cells.max() >= len(names):
        raise InputError(f"a cell holds node number {cells.max()}, but it names {len(names)} nodes")
    never_placed = _never_placed(chances, version)
    if never_placed.any():
        names += [] if _VOID in names else [_VOID]
        np.putmask(cells, arranged(never_placed), names.index(_VOID))
    turns = arranged(param2).astype(np.uint8, order="C")
    about = {"source": {"format": "mts", "version": version}}
    return region_of_blocks("luanti", names, cells, param2=turns, about=about)


def _nodes(packed: memoryview, count: int) -> NDArray[np.uint8]:
    needed = count * _NODE_BYTES
    if needed > LARGEST_UNPACKED:
        raise InputError(
            f"its {count:,} nodes unpack to more than the limit of {LARGEST_UNPACKED:,} bytes, "
            "so save a smaller part of it"
        )
    content = inflated(packed, needed, f"it unpacks to more than the {count:,} nodes of its size")
    nodes = np.frombuffer(content.getbuffer(), np.uint8)
    if len(nodes) < needed:
        raise InputError(f"it holds fewer than the {count:,} nodes of its size")
    return nodes


def _never_placed(chances: NDArray[np.uint8], version: int) -> NDArray[np.bool_]:
    if version == 1:
        # Here a chance of 0 meant "always". Luanti halves the others, so 1 comes to nothing.
        return np.equal(chances, 1)
    if version < 4:
        return np.less(chances, 2)
    # The highest bit says whether the node replaces what is there.
    return np.asarray(chances & 0x7F == 0)

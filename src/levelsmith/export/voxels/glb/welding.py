"""Corners that are alike become one vertex, which makes a mesh of cubes much smaller."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import lean_kernel
from levelsmith.voxel.mesh import TRIANGLES

Numbers = NDArray[np.int32]

# An odd number near 2**64 over the golden ratio, which scatters keys that differ in few bits.
_SCATTER = np.uint64(0x9E3779B97F4A7C15)


def welded(points: NDArray[Any], *traits: NDArray[Any]) -> tuple[Numbers, Numbers]:
    """The first corner of each distinct vertex, and the number of each corner's vertex.

    `points` is [quad, corner, xyz] in whole numbers, and each trait is [quad, corner or 1].
    """
    keys = np.empty((*points.shape[:2], 3 + len(traits)), np.int32)
    for column, values in enumerate([*np.moveaxis(points, 2, 0), *traits]):
        keys[..., column] = values
    keys = keys.reshape(-1, keys.shape[2])
    firsts, numbers = np.empty((2, len(keys)), np.int32)
    table = np.full(2 << len(keys).bit_length(), -1, np.int32)
    count = _number_keys(keys, table, firsts, numbers)
    return firsts[:count], numbers.reshape(points.shape[:2])


def triangles_of(quads: Numbers) -> Numbers:
    """[triangle, corner], from the vertices of [quad, corner]."""
    return quads.take(TRIANGLES, axis=1).reshape(-1, 3)


@lean_kernel
def _number_keys(keys: Numbers, table: Numbers, firsts: Numbers, numbers: Numbers) -> int:
    count, mask = 0, len(table) - 1
    for row in range(len(keys)):
        digest = np.uint64(0)
        for column in range(keys.shape[1]):
            digest = (digest + np.uint64(keys[row, column])) * _SCATTER
        slot = np.int64(digest >> np.uint64(32)) & mask
        while table[slot] >= 0:
            other, is_alike = firsts[table[slot]], True
            for column in range(keys.shape[1]):
                is_alike &= keys[other, column] == keys[row, column]
            if is_alike:
                break
            slot = (slot + 1) & mask
        if table[slot] < 0:
            table[slot], firsts[count] = count, row
            count += 1
        numbers[row] = table[slot]
    return count

"""What a plane's tiles cannot say: the edges that stop a step, and the links to other planes."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from levelsmith.export.voxels.tiled.columns import beside
from levelsmith.export.voxels.tiled.planes import Flat
from levelsmith.export.voxels.tiled.shapes import rectangle

# In tiles.
_THICKNESS = 1 / 8
_DIRECTIONS = {(0, 1): "east", (0, -1): "west", (1, 0): "south", (-1, 0): "north"}


def edges_of(flat: Flat, number: int) -> Iterator[dict[str, Any]]:
    """Between two open tiles: a `wall` that nobody crosses, or a one-way `ledge`."""
    plane = flat.planes[number]
    is_open = plane.is_open
    for dz, dx in ((0, 1), (1, 0)):
        # Each edge is named by the tile to its west, or to its north.
        onward, back = plane.exits[dz, dx], beside(plane.exits[-dz, -dx], dz, dx)
        between = is_open & beside(is_open, dz, dx)
        for kind, direction, mask in (
            ("wall", None, between & ~onward & ~back),
            ("ledge", _DIRECTIONS[dz, dx], onward & ~back),
            ("ledge", _DIRECTIONS[-dz, -dx], back & ~onward),
        ):
            change = np.diff(np.pad(mask.T if dx else mask, ((0, 0), (1, 1))))
            ends = np.column_stack(np.divmod(np.flatnonzero(change), change.shape[1]))
            for (line, first), (_, last) in ends.reshape(-1, 2, 2).tolist():
                across = line + 1 - _THICKNESS / 2
                corner = (across, first) if dx else (first, across)
                size = (_THICKNESS, last - first) if dx else (last - first, _THICKNESS)
                yield rectangle(kind, "", corner, size, direction=direction)


def links_of(flat: Flat, number: int) -> Iterator[dict[str, Any]]:
    """A strip along the side by which a tile is left for another plane, or a ladder's tile."""
    leaving = flat.links[flat.links[:, 0] == number]
    for _, z, x, plane, end_z, end_x in np.unique(leaving, axis=0).tolist():
        dz, dx = end_z - z, end_x - x
        corner = x + (dx > 0) * (1 - 2 * _THICKNESS), z + (dz > 0) * (1 - 2 * _THICKNESS)
        size = (2 * _THICKNESS if dx else 1), (2 * _THICKNESS if dz else 1)
        kind = "link" if dz or dx else "climb"
        yield rectangle(kind, "", corner, size, to=flat.planes[plane].name, to_x=end_x, to_y=end_z)

"""Nodes of the scene's tree. Groups stand at the scene's origin, and all others have a place."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelsmith.export.voxels.glb.document import Gltf
from levelsmith.voxel.box import Box, Cell

# Godot gives a node whose name ends so a static body in the shape of its mesh.
COLLIDES = "-col"
# With this ending, the body takes the place of the mesh.
ONLY_COLLIDES = "-colonly"

# Engines place things in 32-bit floats, so a far region is moved home in steps of this size.
_HOME_STEP = 4096
_HALF_ROOT = 0.70710678
# Quarter turns about y, as quaternions.
_ROTATIONS = [
    (0, y, 0, w) for y, w in ((0, 1), (_HALF_ROOT, _HALF_ROOT), (1, 0), (-_HALF_ROOT, _HALF_ROOT))
]


def origin_of(box: Box) -> NDArray[np.int64]:
    """The world cell at the scene's (0, 0, 0)."""
    middle = np.add(box.lo, box.hi) // 2
    return np.asarray((middle + _HOME_STEP // 2) // _HOME_STEP * _HOME_STEP, np.int64)


class Nodes:
    """Each method adds a node, and returns its number."""

    def __init__(self, gltf: Gltf, box: Box, scale: float) -> None:
        self._gltf, self._scale = gltf, scale
        self.origin: list[int] = origin_of(box).tolist()

    def group(self, name: str, children: Iterable[int], **entry: Any) -> int:
        return self._gltf.add("nodes", name=name, children=list(children), **entry)

    def placed(
        self,
        name: str,
        point: Iterable[float],
        turn: int | None = None,
        parent_at: Cell | None = None,
        **entry: Any,
    ) -> int:
        """A node at a point of the world. `parent_at` is needed if its parent is no group."""
        if turn:
            entry["rotation"] = _ROTATIONS[turn]
        start = self.origin if parent_at is None else parent_at
        translation = [float(a - b) * self._scale for a, b in zip(point, start, strict=True)]
        return self._gltf.add("nodes", name=name, translation=translation, **entry)

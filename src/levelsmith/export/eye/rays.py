"""Casting rays through cubes and microvoxel models, one cell at a time."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import jitable, lean_kernel
from levelsmith.export.eye.scene import Solids
from levelsmith.voxel.mesh import CLEAR, OPAQUE
from levelsmith.voxel.microvoxels import MICRO

Floats = NDArray[np.float64]
_Vector = tuple[float, float, float]

# A ray is moved this far past each boundary, so that it lies within the next cell.
_NUDGE = 1e-6


class Hits(NamedTuple):
    """For each ray: what it meets first, how far away, and on which of `mesh.NORMALS`."""

    paint: NDArray[np.int32]
    """0 where it meets nothing."""
    distance: Floats
    face: NDArray[np.int32]


def cast(solids: Solids, origins: Floats, rays: Floats) -> tuple[Hits, Hits]:
    """What is opaque, and what is clear before it. Origins count from the solids' first cell."""
    opaque, clear = (
        Hits(np.zeros(len(rays), np.int32), np.zeros(len(rays)), np.zeros(len(rays), np.int32))
        for _ in range(2)
    )
    starts = np.array(np.broadcast_to(origins, rays.shape), np.float64, order="C")
    _cast(solids, starts, np.where(rays == 0, 1e-12, rays).astype(np.float64), opaque, clear)
    return opaque, clear


@jitable
def _cell(start: _Vector, ray: _Vector, distance: float, scale: int) -> tuple[int, int, int]:
    return (
        int(np.floor((start[0] + ray[0] * distance) * scale)),
        int(np.floor((start[1] + ray[1] * distance) * scale)),
        int(np.floor((start[2] + ray[2] * distance) * scale)),
    )


@jitable
def _leave(start: _Vector, ray: _Vector, distance: float, scale: int) -> tuple[float, int]:
    """Where a ray enters the next cell of a grid of `scale` to a voxel, and through which face."""
    cell, nearest, face = _cell(start, ray, distance, scale), np.inf, 0
    for axis in range(3):
        rises = int(ray[axis] > 0)
        reach = ((cell[axis] + rises) / scale - start[axis]) / ray[axis]
        if reach < nearest:
            nearest, face = reach, 2 * axis + rises
    return max(nearest, distance) + _NUDGE, face


@lean_kernel
def _cast(solids: Solids, origins: Floats, rays: Floats, opaque: Hits, clear: Hits) -> None:
    height, depth, width = solids.cubes.shape
    for i in range(len(rays)):
        start = origins[i, 0], origins[i, 1], origins[i, 2]
        ray = rays[i, 0], rays[i, 1], rays[i, 2]
        distance, face, paint = 0.0, 0, 0
        while paint == 0:
            x, y, z = _cell(start, ray, distance, 1)
            if not (0 <= x < width and 0 <= y < height and 0 <= z < depth):
                break
            value, model = solids.cubes[y, z, x], solids.model_at[y, z, x]
            if solids.looks[value] == CLEAR and clear.paint[i] == 0:
                clear.paint[i], clear.distance[i], clear.face[i] = value, distance, face
            if solids.looks[value] == OPAQUE:
                paint = int(value)
            elif model:
                u, v, w = _cell(start, ray, distance, MICRO)
                paint = int(solids.models[model, v % MICRO, w % MICRO, u % MICRO])
            if paint == 0:
                distance, face = _leave(start, ray, distance, MICRO if model else 1)
        opaque.paint[i], opaque.distance[i], opaque.face[i] = paint, distance, face

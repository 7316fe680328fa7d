"""Casting rays through cubes and microvoxel models, one cell at a time."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import inlined, lean_kernel
from levelsmith.export.eye.scene import Solids
from levelsmith.voxel.box import Cell
from levelsmith.voxel.mesh import CLEAR, OPAQUE
from levelsmith.voxel.microvoxels import MICRO

Floats = NDArray[np.float32]
"""Vectors and colours are [component, ray], so that NumPy works along whole rows."""

_Vector = tuple[float, float, float]

# A ray that enters a model's box is looked at this far past its side, so that it lies within.
_NUDGE = 1e-6


class Hits(NamedTuple):
    """For each ray: what it meets first, how far away, and on which of `mesh.NORMALS`."""

    paint: NDArray[np.int32]
    """0 where it meets nothing."""
    distance: Floats
    face: NDArray[np.int32]


def cast(solids: Solids, origins: Floats, rays: Floats) -> tuple[Hits, Hits]:
    """What is opaque, and what is clear before it. Origins count from the solids' first cell.

    Either the origins or the rays may be one column that serves for all.
    """
    rays = np.where(rays == 0, np.float32(1e-12), rays)
    starts, rays = (
        np.array(it, np.float32, order="C") for it in np.broadcast_arrays(origins, rays)
    )
    opaque, clear = (
        Hits(*(np.zeros(rays.shape[1], kind) for kind in (np.int32, np.float32, np.int32)))  # type: ignore[arg-type]
        for _ in range(2)
    )
    _cast(solids, starts, rays, opaque, clear)
    return opaque, clear


@inlined
def _next(cell: Cell, side: float, start: _Vector, pace: _Vector) -> tuple[Cell, float, int]:
    """The cell that a ray enters next in a grid of this side, how far on, and through which face.

    `pace` is how far the ray goes for each voxel along each axis.
    """
    x, y, z = cell
    east, up, south = int(pace[0] > 0), int(pace[1] > 0), int(pace[2] > 0)
    to_x = ((x + east) * side - start[0]) * pace[0]
    to_y = ((y + up) * side - start[1]) * pace[1]
    to_z = ((z + south) * side - start[2]) * pace[2]
    if to_x <= to_y and to_x <= to_z:
        return (x + 2 * east - 1, y, z), to_x, east
    if to_y <= to_z:
        return (x, y + 2 * up - 1, z), to_y, 2 + up
    return (x, y, z + 2 * south - 1), to_z, 4 + south


@inlined
def _in_model(
    solids: Solids, model: int, start: _Vector, ray: _Vector, pace: _Vector, near: float, face: int
) -> tuple[int, float, int]:
    """The hit of a ray that has come `near` to a model's cell. `start` counts from that cell."""
    # Most models fill little of their cell, so the walk begins and ends at the box around them.
    bounds, far = solids.bounds, np.inf
    for axis in range(3):
        rises = int(pace[axis] > 0)
        enters = (bounds[model, 1 - rises, axis] / MICRO - start[axis]) * pace[axis]
        leaves = (bounds[model, rises, axis] / MICRO - start[axis]) * pace[axis]
        if enters > near:
            near, face = enters, 2 * axis + rises
        far = leaves if leaves < far else far
    cell = (
        math.floor((start[0] + ray[0] * (near + _NUDGE)) * MICRO),
        math.floor((start[1] + ray[1] * (near + _NUDGE)) * MICRO),
        math.floor((start[2] + ray[2] * (near + _NUDGE)) * MICRO),
    )
    while near < far:
        x, y, z = cell
        if 0 <= x < MICRO and 0 <= y < MICRO and 0 <= z < MICRO and solids.models[model, y, z, x]:
            return np.int64(solids.models[model, y, z, x]), near, face  # type: ignore[return-value]
        cell, near, face = _next(cell, 1 / MICRO, start, pace)
    return 0, near, face


@lean_kernel
def _cast(solids: Solids, origins: Floats, rays: Floats, opaque: Hits, clear: Hits) -> None:
    height, depth, width = solids.cubes.shape
    for i in range(rays.shape[1]):
        start = np.float64(origins[0, i]), np.float64(origins[1, i]), np.float64(origins[2, i])
        ray = np.float64(rays[0, i]), np.float64(rays[1, i]), np.float64(rays[2, i])
        pace = 1 / ray[0], 1 / ray[1], 1 / ray[2]
        x, y, z = math.floor(start[0]), math.floor(start[1]), math.floor(start[2])
        distance, face = 0.0, 0
        while 0 <= x < width and 0 <= y < height and 0 <= z < depth:
            value, model = solids.cubes[y, z, x], solids.model_at[y, z, x]
            if solids.looks[value] == OPAQUE:
                opaque.paint[i], opaque.distance[i], opaque.face[i] = value, distance, face
                break
            if solids.looks[value] == CLEAR and clear.paint[i] == 0:
                clear.paint[i], clear.distance[i], clear.face[i] = value, distance, face
            if model:
                own = start[0] - x, start[1] - y, start[2] - z
                hit = _in_model(solids, model, own, ray, pace, distance, face)
                if hit[0]:
                    opaque.paint[i], opaque.distance[i], opaque.face[i] = hit
                    break
            (x, y, z), distance, face = _next((x, y, z), 1.0, start, pace)

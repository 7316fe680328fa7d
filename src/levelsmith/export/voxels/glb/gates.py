"""Gates, lifted out of the level so that a game can remove each and leave a whole doorway."""

import bisect
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from levelsmith.quest import Gate
from levelsmith.voxel.box import Box
from levelsmith.voxel.light import Light
from levelsmith.voxel.mesh import Quads
from levelsmith.voxel.mesh_region import mesh_box
from levelsmith.voxel.microvoxels import Microvoxels
from levelsmith.voxel.region import Region


def mesh_gate(region: Region, box: Box, light: Light | None) -> Quads:
    """The solid cubes in a gate's box, closed on every side, since a game may slide them."""
    part = region.part(box)
    return mesh_box(_with_voxels(region, box, part.voxels * _is_solid(part)), box, light)


def corners_of(gates: Sequence[Gate]) -> NDArray[np.int64]:
    """A large tomb has thousands, and each chunk must find its own among them."""
    return np.array([gate.box for gate in gates], np.int64).reshape(-1, 2, 3)


def with_gates_open(region: Region, box: Box, corners: NDArray[np.int64]) -> Region:
    """A region from which to mesh the box, in which the gates in and beside the box are gone."""
    near = box.grown(1, 1, 1).overlap(region.box)
    meets = ((corners[:, 0] < near.hi) & (corners[:, 1] > near.lo)).all(axis=1)
    doorways = [Box(tuple(lo), tuple(hi)).overlap(near) for lo, hi in corners[meets].tolist()]
    if not doorways:
        return region
    opened = _with_voxels(region, near, region.part(near).voxels.copy())
    for doorway in map(opened.part, doorways):
        doorway.voxels[_is_solid(doorway)] = 0
    return opened


def _is_solid(region: Region) -> NDArray[np.bool_]:
    return np.asarray(region.palette.table(lambda each: each.kind == "solid")[region.voxels], bool)


def _with_voxels(region: Region, box: Box, voxels: NDArray[np.uint8]) -> Region:
    """It keeps the region's models, since a cell that has one gets no cube."""
    models, cells, numbers, turns = region.microvoxels
    # The records run by height, so those of the box's layers are found without reading them all.
    rows = slice(*(bisect.bisect_left(cells[:, 1], y) for y in (box.lo[1], box.hi[1])))
    records = Microvoxels(models, cells[rows], numbers[rows], turns[rows])
    return Region.holding(box, voxels, region.palette, microvoxels=records)

"""Gates, lifted out of the level so that a game can remove each and leave a whole doorway."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from levelsmith.quest import Gate
from levelsmith.voxel.box import Box
from levelsmith.voxel.light import Light
from levelsmith.voxel.mesh import Quads
from levelsmith.voxel.mesh_region import mesh_box
from levelsmith.voxel.region import Region


def mesh_gate(region: Region, box: Box, light: Light | None) -> Quads:
    """The solid cubes in a gate's box, closed on every side, since a game may slide them."""
    part = region.part(box)
    return mesh_box(_with_voxels(region, box, part.voxels * _is_solid(part)), box, light)


def with_gates_open(region: Region, box: Box, gates: Sequence[Gate]) -> Region:
    """A region from which to mesh the box, in which the gates in and beside the box are gone."""
    near = box.grown(1, 1, 1).overlap(region.box)
    doorways = [gate.box.overlap(near) for gate in gates if gate.box.meets(near)]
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
    return Region.holding(box, voxels, region.palette, microvoxels=region.microvoxels)

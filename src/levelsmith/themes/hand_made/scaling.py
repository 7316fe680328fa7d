"""Bringing a model to the size of a dungeon's cells."""

import numpy as np

from levelsmith.core.errors import InputError
from levelsmith.voxel.box import Box
from levelsmith.voxel.region import Region


def shrunk(model: Region, scale: int) -> Region:
    """Each cube of `scale` voxels becomes a cell of its commonest material.

    The cell stays empty if the cube holds less than half of a wall one voxel thick.
    """
    if scale == 1:
        return model
    if model.memories:
        raise InputError(
            "it is made of a game's blocks, which are one to a cell; leave out `scale`"
        )
    height, depth, width = shape = [-(-side // scale) for side in model.box.shape]
    y, z, x = found = np.nonzero(model.voxels)
    cells = np.ravel_multi_index((y // scale, z // scale, x // scale), shape)
    materials = len(model.palette.materials)
    pairs, counts = np.unique(cells * materials + model.voxels[found], return_counts=True)

    pairs = pairs[np.argsort(-counts, kind="stable")]
    _, firsts = np.unique(pairs // materials, return_index=True)
    commonest = pairs[firsts]
    voxels = np.zeros(height * depth * width, np.uint8)
    voxels[commonest // materials] = commonest % materials
    voxels[2 * np.bincount(cells, minlength=voxels.size) < scale * scale] = 0
    return Region(Box((0, 0, 0), (width, height, depth)), voxels.reshape(shape), model.palette)

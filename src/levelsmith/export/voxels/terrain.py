"""Leaving out the terrain around what was built."""

import dataclasses

from levelsmith.quest import quest_of
from levelsmith.voxel.region import Region
from levelsmith.voxel.world import World


def is_buried(level: Region | World) -> bool:
    """Whether nothing of a level shows above the ground, as its generator says in `about`."""
    return level.about.get("buried") is True


def without_terrain(region: Region) -> Region:
    """A copy in which the terrain is air. A gate stays, even if it is a plug of sand."""
    change = region.palette.change(("terrain",), "air")
    voxels = region.voxels.copy()
    # A look-up widens its indices eightfold, so it is done a layer at a time.
    for layer in voxels:
        change.take(layer, out=layer)
    if quest := quest_of(region):
        for gate in quest.gates:
            cells = gate.box.slices(region.origin)
            voxels[cells] = region.voxels[cells]
    return dataclasses.replace(region, voxels=voxels)

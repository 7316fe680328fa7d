"""Leaving out the terrain around what was built."""

import dataclasses

from levelsmith.quest import quest_of
from levelsmith.quest.grounds import grounds_of
from levelsmith.voxel.region import Region
from levelsmith.voxel.world import World


def is_buried(level: Region | World) -> bool:
    """Whether all but a level's way in lies under the ground, as its generator says in `about`."""
    return level.about.get("buried") is True


def without_terrain(region: Region) -> Region:
    """A copy in which the terrain is air. A gate stays, and so does the yard of a way in."""
    change = region.palette.change(("terrain",), "air")
    voxels = region.voxels.copy()
    # A look-up widens its indices eightfold, so it is done a layer at a time.
    for layer in voxels:
        change.take(layer, out=layer)
    quest, grounds = quest_of(region), grounds_of(region)
    kept = [gate.box for gate in quest.gates] if quest else []
    for box in [*kept, grounds] if grounds else kept:
        cells = box.slices(region.origin)
        voxels[cells] = region.voxels[cells]
    return dataclasses.replace(region, voxels=voxels)

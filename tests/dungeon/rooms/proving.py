"""What must hold of any room, read from its voxels. `python -m` this module for a long sweep."""

import sys

import numpy as np

from levelsmith import quest
from levelsmith.themes import load_theme
from levelsmith.voxel import Box
from levelsmith.voxel.box import stepped
from levelsmith.voxel.walking.walk import Walk
from tests.dungeon.rooms.single_rooms import built, random_room


def faults_of(room, region, pickups):
    start, goal = room.doorways[0].cell, room.doorways[-1].cell
    verdict = quest.check(region, quest.Quest(start, goal, pickups=tuple(pickups)))
    faults = [f"{each.rule} at {each.cell}" for each in verdict.failures]
    walk = Walk(region, start)
    faults += [f"stranded at {cell}" for cell in walk.cells(returning=False).tolist()[:1]]
    spawns = [marker.position for marker in region.markers if marker.kind == "spawn"]
    cells = [*spawns, *(doorway.cell for doorway in room.doorways)]
    faults += [f"cut off at {cell}" for cell in cells if not walk.returns_from(cell)]
    for cell, turn in room.doorways:
        way = Box.strip(stepped(cell, turn, 1), turn, 2, 1, 3)
        slab = region.part(way.layer(room.y - 1)).voxels
        if region.part(way).voxels.any() or not region.palette.firm[slab].all():
            faults.append(f"no way in from {cell}")
    rock = np.full_like(region.voxels, region.voxels[0, 0, 0])
    shell = room.space.grown(1, 1, 1).slices(region.origin)
    rock[shell] = region.voxels[shell]
    if (rock != region.voxels).any():
        faults.append("painted outside its shell")
    is_open = region.palette.firm[region.voxels] == 0
    is_open[room.space.slices(region.origin)] = False
    if is_open.sum() != 9 * len(room.doorways):
        faults.append("its shell is open")
    return faults


def sweep(seeds, theme):
    """The faults of each seed that has any."""
    rooms = {seed: random_room(seed, theme) for seed in seeds}
    faults = {seed: faults_of(room, *built(room, theme, seed)) for seed, room in rooms.items()}
    return {seed: found for seed, found in faults.items() if found}


if __name__ == "__main__":
    count = int(sys.argv[1])
    failed = sweep(range(count), load_theme())
    print(*failed.items(), f"{len(failed)} of {count} rooms failed", sep="\n")
    sys.exit(bool(failed))

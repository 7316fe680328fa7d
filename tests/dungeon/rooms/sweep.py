"""What must hold of any room, read from its voxels. `make sweep` tries thousands."""

import sys
import tempfile
from pathlib import Path

import numpy as np

from levelsmith import quest
from levelsmith.themes import built_in_themes, load_theme
from levelsmith.voxel import Box
from levelsmith.voxel.box import stepped
from levelsmith.voxel.walking.walk import Walk
from tests.dungeon.rooms.single_rooms import built, random_room

PLACES = ["rows", "corners", "piers", "edges", "bays", "walls", "grid", "scattered"]
# The size and support of props that make steps, cliffs and ledges out of a room's furniture.
ODD_PROPS = {
    "low": ([1, 1, 1], "floor"),
    "tall": ([1, 2, 1], "floor"),
    "tower": ([1, 3, 1], "none"),
    "spire": ([1, 4, 1], "none"),
    "slab": ([3, 1, 2], "floor"),
    "shelf": ([2, 1, 1], "wall"),
    "boss": ([1, 2, 1], "ceiling"),
}


def cluttered_theme(folder):
    """The crypt, with solid props of every height wherever one is allowed."""
    lines = ['extends = "crypt"', "furniture = ["]
    for number, place in enumerate(PLACES):
        groups = [*ODD_PROPS, "low tall tower spire / spire> . low< slab^"]
        if place in ("rows", "edges", "grid"):
            groups.remove("shelf")
        lines += [f'{{ at = "{place}", props = {groups}, chance = 0.7, height = {number % 3} }},']
    lines += ["]"]
    for name, (size, support) in ODD_PROPS.items():
        shape = f'{{ box = {[0, 0, 0, *(16 * side for side in size)]}, color = "#888" }}'
        lines += [f'props.{name} = {{ size = {size}, support = "{support}", shapes = [{shape}] }}']
    (folder / "theme.toml").write_text("\n".join(lines))
    return load_theme(folder)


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
        # A track may lie on the floor of a way.
        at_the_feet, *above = region.part(way).voxels
        kinds = {region.palette.materials[value].kind for value in at_the_feet.flat}
        is_barred = np.any(above) or not kinds <= {"air", "passable"}
        if is_barred or not region.palette.firm[slab].all():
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
    count = int(sys.argv[1]) if sys.argv[1:] else 5000
    with tempfile.TemporaryDirectory() as scratch:
        themes = [*map(load_theme, built_in_themes()), cluttered_theme(Path(scratch))]
    failed = [each for theme in themes for each in sweep(range(count), theme).items()]
    print(*failed, f"{len(failed)} of {len(themes) * count} rooms failed", sep="\n")
    sys.exit(bool(failed))

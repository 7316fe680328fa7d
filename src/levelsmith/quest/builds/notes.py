"""What a build's maker should know beside the verdict, though none of it is a failure."""

from collections.abc import Iterator, Sequence

import numpy as np

from levelsmith.quest.builds.ends import middle_of
from levelsmith.quest.builds.site import Site
from levelsmith.quest.proof.soundness import fluids_are_held
from levelsmith.quest.proof.survey import Survey
from levelsmith.voxel.blocks.memory import cells_with
from levelsmith.voxel.box import Box, Cells
from levelsmith.voxel.region import Region
from levelsmith.voxel.walking.floors import largest_patches

_MOST_NAMED = 5
_MOST_BLOCKS_NAMED = 12
_MOST_DOORS = 1000
# Less floor than this is a shelf or a gap under the eaves.
_SMALLEST_ROOM = 6
_LOCKED_DOORS = ("minecraft:iron_door", "doors:door_steel")


def notes_on(survey: Survey, site: Site, unreached: Cells) -> Iterator[str]:
    """Sentences. `unreached` is the floor under a roof that no play comes to."""
    rooms = [p for p in largest_patches(unreached, _MOST_NAMED) if len(p) >= _SMALLEST_ROOM]
    if rooms:
        named = ", ".join(f"{len(room):,} cells round {middle_of(room)}" for room in rooms)
        yield f"The largest floors under a roof that are not reached: {named}."
    if _strands_outside(survey, site):
        yield "A player can leave the build and find no way back from the ground round it."
    gates = [gate.box for gate in survey.quest.gates]
    if doors := [door for door in _iron_doors(site.build) if not any(map(door.meets, gates))]:
        boxes = [f"lo = {list(door.lo)}, hi = {list(door.hi)}" for door in doors]
        yield (
            "An iron door is a wall, unless a quest puts a gate on it: "
            f"{_listed(boxes, _MOST_NAMED, '; ')}."
        )
    if spill := next(fluids_are_held(site.build), None):
        yield f"Water or lava is loose, as at {spill.cell}. It is taken to stay where it is."
    if unknown := unknown_blocks_note(site.build):
        yield unknown


def unknown_blocks_note(build: Region) -> str | None:
    if not (names := build.about.get("unknown_blocks")):
        return None
    # The names come from a file, and must not steer a terminal.
    shown = [name if name.isprintable() else repr(name) for name in map(str, names)]
    return f"Unknown blocks, judged by their names: {_listed(shown, _MOST_BLOCKS_NAMED, ', ')}."


def _strands_outside(survey: Survey, site: Site) -> bool:
    zone = None if site.outside is None else survey.zone_at(site.outside)
    return zone is not None and survey.map.start not in survey.map.ways_from(zone)


def _iron_doors(build: Region) -> list[Box]:
    """The box of each, from the lowest up. The two leaves of a double door share one."""
    found = [np.zeros((0, 3), np.int64)]
    for memory in build.memories:
        is_door = np.array([block.name.startswith(_LOCKED_DOORS) for block in memory.blocks])
        found += [cells for _, cells in cells_with(memory, is_door)]
    boxes = []
    for door in largest_patches(np.concatenate(found), _MOST_DOORS):
        (x0, y0, z0), (x1, y1, z1) = door.min(axis=0).tolist(), door.max(axis=0).tolist()
        # In Luanti a door's upper half is a node of another name.
        boxes.append(Box.spanning((x0, y0, z0), (x1, max(y1, y0 + 1), z1)))
    doors = [box for box in boxes if build.box.holds(box.lo)]
    shut = [box for box in doors if build.material(box.lo).kind == "solid"]
    return sorted(shut, key=lambda box: (box.lo[1], box.lo))


def _listed(texts: Sequence[str], most: int, separator: str) -> str:
    more = [f"and {len(texts) - most:,} more"] if len(texts) > most else []
    return separator.join([*texts[:most], *more])

"""From a file's region to a room that a dungeon can use."""

import functools

import numpy as np

from levelsmith.core.errors import InputError
from levelsmith.themes.hand_made.blocks import level_jigsaws, trimmed, voids_in
from levelsmith.themes.hand_made.build import Build, Stands
from levelsmith.themes.hand_made.doorways import steps_to_side
from levelsmith.themes.hand_made.files import File
from levelsmith.themes.hand_made.mockup import Mask
from levelsmith.themes.hand_made.outdoors import in_a_hall
from levelsmith.themes.hand_made.scaling import shrunk
from levelsmith.themes.hand_made.trial import Hints
from levelsmith.themes.hand_made.walled import walled_in
from levelsmith.voxel.box import Box, Cell, stepped
from levelsmith.voxel.region import Region

LONGEST_SIDE, GREATEST_HEIGHT = 128, 64
# A build is an interior if this share of its sides is wall, or this share of its top is ceiling.
_OF_ITS_SIDES, _OF_ITS_TOP = 0.6, 0.9


@functools.lru_cache(256)
def room_of(
    file: File, stands: Stands | None, floor: int | None, doorways: tuple[Cell, ...], scale: int
) -> Build:
    """Walk a build, and refuse it with a cell if it cannot be a room. `RoomKind` has the keys."""
    region = shrunk(file.region, scale)
    jigsaws = level_jigsaws(region)
    for cell in doorways:
        if not region.box.holds(cell):
            raise InputError(f"the doorway at {cell} is not in it; {_extent(region.box)}")
    region = trimmed(region, [*doorways, *(cell for cell, _ in jigsaws)])
    _refuse_too_large(region, scale)
    if floor is not None and not region.origin[1] <= floor + 1 <= region.box.hi[1]:
        raise InputError(f"it has no layer {floor} to be its floor; {_extent(region.box)}")
    is_void = voids_in(region)
    jigsaws = [each for each in jigsaws if _points_out(region, is_void, *each)]
    hints = Hints(None if floor is None else floor + 1, doorways, jigsaws)
    if stands is None:
        # A piece with jigsaws is made for rock to close in round it.
        is_mass = (region.voxels != 0) | is_void & bool(jigsaws)
        stands = "walled" if _is_interior(is_mass) else "hall"
        if stands == "walled" and not _has_room_inside(region):
            stands = "hall"
    return (walled_in if stands == "walled" else in_a_hall)(file.name, region, hints)


def _is_interior(is_mass: Mask) -> bool:
    sides = np.mean([each.mean() for each in (is_mass[:, [0, -1]], is_mass[:, :, [0, -1]])])
    return bool(sides >= _OF_ITS_SIDES or is_mass[-1].mean() >= _OF_ITS_TOP)


def _has_room_inside(region: Region) -> bool:
    """A solid block has walls and a top too."""
    is_open = region.palette.table(lambda material: material.kind != "solid")[region.voxels] > 0
    return bool((is_open[1:] & is_open[:-1]).any())


def _points_out(region: Region, is_void: Mask, cell: Cell, side: int) -> bool:
    """Other jigsaws are sockets for furniture."""
    steps = steps_to_side(region.box, cell, side)
    return all(is_void[region.index(stepped(cell, side, step + 1))] for step in range(steps))


def _refuse_too_large(region: Region, scale: int) -> None:
    height, depth, width = region.box.shape
    times = max(-(-max(width, depth) // LONGEST_SIDE), -(-height // GREATEST_HEIGHT))
    if times > 1:
        advice = "" if region.memories else f". Shrink it with scale = {times * scale} or more"
        raise InputError(
            f"it is {width} x {height} x {depth} cells, and a room may be {LONGEST_SIDE} x "
            f"{GREATEST_HEIGHT} x {LONGEST_SIDE}{advice}"
        )


def _extent(box: Box) -> str:
    return f"its cells run from {box.lo} to {tuple(end - 1 for end in box.hi)}"

"""Walking a room that is to be walled in. Whichever doorways a dungeon uses, this walk holds."""

from collections.abc import Sequence

import numpy as np

from levelsmith.core.errors import InputError
from levelsmith.themes.hand_made.blocks import loose_water, voids_in
from levelsmith.themes.hand_made.build import Build, Door
from levelsmith.themes.hand_made.doorways import (
    cut_for,
    door_at,
    nearest_side,
    openings,
    steps_to_side,
    way_out,
)
from levelsmith.themes.hand_made.mockup import HEADROOM, Mockup
from levelsmith.themes.hand_made.trial import Hints, Trial, main_level, refuse_traps
from levelsmith.voxel.box import Cell, stepped
from levelsmith.voxel.region import Region
from levelsmith.voxel.walking.walk import Walk

# A jigsaw block lies in its doorway, in the floor under it, or over it.
_FEET_FROM_A_JIGSAW = (0, 1, -1, -2, -3)
# Floor that reaches no farther into the build than this lies outside its walls.
_DEEPEST_NICHE = 2


def walled_in(name: str, region: Region, hints: Hints) -> Build:
    top, level = region.box.hi[1], hints.level
    if level is None:
        level = main_level(_mockup(region, top + HEADROOM))
    ceiling = max(top, level + HEADROOM + 1)
    mockup = _mockup(region, ceiling)
    named = [(cell, nearest_side(region.box, cell)) for cell in hints.doorways]
    named = named or [(_feet_at(mockup, cell, side), side) for cell, side in hints.jigsaws]
    is_carved = np.zeros(mockup.box.shape, np.bool_)
    for cell, side in named:
        is_carved |= mockup.mask_of(way_out(mockup, cell, side)) & mockup.is_solid
    mockup.carve(is_carved)
    is_loose = loose_water(mockup)

    walk = _walk_of_main_floor(mockup, level)
    if named:
        doors = list(dict.fromkeys(_named_door(mockup, cell, side) for cell, side in named))
        required = doors
    else:
        doors = list(openings(mockup))
        required = [door for door in doors if _must_join(mockup, door, level, walk)]
    _refuse_unjoined(mockup, required, walk)
    refuse_traps(walk)
    y = min((door.middle[1] for door in required), default=level)
    doors = [door for door in doors if walk.returns_from(door.middle)]
    if doors and not required:
        y = min((door.middle[1] for door in doors), key=lambda height: abs(height - level))
    doors = [door for door in doors if door.middle[1] >= y] or _cut_doors(mockup, walk, level)
    doors.sort(key=lambda door: door.middle[1])

    inside = [door.middle if door.cut is None else _before(door) for door in doors]
    trial = Trial(mockup, walk, inside, np.ones(mockup.box.shape, np.bool_))
    return trial.build(
        name,
        region,
        "walled",
        y,
        ceiling,
        doors[0].side,
        doors,
        voids_in(region),
        is_carved,
        is_loose,
    )


def _mockup(region: Region, ceiling: int) -> Mockup:
    mockup = Mockup(region, region.origin[1], ceiling)
    is_void = np.zeros(mockup.box.shape, np.bool_)
    mockup.within(is_void)[:] = voids_in(region)
    mockup.fill(is_void)
    return mockup


def _feet_at(mockup: Mockup, jigsaw: Cell, side: int) -> Cell:
    """Where one stands in a jigsaw's doorway, or else just inside the wall that it is set in."""
    for x, y, z in (jigsaw, stepped(jigsaw, side, -1), stepped(jigsaw, side, -2)):
        for rise in _FEET_FROM_A_JIGSAW:
            if mockup.at(mockup.is_floor, (x, y + rise, z)):
                return jigsaw[0], y + rise, jigsaw[2]
    raise InputError(f"there is no floor at the jigsaw block at {jigsaw}; list its `doorways`")


def _named_door(mockup: Mockup, cell: Cell, side: int) -> Door:
    last = stepped(cell, side, steps_to_side(mockup.build, cell, side))
    if not mockup.at(mockup.is_floor, last):
        raise InputError(f"the doorway at {cell} has no dry floor to stand on at {last}")
    return door_at(mockup, last, side)


def _walk_of_main_floor(mockup: Mockup, level: int) -> Walk:
    """From the largest stretch of that level within which one can walk to and fro."""
    untried = mockup.is_floor & mockup.mask_of(mockup.build.layer(level))
    best, most = None, 0
    for start in mockup.cells_of(untried):
        if mockup.at(untried, start):
            walk = mockup.walk(start)
            zone = walk.cells(returning=True)
            untried &= ~mockup.mask_of(zone)
            if len(zone) > most:
                best, most = walk, len(zone)
    if best is None:
        raise InputError(
            f"there is nowhere to stand on its layer {level - 1}; name its `floor`, or write "
            'stands = "hall" if it is to be walked round'
        )
    return best


def _must_join(mockup: Mockup, door: Door, level: int, walk: Walk) -> bool:
    """An opening on another level may be a window, and one that leads nowhere is a niche."""
    if door.middle[1] != level:
        return False
    if walk.returns_from(door.middle):
        return True
    cells = [(x, y, z) for x, y, z in mockup.walk(door.middle).cells().tolist()]
    steps = [sorted(steps_to_side(mockup.build, cell, side) for side in range(4)) for cell in cells]
    is_in_a_corner = any(second == 0 for _, second, *_ in steps)
    return max(least for least, *_ in steps) >= _DEEPEST_NICHE and not is_in_a_corner


def _refuse_unjoined(mockup: Mockup, doors: Sequence[Door], walk: Walk) -> None:
    x, y, z = walk.cells()[0].tolist()
    joined = next((door.middle for door in doors if walk.returns_from(door.middle)), None)
    rest = f"the doorway at {joined}" if joined else f"its floor at {(x, y, z)}"
    for door in doors:
        if not walk.returns_from(door.middle):
            here = f"the doorway at {door.middle}"
            start, end = (here, rest) if walk.reaches(door.middle) else (rest, here)
            raise InputError(
                f"its doorways do not join: one cannot walk from {start} to {end}. Join them, or "
                "list only those to use as `doorways`"
            )


def _cut_doors(mockup: Mockup, walk: Walk, level: int) -> list[Door]:
    floor = mockup.mask_of(walk.cells()) & mockup.is_floor & mockup.mask_of(mockup.box.layer(level))
    doors = [door for side in range(4) if (door := cut_for(mockup, floor, side, to_the_side=True))]
    if not doors:
        raise InputError(
            "it has no doorway, and no plain wall round its floor to cut one in; list its "
            '`doorways`, or write stands = "hall" if it is to be walked round'
        )
    return doors


def _before(door: Door) -> Cell:
    """The cell of the room's own floor at which a cut begins."""
    assert door.cut is not None
    _, depth, width = door.cut.shape
    return stepped(door.middle, door.side, -(width if door.side % 2 else depth))

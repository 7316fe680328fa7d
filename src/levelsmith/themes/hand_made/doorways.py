"""Finding a build's doorways: its openings, those that are named, and those that must be cut."""

import itertools
from collections.abc import Iterator

from levelsmith.themes.hand_made.build import Door
from levelsmith.themes.hand_made.mockup import Mask, Mockup
from levelsmith.voxel.box import Box, Cell, stepped

_WIDEST = _HIGHEST = 3
_LOWEST = 2
_THICKEST_WALL = 8


def steps_to_side(box: Box, cell: Cell, side: int) -> int:
    """How many steps lie between a cell and the last cell of the box in that direction."""
    (x0, _, z0), (x1, _, z1) = box
    return (z1 - 1 - cell[2], x1 - 1 - cell[0], cell[2] - z0, cell[0] - x0)[side]


def nearest_side(box: Box, cell: Cell) -> int:
    return min(range(4), key=lambda side: steps_to_side(box, cell, side))


def openings(mockup: Mockup) -> Iterator[Door]:
    """A doorway in the middle of each stretch of floor that reaches a side of the build."""
    cells = mockup.cells_of(mockup.is_floor & mockup.mask_of(mockup.build))
    for side in range(4):
        on_side = [cell for cell in cells if not steps_to_side(mockup.build, cell, side)]
        # Along a stretch, the sum of x and z rises in step with the count.
        for _, stretch in itertools.groupby(
            enumerate(on_side), lambda each: (each[1][1], each[1][0] + each[1][2] - each[0])
        ):
            row = [cell for _, cell in stretch]
            yield door_at(mockup, row[(len(row) - 1) // 2], side)


def door_at(mockup: Mockup, cell: Cell, side: int) -> Door:
    """The doorway round an open cell in a side of the build."""
    flanks = [stepped(cell, side + 1, step) for step in (-1, 1)]
    row = [cell, *(each for each in flanks if mockup.at(mockup.is_floor, each))]
    row = [each for each in row if mockup.build.holds(each)]
    sill = Box.spanning(min(row), max(row))
    is_high = mockup.is_open[sill.layer(cell[1] + _LOWEST).slices(mockup.box.lo)].all()
    return Door(side, sill.layers(cell[1], cell[1] + (_HIGHEST if is_high else _LOWEST)))


def way_out(mockup: Mockup, cell: Cell, side: int) -> Box:
    """What a body passes from a cell to the side. If the cell is in a wall, all of that wall."""
    first = cell
    for _ in range(_THICKEST_WALL):
        inner = stepped(first, side, -1)
        is_blocked = mockup.is_solid[_body(first, first).slices(mockup.box.lo)].any()
        if is_blocked and mockup.build.holds(inner):
            first = inner
    return _body(first, stepped(cell, side, steps_to_side(mockup.build, cell, side)))


def cut_for(mockup: Mockup, floor: Mask, side: int, to_the_side: bool) -> Door | None:
    """The best place to cut from that floor through a wall, and if so wished, to the build's side.

    The cut has solid wall on both hands, so it changes no walk but that through it.
    """
    (x0, _, z0), (x1, _, z1) = mockup.build
    is_wet = mockup.where(lambda material: material.kind in ("water", "lava", "ladder"))
    starts = mockup.cells_of(floor)
    starts.sort(
        key=lambda cell: abs(2 * cell[2] + 1 - z0 - z1 if side % 2 else 2 * cell[0] + 1 - x0 - x1)
    )
    for (half, height), start in itertools.product(
        ((_WIDEST // 2, _HIGHEST), (0, _LOWEST)), starts
    ):
        first, length = stepped(start, side, 1), 0
        most = min(steps_to_side(mockup.build, start, side), _THICKEST_WALL)
        while length < most and mockup.at(mockup.is_solid, stepped(first, side, length)):
            length += 1
        if not length or (to_the_side and length < steps_to_side(mockup.build, start, side)):
            continue
        cut = Box.strip(first, side, length, half, height)
        wall = Box.strip(first, side, length, half + 1).layers(first[1] - 1, first[1] + _LOWEST)
        before = Box.strip(start, side, 1, half)
        if (
            mockup.box.contains(wall)
            and cut.hi[1] < mockup.build.hi[1] + (height == _LOWEST)
            and mockup.is_solid[wall.slices(mockup.box.lo)].all()
            and floor[before.slices(mockup.box.lo)].all()
            and not is_wet[cut.grown(1, 1, 1).slices(mockup.box.lo)].any()
        ):
            last = stepped(first, side, length - 1)
            return Door(side, Box.doorway(last, side, half, height), cut)
    return None


def _body(one: Cell, other: Cell) -> Box:
    return Box.spanning(one, other).layers(one[1], one[1] + _LOWEST)

"""The torches that a build needs. They hang in its air, and so change none of its blocks."""

import numpy as np
from numpy.typing import NDArray

from levelsmith.themes.hand_made.mockup import SIDES, Mask, Mockup, shifted
from levelsmith.voxel.box import Box, Cell
from levelsmith.voxel.light import light_of

# A torch gives 13, and a floor should have 6 at the height of one's head.
_DIMMEST, _REACH = 6, 7
# Floor that is farther from any wall would take a torch for each of its cells.
_NEAR_A_WALL = 5
_NEIGHBOURS = (*SIDES, (0, 1, 0), (0, -1, 0))


def torches_for(mockup: Mockup, is_floor: Mask) -> NDArray[np.int64]:
    """Rows of x, y, z and turn. They light each cell of `is_floor` that has a wall near it."""
    light = light_of(mockup.region, sky_above=False)
    at_the_head = shifted(is_floor, (0, -1, 0))
    is_dark = at_the_head & (light.glow < _DIMMEST)
    is_air = mockup.where(lambda material: material.kind == "air")
    is_wall = mockup.where(lambda material: material.firm and not material.tall)
    is_wall &= mockup.mask_of(mockup.build)
    over_the_head = shifted(at_the_head, (0, -1, 0)) & is_air
    under_a_low_ceiling = at_the_head & is_air & ~shifted(is_air, (0, 1, 0))
    # For each turn: where a torch that faces that way has a wall at its back, and more under that.
    hangs = np.array(
        [
            (over_the_head | under_a_low_ceiling)
            & shifted(is_wall, (-dx, 0, -dz))
            & shifted(is_wall, (-dx, -1, -dz))
            for dx, _, dz in SIDES
        ]
    )
    may_hang = np.asarray(hangs.any(axis=0))
    torches = []
    for y, z, x in np.argwhere(is_dark).tolist():
        if not is_dark[y, z, x]:
            continue
        near, lit = _lit_from((x, y, z), light.clear)
        places, dark = np.argwhere(lit & may_hang[near]), np.argwhere(lit & is_dark[near])
        from_here = abs(places + [part.start for part in near] - (y, z, x)).sum(axis=1)
        if (from_here <= _NEAR_A_WALL).any():
            # Walls are left out of this guess at which place does the most good.
            gains = (_REACH + 2 - abs(places[:, None] - dark).sum(axis=2)).clip(0, 3).sum(axis=1)
            y, z, x = (places[gains.argmax()] + [part.start for part in near]).tolist()
            near, lit = _lit_from((x, y, z), light.clear)
            is_dark[near] &= ~lit
            torches.append([x, y, z, int(hangs[:, y, z, x].argmax())])
    return np.asarray(np.array(torches, np.int64).reshape(-1, 4) + np.array([*mockup.box.lo, 0]))


def _lit_from(cell: Cell, is_clear: Mask) -> tuple[tuple[slice, slice, slice], Mask]:
    """The part of the array round a torch, and which cells of that part it lights well enough."""
    near = Box.spanning(cell, cell).grown(_REACH, _REACH, _REACH).slices((0, 0, 0))
    lit = np.zeros_like(is_clear[near])
    lit[cell[1] - near[0].start, cell[2] - near[1].start, cell[0] - near[2].start] = True
    for _ in range(_REACH):
        lit |= np.any([shifted(lit, step) for step in _NEIGHBOURS], axis=0) & is_clear[near]
    return near, lit

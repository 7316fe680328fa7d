"""Seating a room's guests within its build, on cells that the build's own walk found."""

from collections.abc import Sequence

import numpy as np

from levelsmith.core.randomness import below, mix
from levelsmith.dungeon.rooms.furnishing.seating import (
    BY_A_WALL,
    ON_THE_AXIS,
    TO_LURK,
    UPSTAIRS,
)
from levelsmith.themes.hand_made.build import Build
from levelsmith.voxel.box import Cell

_SHARED, _CROWDED, _OF_BARE_FLOOR, _OF_ITS_PLACE = -10_000, -1000, 400, 200
_SAFE_FROM_A_DOORWAY, _FAR = 2, 30


def seated(build: Build, wishes: Sequence[int], key: int) -> list[Cell | None]:
    """A cell for each wish. Pickups share cells if they must, and a creature may get none."""
    seats = build.seats
    x, y, z = seats.cells.T
    (west, _, north), (east, _, south) = build.region.box
    off_centre = abs(2 * x + 1 - west - east) + abs(2 * z + 1 - north - south)
    depth = np.minimum(seats.distance, _FAR)
    merit = _OF_BARE_FLOOR * seats.is_bare
    is_taken = np.zeros(len(x), np.bool_)
    cells: list[Cell | None] = []
    for number, wish in enumerate(wishes):
        chance = below(mix(mix(key, number), np.arange(len(x))), _FAR)
        if wish == TO_LURK:
            is_fit = seats.is_roomy & seats.is_bare & (seats.distance >= _SAFE_FROM_A_DOORWAY)
            own = np.where(is_fit & (merit > 0), chance, _SHARED)
        elif wish in (BY_A_WALL, UPSTAIRS):
            own = _OF_ITS_PLACE * seats.is_aside + depth + chance
        elif wish == ON_THE_AXIS:
            own = _OF_ITS_PLACE * seats.is_roomy - off_centre - _FAR * abs(y - build.y)
        else:
            own = _OF_ITS_PLACE * seats.is_roomy - off_centre + depth
        best = int((merit + own + _SHARED * is_taken).argmax())
        if wish == TO_LURK and (own[best] == _SHARED or is_taken[best]):
            cells.append(None)
            continue
        cells.append((int(x[best]), int(y[best]), int(z[best])))
        is_taken[best] = True
        # Two chests that touch could bar a way that neither bars alone.
        merit = merit + _CROWDED * (abs(seats.cells - seats.cells[best]).max(axis=1) <= 1)
    return cells

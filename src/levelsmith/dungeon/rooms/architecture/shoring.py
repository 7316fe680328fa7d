"""Shoring: sets of two posts and a cap that hold up the rock, one on each line between its bays."""

import numpy as np

from levelsmith.core.kernels import lean_kernel
from levelsmith.dungeon.rooms.architecture.outlines import Mask
from levelsmith.dungeon.rooms.architecture.plan import Plan
from levelsmith.dungeon.rooms.floors.floor import HEADROOM
from levelsmith.dungeon.rooms.parts import AIR, PILLAR, TRIM, Parts

# A tall room has a second tier of caps, which clears the heads of those on a gallery.
_CAP, _UPPER_CAP = 4, 9
_NARROWEST_SPAN = 5


def shore_up(plan: Plan) -> None:
    form, outline, y = plan.form, plan.outline, plan.y
    # One could walk out along a cap that was level with a gallery, and fall anywhere.
    caps = [] if form.feature == "gallery" else [min(_CAP, form.height - 1)]
    if form.height > _UPPER_CAP:
        caps.append(_UPPER_CAP)
    if not caps:
        return
    if form.shape == "rectangle":
        # The end walls have their posts let in, and a plate ties all the sets together.
        plan.fill(~outline.is_open & outline.x_lines & outline.z_lines, y, y + caps[-1], PILLAR)
        for cap in caps:
            plan.fill(~outline.is_open, y + cap, y + cap + 1, TRIM)
    for z in np.flatnonzero(outline.z_lines).tolist():
        for cap in caps:
            _raise_set(plan.parts, outline.is_open[z], plan.landings[z], z, y, y + cap)


@lean_kernel
def _raise_set(parts: Parts, is_open: Mask, landings: Mask, z: int, y: int, cap: int) -> None:
    """Across the open stretch in the middle of a row. Its posts go down through any pit."""
    west = east = len(is_open) // 2
    while is_open[west] and is_open[west - 1]:
        west -= 1
    while is_open[east] and is_open[east + 1]:
        east += 1
    if east - west + 1 < _NARROWEST_SPAN:
        return
    for x in range(west, east + 1):
        parts[cap, z, x] = TRIM
    for post, brace in ((west, west + 1), (east, east - 1)):
        if not landings[post]:
            for layer in range(1, cap):
                parts[layer, z, post] = PILLAR
            if cap - y > HEADROOM and parts[cap - 1, z, brace] == AIR:
                parts[cap - 1, z, brace] = TRIM

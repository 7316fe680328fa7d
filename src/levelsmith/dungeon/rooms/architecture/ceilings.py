"""Ceilings: flat with beams and a cornice, a ribbed vault, a banded dome, or the roof of a cave."""

import functools
import math

import numpy as np

from levelsmith.dungeon.layout.tiles import HEADROOM
from levelsmith.dungeon.rooms.architecture.corbels import corbel
from levelsmith.dungeon.rooms.architecture.outlines import ROUGHEST, Grid
from levelsmith.dungeon.rooms.architecture.plan import Plan
from levelsmith.dungeon.rooms.architecture.timbers import frame_in_timber
from levelsmith.dungeon.rooms.parts import AIR, CEILING, PILLAR, TRIM
from levelsmith.dungeon.rooms.room import Design

# A wall is at least so high: a doorway with its frame, or a gallery with a person under a rib.
_LOWEST_WALL, _LOWEST_WALL_OF_A_GALLERY = 4, 9
_WIDEST = 64


def height_for(design: Design, least_side: int, most: int) -> int:
    """How many of the layers that a room may have it uses. A small room is not made a shaft."""
    if design.feature == "gallery":
        return most
    if design.ceiling == "double":
        return min(most, max(least_side, 9))
    if design.ceiling == "vaulted" or design.shape == "cave":
        return min(most, 4 + least_side // 3)
    return min(most, HEADROOM + (least_side > 7))


def hollow_out(plan: Plan) -> None:
    form, outline = plan.form, plan.outline
    lowest = _LOWEST_WALL_OF_A_GALLERY if form.feature == "gallery" else _LOWEST_WALL
    if form.is_timbered:
        frame_in_timber(plan, lowest)
        return
    if form.style.is_corbelled and form.shape != "cave":
        corbel(plan, lowest)
        return
    is_open, inset = outline.is_open, outline.inset
    if form.shape == "cave":
        bumps = 3 * outline.roughness // ROUGHEST
        heights = np.minimum(lowest - 1 + form.height // 5 * inset + bumps, form.height)
    elif form.ceiling == "flat":
        heights = np.full_like(inset, form.height)
    else:
        # A rectangle has a barrel vault along its axis, and any other shape a dome.
        if form.shape == "rectangle":
            inset = (form.width // 2 - 1 - abs(outline.x)) * is_open
        half_span = int(inset.max()) + 1
        heights = _arch(half_span, max(lowest, form.height - half_span), form.height)[inset]
    plan.fill(is_open, plan.y, len(plan.parts), CEILING)
    has_trim = form.style.has_trim and form.shape != "cave"
    is_dome = form.ceiling != "flat" and form.shape != "rectangle"
    if has_trim and is_dome:
        plan.fill(is_open & (inset % 2 == 0), plan.y, plan.y + form.height, PILLAR)
    plan.fill_up_to(is_open, plan.y, plan.y + heights, AIR)
    if has_trim and form.ceiling == "flat":
        plan.lower_ceiling((inset == 0) | is_open & outline.z_lines, 1, TRIM)
    elif has_trim and not is_dome:
        plan.lower_ceiling(is_open & outline.z_lines, 1, PILLAR)


@functools.cache
def _arch(half_span: int, spring: int, crown: int) -> Grid:
    """The height of a round arch at each distance from its wall."""
    rise = crown - spring
    shortfalls = [max(half_span - inset, 0) for inset in range(_WIDEST)]
    # Whole numbers give the same arch on every machine.
    doubled = [math.isqrt(4 * rise**2 * (half_span**2 - short**2)) for short in shortfalls]
    return np.array([spring + (each // half_span + 1) // 2 for each in doubled], np.int64)

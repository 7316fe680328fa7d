"""Timber framing: posts and plates in the walls, and joists or a pitched roof on trusses."""

import numpy as np

from levelsmith.dungeon.rooms.architecture.plan import Plan
from levelsmith.dungeon.rooms.parts import AIR, CEILING, PILLAR

# A roof that rises less than this over its eaves has bare rafters.
_LEAST_RISE_OF_A_TRUSS = 3
# No beam is lower, so that nobody can climb onto one from the furniture.
_LOWEST_BEAM = 5


def frame_in_timber(plan: Plan, lowest_wall: int) -> None:
    """Hollow out a rectangular room. Its timbers are of the pillars' material."""
    form, outline, y = plan.form, plan.outline, plan.y
    is_open = outline.is_open
    from_side = form.width // 2 - 1 - abs(outline.x)
    if form.ceiling == "flat":
        eaves = form.height
    else:
        eaves = min(max(lowest_wall, form.height - form.width // 2 + 2), form.height)
    heights = np.minimum(eaves + from_side * is_open, form.height)
    plan.fill(is_open, y, len(plan.parts), CEILING)
    plan.fill_up_to(is_open, y, y + heights, AIR)
    if eaves > lowest_wall:
        plan.parts[y + eaves - 1][~is_open] = PILLAR
    plan.lower_ceiling(is_open & outline.z_lines, 1, PILLAR)
    if form.height - eaves >= _LEAST_RISE_OF_A_TRUSS:
        _raise_hammer_beams(plan, max(eaves - 1, _LOWEST_BEAM))


def _raise_hammer_beams(plan: Plan, beam: int) -> None:
    """Under each rafter, a short beam from each wall carries a post, and a collar joins those."""
    form, outline, y = plan.form, plan.outline, plan.y
    from_side = form.width // 2 - 1 - abs(outline.x)
    trusses, reach = outline.is_open & outline.z_lines, form.width // 6
    plan.fill(trusses & (from_side <= reach), y + beam, y + beam + 1, PILLAR)
    collar = min(beam + reach + 1, form.height - 1)
    plan.fill(trusses & (from_side == reach), y + beam, y + collar, PILLAR)
    plan.fill(trusses & (from_side >= reach), y + collar, y + collar + 1, PILLAR)
    plan.fill(trusses & (outline.x == 0), y + collar, y + form.height, PILLAR)

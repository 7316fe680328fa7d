"""Corbelling: courses that each jut a cell further from the walls, up to a flat ceiling."""

import numpy as np

from levelsmith.dungeon.rooms.architecture.plan import Plan
from levelsmith.dungeon.rooms.parts import AIR, CEILING, PILLAR, TRIM

_MOST_COURSES = 3


def corbel(plan: Plan, lowest_wall: int) -> None:
    """Hollow out a room. Its courses are of the pillars' material and of the trim by turns."""
    form, outline, y = plan.form, plan.outline, plan.y
    is_open, inset = outline.is_open, outline.inset
    courses = max(min(_MOST_COURSES, int(inset.max()) - 1, form.height - lowest_wall), 0)
    spring, top = y + form.height - courses, y + form.height
    plan.fill(is_open, y, len(plan.parts), CEILING)
    for course, layer in enumerate(range(spring, top)):
        plan.parts[layer][is_open] = TRIM if course % 2 else PILLAR
    plan.fill_up_to(is_open, y, np.minimum(spring + inset, top), AIR)

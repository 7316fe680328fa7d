"""Walls: a plinth, a string course, friezes, and a pilaster between each two bays."""

from levelsmith.dungeon.rooms.architecture.plan import Plan
from levelsmith.dungeon.rooms.parts import FRIEZE, PILLAR, TRIM

_STRING_COURSE = 4
# The second frieze is seen only in a tall room.
_FRIEZES = (3, 7)
# In a smaller room, pilasters lie flush with the wall and take no floor.
_PILASTERS_STAND_OUT_FROM = 11


def dress_walls(plan: Plan) -> None:
    form, outline, y = plan.form, plan.outline, plan.y
    is_wall = ~outline.is_open
    if form.height > _STRING_COURSE + 2 and not form.is_timbered:
        plan.parts[y + _STRING_COURSE][is_wall] = TRIM
    for layer in _FRIEZES if form.style.has_frieze else ():
        if layer < form.height:
            plan.parts[y + layer][is_wall] = FRIEZE
    plan.fill(is_wall, y, y + form.style.plinth, TRIM)
    if form.shape != "rectangle":
        plan.fill(is_wall & outline.x_lines & outline.z_lines, y + 1, y + form.height, PILLAR)
        return
    plan.parts[y + 1 : -1, ::4, :: form.width - 1] = PILLAR
    plan.parts[y + 1 : -1, :: form.depth - 1, ::4] = PILLAR
    if plan.least_side >= _PILASTERS_STAND_OUT_FROM and not form.is_timbered:
        # Those of the two side walls carry the ribs.
        pilasters = plan.parts[y:-1, 4:-1:4, 1 :: form.width - 3]
        pilasters[0], pilasters[1:] = TRIM, PILLAR

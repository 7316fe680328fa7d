"""Drifts: banks of sand or snow, one step high, that lie against the walls."""

from levelsmith.dungeon.rooms.architecture.outlines import ROUGHEST, grown
from levelsmith.dungeon.rooms.architecture.plan import Plan
from levelsmith.dungeon.rooms.parts import AIR, FLOOR, INLAY, WALL


def heap_drifts(plan: Plan) -> None:
    """They are of the paving's inlay, which also spills over the floor at their feet."""
    outline, y = plan.outline, plan.y
    drifts = outline.roughness > ROUGHEST * 0.3 + ROUGHEST // 5 * outline.inset
    # They keep back from every drop, and leave out any column in which a person could not stand.
    drifts &= ~grown(plan.slab < WALL) & ~grown(plan.landings)
    drifts &= (plan.parts[y : y + 4] == AIR).all(axis=0)
    plan.slab[grown(drifts) & (plan.slab == FLOOR)] = INLAY
    plan.parts[y][drifts] = INLAY

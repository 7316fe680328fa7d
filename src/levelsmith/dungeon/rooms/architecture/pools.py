"""What is let into the slab: a sunken floor, a pool of water, or channels of lava.

Each is one cell deep. So the footing holds it, and one can step out of it anywhere.
"""

from levelsmith.dungeon.rooms.architecture.outlines import ROUGHEST, Mask, grown
from levelsmith.dungeon.rooms.architecture.plan import Plan
from levelsmith.dungeon.rooms.parts import AIR, LAVA, PILLAR, TRIM, WATER


def sink_floor(plan: Plan) -> None:
    # The arms of a cross are narrow, so its rim is too.
    rim = (3 if plan.least_side > 11 else 2) - (plan.form.shape == "cross")
    sunken = plan.outline.inset >= rim
    plan.parts[plan.y - 2][sunken] = plan.slab[sunken]
    _let_in(plan, sunken, AIR, rim=PILLAR)


def fill_pool(plan: Plan) -> None:
    """A built pool that is wide enough has an island, and a causeway that leads to it."""
    outline = plan.outline
    if plan.form.shape == "cave":
        dampness = outline.roughness + ROUGHEST // 10 * outline.inset.clip(max=3)
        pool = (outline.inset >= 1) & (dampness > ROUGHEST * 0.78)
    else:
        pool = outline.inset >= 2
        if plan.least_side >= 11:
            half = 1 if plan.least_side >= 15 else 0
            pool &= (abs(outline.x) > 1) | (abs(outline.z) > 1)
            pool &= (abs(outline.x) > half) | (outline.z < 0)
    _let_in(plan, pool, WATER, rim=PILLAR)


def cut_channels(plan: Plan) -> None:
    """Two channels follow the walls, and leave the room's axis free."""
    outline = plan.outline
    inset, is_wide = (2 if plan.least_side > 7 else 1), plan.least_side >= 19
    channels = (outline.inset == inset) | is_wide & (outline.inset == inset + 1)
    _let_in(plan, channels & (abs(outline.x) > 1), LAVA, rim=TRIM)


def _let_in(plan: Plan, where: Mask, part: int, rim: int) -> None:
    if plan.form.shape != "cave" and plan.form.style.has_trim:
        plan.slab[grown(where)] = rim
    plan.slab[where] = part
    plan.lowest = plan.y - 1

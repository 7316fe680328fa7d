"""The chasm: a pit from wall to wall, with a bridge along the room's axis."""

from levelsmith.dungeon.rooms.architecture.outlines import ROUGHEST
from levelsmith.dungeon.rooms.architecture.plan import Plan
from levelsmith.dungeon.rooms.parts import AIR, LAVA, STAIR, TRIM, WATER

_BOTTOM = 1
_FLUIDS = {"water": WATER, "lava": LAVA}


def open_chasm(plan: Plan) -> None:
    """Its bottom is level, so one ladder serves all of it. That is placed with the ways."""
    form, outline, y = plan.form, plan.outline, plan.y
    half = form.depth // 5
    beyond_bank = half - abs(outline.z)
    if form.shape == "cave":
        beyond_bank = beyond_bank + 4 * outline.roughness // ROUGHEST - 1
    pit = outline.is_open & (beyond_bank >= 0)
    plan.fill(pit, _BOTTOM, y, AIR)
    if form.style.depths in _FLUIDS:
        plan.parts[_BOTTOM][pit] = _FLUIDS[form.style.depths]
    bridge = pit & (abs(outline.x) <= 1)
    plan.slab[bridge] = STAIR
    # The haunches of its arch deepen towards the banks.
    plan.fill(bridge & (beyond_bank <= 1), y - 2, y - 1, TRIM)
    plan.fill(bridge & (beyond_bank == 0), y - 4, y - 1, TRIM)
    plan.lowest = _BOTTOM

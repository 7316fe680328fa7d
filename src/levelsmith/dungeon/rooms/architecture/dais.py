"""The dais: a step up at the head of a room, for its altar or throne."""

from levelsmith.dungeon.rooms.architecture.plan import Plan
from levelsmith.dungeon.rooms.parts import AIR, RUNNER, STAIR


def raise_dais(plan: Plan) -> None:
    form, outline, y = plan.form, plan.outline, plan.y
    from_head = outline.z + form.depth // 2
    half_width, rows = min(form.width // 4, 5), 3 if form.depth > 9 else 2
    dais = (from_head <= rows) & (abs(outline.x) <= half_width) & ~plan.landings
    # It leaves out any column in which a person could no longer stand.
    dais &= (plan.parts[y] == AIR) & (plan.parts[y + 3] == AIR)
    under_runner = dais & (plan.slab == RUNNER)
    plan.fill(dais, 1, y + 1, STAIR)
    plan.parts[y][under_runner] = RUNNER

"""Pillars: colonnades on both sides of a room's axis, or columns of rock in a cave."""

from levelsmith.dungeon.layout.tiles import TILE
from levelsmith.dungeon.rooms.architecture.plan import Plan
from levelsmith.dungeon.rooms.parts import PILLAR, TRIM, WALL


def raise_pillars(plan: Plan) -> None:
    """They stand at the corners of tiles, where they are in no doorway's way."""
    form, outline, y = plan.form, plan.outline, plan.y
    from_side = form.width // 2 - abs(outline.x)
    colonnades = (from_side % (2 * TILE) == TILE) & (abs(outline.x) >= 2) & (outline.inset >= 1)
    pillars = colonnades & outline.z_lines
    top = y + form.height
    if form.shape == "cave":
        plan.fill(pillars & (outline.roughness % 3 > 0), 1, top, WALL)
        return
    if form.shape == "rectangle" and form.height > 5:
        plan.lower_ceiling(colonnades & ~pillars, 1, PILLAR)
    plan.fill(pillars, 1, top, PILLAR)
    plan.parts[y][pillars] = TRIM

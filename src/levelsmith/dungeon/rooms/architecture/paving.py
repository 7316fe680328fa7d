"""Paving: the pattern of a floor, its border, and the runner that leads to the head of the room."""

from collections.abc import Callable

from levelsmith.dungeon.rooms.architecture.outlines import ROUGHEST, Mask, Outline
from levelsmith.dungeon.rooms.architecture.plan import Plan
from levelsmith.dungeon.rooms.parts import FLOOR, INLAY, RUNNER
from levelsmith.themes.kinds import Paving

# Where each pattern has its inlay.
PATTERNS: dict[Paving, Callable[[Outline], Mask]] = {
    "plain": lambda room: room.inset < 0,
    "border": lambda room: room.inset == 1,
    "checker": lambda room: (room.inset > 0) & ((room.x + room.z) % 2 == 0),
    "grid": lambda room: room.x_lines | room.z_lines,
    "rings": lambda room: room.inset % 2 == 1,
    "diamonds": lambda room: (room.inset > 0) & ((abs(room.x) + abs(room.z)) % 3 == 0),
    "patches": lambda room: room.roughness > ROUGHEST * 0.55,
}


def pave(plan: Plan) -> None:
    outline, style = plan.outline, plan.form.style
    plan.slab[outline.is_open] = FLOOR
    plan.slab[outline.is_open & PATTERNS[style.paving](outline)] = INLAY
    if style.has_runner:
        middle, half = plan.form.width // 2, 1 if plan.form.width > 9 else 0
        plan.slab[1:-1, middle - half : middle + half + 1] = RUNNER

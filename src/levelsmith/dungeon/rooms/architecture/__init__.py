"""Architecture: the walls, floor, ceiling and feature of a room, before it has doorways.

Each piece is a function that edits a `Plan`. None needs to know of doorways, since a way is cut or
bridged from each of them afterwards.
"""

import functools
from collections.abc import Callable

from levelsmith.dungeon.rooms.architecture.ceilings import hollow_out
from levelsmith.dungeon.rooms.architecture.chasm import open_chasm
from levelsmith.dungeon.rooms.architecture.dais import raise_dais
from levelsmith.dungeon.rooms.architecture.drifts import heap_drifts
from levelsmith.dungeon.rooms.architecture.gallery import build_gallery
from levelsmith.dungeon.rooms.architecture.paving import pave
from levelsmith.dungeon.rooms.architecture.pillars import raise_pillars
from levelsmith.dungeon.rooms.architecture.plan import Form, Plan
from levelsmith.dungeon.rooms.architecture.pools import cut_channels, fill_pool, sink_floor
from levelsmith.dungeon.rooms.architecture.shoring import shore_up
from levelsmith.dungeon.rooms.architecture.walls import dress_walls
from levelsmith.themes.kinds import Feature

FEATURES: dict[Feature, Callable[[Plan], None]] = {
    "pillars": raise_pillars,
    "gallery": build_gallery,
    "sunken": sink_floor,
    "chasm": open_chasm,
    "water": fill_pool,
    "lava": cut_channels,
}


@functools.lru_cache(maxsize=1024)
def plan_for(form: Form) -> Plan:
    """Rooms of one form share a plan, so copy its parts before changing them."""
    plan = Plan(form)
    hollow_out(plan)
    pave(plan)
    if form.style.has_trim and form.shape != "cave":
        dress_walls(plan)
    if form.feature:
        FEATURES[form.feature](plan)
    if form.style.is_shored:
        shore_up(plan)
    if form.style.has_dais:
        raise_dais(plan)
    if form.style.has_pillars and form.feature not in ("pillars", "gallery"):
        raise_pillars(plan)
    if form.style.has_drifts:
        heap_drifts(plan)
    return plan

"""Passages: what is built along each link, from the doorway of one room to that of the other."""

from levelsmith.dungeon.passages.corridors import corridor_torches, corridors
from levelsmith.dungeon.passages.doorways import doorways
from levelsmith.dungeon.passages.shafts import shafts
from levelsmith.dungeon.passages.stairs import stairs
from levelsmith.dungeon.plan import Plan
from levelsmith.themes import Theme
from levelsmith.voxel.painting.painter import Painter


def build_passages(plan: Plan, theme: Theme, painter: Painter) -> None:
    parts = plan.passages
    corridors(parts, theme, painter)
    stairs(parts, theme, painter)
    shafts(parts, theme, painter)
    doorways(plan, theme, painter)
    corridor_torches(parts, painter)

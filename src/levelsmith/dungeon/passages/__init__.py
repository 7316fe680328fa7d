"""Passages: what is built along each link, from the doorway of one room to that of the other."""

from levelsmith.dungeon.passages.corridors import corridors
from levelsmith.dungeon.passages.doorways import doorways
from levelsmith.dungeon.passages.dressing import dress
from levelsmith.dungeon.passages.network import Network
from levelsmith.dungeon.passages.shafts import shafts
from levelsmith.dungeon.passages.stairs import stairs
from levelsmith.dungeon.plan import Plan
from levelsmith.dungeon.settings import Settings
from levelsmith.themes import Theme
from levelsmith.voxel.painting.painter import Painter


def build_passages(plan: Plan, theme: Theme, settings: Settings, painter: Painter) -> None:
    parts, network = plan.passages, Network(plan.passages)
    corridors(network, theme, painter)
    stairs(parts, theme, painter)
    shafts(parts, theme, painter)
    doorways(plan, theme, painter)
    dress(network, theme, painter, settings.furniture)

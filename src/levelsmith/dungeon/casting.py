"""Casting: choosing what each room of a flow is to be, by the rules of the theme's room kinds."""

from collections.abc import Sequence

from levelsmith.core.randomness import below, decision_key, mix
from levelsmith.dungeon.flows.definition import Flow
from levelsmith.dungeon.layout.tiles import TILE, tiles_for
from levelsmith.dungeon.rooms.room import Design
from levelsmith.themes import Theme


def cast(flow: Flow, progress: Sequence[float], theme: Theme, key: int) -> list[Design]:
    """A design for each room of the flow, in order."""
    designs = []
    for number, room in enumerate(flow.rooms):
        draw = decision_key(key, "casting", number)
        kinds = [kind for kind in theme.kinds.values() if kind.start == (room.name == flow.start)]
        kind = theme.kinds[room.kind] if room.kind else kinds[below(draw, len(kinds))]
        shape = kind.shapes[below(mix(draw, 1), len(kind.shapes))]
        ceiling = kind.ceilings[below(mix(draw, 2), len(kind.ceilings))]
        side = tiles_for(kind.size[0]) * TILE - 1
        designs.append(Design(kind, shape, ceiling, None, room.size or (side, side)))
    return designs

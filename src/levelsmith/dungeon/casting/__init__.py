"""Casting: choosing what each room of a flow is to be, by the rules of the theme's room kinds."""

from collections.abc import Sequence

from levelsmith.dungeon.casting.designs import choose_designs
from levelsmith.dungeon.casting.kinds import choose_kinds
from levelsmith.dungeon.casting.situations import situations_in
from levelsmith.dungeon.flows.definition import Flow
from levelsmith.dungeon.rooms.room import Design
from levelsmith.themes import Theme


def cast(flow: Flow, progress: Sequence[float], theme: Theme, key: int) -> list[Design]:
    """A design for each room of the flow, in order. `progress` has each one's depth, 0 to 1."""
    situations = situations_in(flow, progress, key)
    return choose_designs(situations, choose_kinds(situations, theme, key), key)

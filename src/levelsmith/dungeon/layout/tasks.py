"""Turning a flow and its rooms' designs into the tables that the layout's kernels read."""

from collections.abc import Sequence

import numpy as np

from levelsmith.core.randomness import below, decision_key, mix
from levelsmith.dungeon.flows.definition import Flow, Link
from levelsmith.dungeon.layout.grid import ANYWHERE, LINK_COLUMNS, NONE, Task
from levelsmith.dungeon.layout.orders import cycle_by_cycle
from levelsmith.dungeon.layout.tiles import tiles_for
from levelsmith.dungeon.rooms.room import Design
from levelsmith.dungeon.settings import MOST_LINKS_AT_A_ROOM

# In tiles. Each entry is equally likely, and 0 is a shared wall.
_GAPS = (0, 0, 0, 0, 0, 1, 1, 2, 2, 3)
_GAP_FOR_STAIRS, _GAP_FOR_A_DROP = 4, 3
# Against 42 for a flight of stairs. A ladder that is not wished for is still a last resort.
_LADDER_COSTS = (25, 90, 90, 90)
_ANY_DOORWAYS = (ANYWHERE,) * 4


def task_for(flow: Flow, designs: Sequence[Design], key: int, has_well: bool) -> Task:
    """Each room's tier holds its floor as yet, since a wider try has more tiers."""
    ends = flow.ends
    links_at: list[list[int]] = [[] for _ in flow.rooms]
    joined: set[frozenset[int]] = set()
    links = []
    draws = decision_key(key, "layout.links", np.arange(len(ends)))
    gaps, ladders = below(draws, len(_GAPS)), below(mix(draws, 1), len(_LADDER_COSTS))
    for number, (link, (first, last)) in enumerate(zip(flow.links, ends, strict=True)):
        links_at[first].append(number)
        links_at[last].append(number)
        lead = _lead_of(link)
        if flow.rooms[first].floor != flow.rooms[last].floor:
            gap = 1 if link.one_way else _GAP_FOR_STAIRS
        else:
            gap = _GAP_FOR_A_DROP if link.one_way else max(_GAPS[gaps[number]], lead)
        if designs[first].doorway_tiles or designs[last].doorway_tiles:
            # A room that lay wall to wall with it might cover the doorways of its other links.
            gap = max(gap, 1)
        # A second link between two rooms might choose the very doorway of the first.
        may_share_wall = (pair := frozenset((first, last))) not in joined
        joined.add(pair)
        ladder_cost = _LADDER_COSTS[ladders[number]]
        links.append((first, last, lead, link.one_way, may_share_wall, gap, ladder_cost))
    # The well takes as much of the start room's wall as a link does.
    openings = [len(own) for own in links_at]
    openings[flow.numbers[flow.start]] += has_well
    rooms = [
        (NONE, NONE, room.floor, *_columns_of(each, len(own), openings[number], key, number))
        for number, (room, each, own) in enumerate(zip(flow.rooms, designs, links_at, strict=True))
    ]
    padded = [own + [NONE] * (MOST_LINKS_AT_A_ROOM - len(own)) for own in links_at]
    return Task(
        np.array(rooms, np.int64),
        np.array(links, np.int64).reshape(-1, LINK_COLUMNS),
        np.array(padded, np.int64),
        cycle_by_cycle(flow),
        key,
        spacing=0,
    )


def _columns_of(
    design: Design, links: int, openings: int, key: int, number: int
) -> tuple[int, ...]:
    """A room's row from its width on."""
    if design.doorway_tiles is None:
        return *_sides(design, openings), *design.tiers, links, 0, *_ANY_DOORWAYS
    turn = below(decision_key(key, "layout.turn", number), 4)
    sides = map(tiles_for, design.size[:: -1 if turn % 2 else 1])
    return *sides, *design.tiers, links, turn, *design.doorway_tiles


def _sides(design: Design, links: int) -> tuple[int, int]:
    """In tiles. A room grows until it has two tiles of wall for each link."""
    short, long = sorted(map(tiles_for, design.size))
    while short + long < links:
        short, long = sorted((short + 1, long))
    return long, short


def _lead_of(link: Link) -> int:
    """A drop needs a tile to fall in. A lock behind a secret needs a straight one to stand in."""
    return 2 if link.secret and link.needs else int(link.one_way)

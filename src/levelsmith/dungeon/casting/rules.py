"""Which kinds of room suit which part, and how to tell a user what a kind asks for."""

import functools
import math
from typing import NamedTuple

from levelsmith.dungeon.casting.situations import Part, Situation
from levelsmith.dungeon.hand_made.plots import takes
from levelsmith.dungeon.layout.tiles import tiles_for
from levelsmith.themes import RoomKind, Theme


class Candidate(NamedTuple):
    """A kind that may be drawn by its weight, with its rules at hand."""

    name: str
    weight: float
    shallowest: float
    deepest: float
    most: float
    is_hand_made: bool


def suitability(kind: RoomKind, part: Part) -> tuple[bool, ...] | None:
    """How well a kind suits a part, as a value to sort by, or None if its rules forbid it."""
    matches = (
        kind.goal and part.is_goal,
        kind.start and part.is_start,
        kind.before_goal and part.is_before_goal,
        part.purpose in kind.purposes,
    )
    is_reserved = kind.goal or kind.start or kind.before_goal or bool(kind.purposes)
    if (is_reserved and not any(matches)) or (kind.dead_end and not part.is_dead_end):
        return None
    return matches


def allows(kind: RoomKind, situation: Situation) -> bool:
    shallowest, deepest = kind.depth
    is_in_reach = shallowest <= situation.depth <= deepest
    return is_in_reach and suitability(kind, situation.part) is not None


def fits(kind: RoomKind, situation: Situation) -> bool:
    """Whether the size that the flow gives the room, if any, is enough for the kind.

    A hand-made kind has a size of its own, and must have a build with doorways for all the links.
    """
    size = situation.room.size
    if kind.file:
        return size is None and any(takes(build, situation.doorways) for build in kind.builds)
    return size is None or tiles_for(min(size)) >= tiles_for(kind.size[0])


@functools.lru_cache(1024)
def candidates_for(theme: Theme, part: Part) -> list[list[Candidate]]:
    """The kinds that may be drawn for a part, in groups that suit it equally, the best first."""
    groups: dict[tuple[bool, ...], list[Candidate]] = {}
    for name, kind in sorted(theme.kinds.items()):
        rank = suitability(kind, part)
        if rank is not None and kind.weight > 0 and kind.exactly is None:
            most = math.inf if kind.at_most is None else kind.at_most
            groups.setdefault(rank, []).append(
                Candidate(name, kind.weight, *kind.depth, most, bool(kind.file))
            )
    return [groups[rank] for rank in sorted(groups, reverse=True)]


def demands_of(kind: RoomKind) -> str:
    """What a room must be in order to be of the kind, as words to follow "it must be"."""
    places = [
        *(["the start"] if kind.start else []),
        *(["the goal"] if kind.goal else []),
        *(["last before the goal"] if kind.before_goal else []),
        *(f"for {purpose}" for purpose in kind.purposes),
    ]
    demands = [" or ".join(places)] if places else []
    if kind.dead_end:
        demands.append("a dead end")
    if kind.depth != (0, 1):
        demands.append("at a depth from {:g} to {:g}".format(*kind.depth))
    return ", ".join([*demands, "not of another kind"])

"""Plays: what a player does, step by step, to come to a given state."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from levelsmith.quest.proof.search import Act, Search
from levelsmith.quest.proof.search.replay import Event, events_to
from levelsmith.quest.proof.zone_map import Passage, ZoneMap
from levelsmith.voxel.box import Cell
from levelsmith.voxel.promises import Gate, Pickup


@dataclass(frozen=True)
class Step:
    action: Literal["take", "open", "drop", "jump", "walk"]
    cell: Cell
    """Where the player stands to do it."""
    id: str = ""
    """The pickup's or the gate's."""
    item: str = ""
    """What is taken, or what opens the gate."""
    landing: Cell | None = None
    """Where a drop, a jump or a walk ends."""

    def __str__(self) -> str:
        if self.action == "take":
            return f"take the {self.item} at {self.cell}"
        if self.action == "open":
            return f"open {self.id}" if self.item else f"find {self.id}"
        return f"{self.action} from {self.cell} to {self.landing}"


def play_into(search: Search, zone: int) -> tuple[Step, ...]:
    """A shortest play to a zone that is reached."""
    if zone == search.zones.start:
        return ()
    ways_in = [each for each in search.zones.entries[zone] if each in search.first_passing]
    last = min(ways_in, key=search.first_passing.__getitem__)
    state = search.first_passing[last]
    # Whichever way in is the cheapest will do, unless it takes a drop to get there.
    aim = zone if zone in search.situation(state).zones else last
    return as_steps(search.zones, events_to(search, state, aim))


def play_ending_in(search: Search, state: int, last: Act) -> tuple[Step, ...]:
    """A shortest play into a state, and then a last act."""
    return with_last_move(search.zones, events_to(search, state, last))


def with_last_move(zones: ZoneMap, events: Sequence[Event]) -> tuple[Step, ...]:
    """A last move that is no drop or jump is still worth telling, as it is the one that matters."""
    steps, last = as_steps(zones, events), events[-1].act
    if isinstance(last, Passage) and not (steps and steps[-1].landing == last.arrives):
        return *steps, Step("walk", last.leaves, landing=last.arrives)
    return steps


def as_steps(zones: ZoneMap, events: Sequence[Event]) -> tuple[Step, ...]:
    return tuple(step for event in events for step in _steps_of(zones, event))


def _steps_of(zones: ZoneMap, event: Event) -> Iterator[Step]:
    match event.act:
        case Pickup() as pickup:
            yield Step("take", pickup.position, pickup.id, pickup.item)
        case Gate() as gate:
            doorway = next(each for each in zones.exits[event.zone] if gate in each.gates)
            yield Step("open", doorway.leaves, gate.id, gate.needs)
        case Passage() as passage if passage.is_jump:
            yield Step("jump", passage.leaves, landing=passage.arrives)
        case Passage() as passage if passage.arrives[1] < passage.leaves[1]:
            yield Step("drop", passage.leaves, landing=passage.arrives)

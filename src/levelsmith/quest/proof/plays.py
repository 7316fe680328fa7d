"""Plays: what a player does, step by step, to come to a given state."""

import collections
import functools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from levelsmith.quest.proof.progress import Progress, ProgressSet
from levelsmith.quest.proof.search import Event, Search
from levelsmith.quest.proof.zone_map import Passage, way_to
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


def shortest_play(search: Search, zone: int, among: ProgressSet) -> tuple[Step, ...]:
    """A play into one of these states, with the fewest pickups, spent keys and secrets."""
    return _as_steps(search, _events_to(search, zone, among))


def play_ending_in(search: Search, last: Event, among: ProgressSet) -> tuple[Step, ...]:
    """A shortest play to one of the states from which an event is to happen, and then that."""
    steps = _as_steps(search, [*_events_to(search, last.start, among), last])
    # A last move that is no drop or jump is still worth telling, since it is the one that matters.
    if isinstance(move := last.what, Passage) and not (steps and steps[-1].landing == move.arrives):
        return *steps, Step("walk", move.leaves, landing=move.arrives)
    return steps


def _events_to(search: Search, zone: int, among: ProgressSet) -> list[Event]:
    """They are found from the last back to the first, by undoing one deed after another."""
    progress = search.progress
    done = progress.fewest_deeds(among & search.reached[zone])
    deeds_in = collections.defaultdict(list)
    for event in search.events:
        if not isinstance(event.what, Passage):
            deeds_in[event.start].append(event)
    # A way into a zone is a way out of it on the map with every passage turned round.
    mirrored, events = search.zones.turned_round(), []
    while True:
        now = progress.exactly(done)
        ways_back = mirrored.ways_from(zone, functools.partial(_is_open, progress, now))
        candidates = (event for earlier in ways_back for event in deeds_in[earlier])
        latest = next((each for each in candidates if search.before(each, now).satisfiable()), None)
        zone = latest.start if latest else mirrored.start
        events += [Event(e.end, e.start, e.turned_round()) for e in way_to(zone, ways_back)]
        if latest is None:
            return events[::-1]
        events.append(latest)
        done = [deed for deed in done if deed is not latest.what]


def _is_open(progress: Progress, states: ProgressSet, passage: Passage) -> bool:
    return (states & progress.passing(passage)).satisfiable()


def _as_steps(search: Search, events: list[Event]) -> tuple[Step, ...]:
    """A gate is opened once, however often it is passed."""
    steps: list[Step] = []
    opened: set[str] = set()
    for step in (step for event in events for step in _steps_of(search, event)):
        if step.action != "open" or step.id not in opened:
            steps.append(step)
        opened.add(step.id)
    return tuple(steps)


def _steps_of(search: Search, event: Event) -> Iterator[Step]:
    match event.what:
        case Pickup() as pickup:
            yield Step("take", pickup.position, pickup.id, pickup.item)
        case Gate() as gate:
            exits = search.zones.exits[event.start]
            yield _opening(gate, next(each for each in exits if gate in each.gates))
        case Passage() as passage:
            yield from (_opening(gate, passage) for gate in passage.gates)
            if passage.is_jump:
                yield Step("jump", passage.leaves, landing=passage.arrives)
            elif passage.arrives[1] < passage.leaves[1]:
                yield Step("drop", passage.leaves, landing=passage.arrives)


def _opening(gate: Gate, passage: Passage) -> Step:
    return Step("open", passage.leaves, gate.id, gate.needs)

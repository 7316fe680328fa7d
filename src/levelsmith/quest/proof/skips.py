"""The rule that a sprinter, who jumps gaps and finds every secret, passes no gate that is shut.

A skip is a passage from a zone where the walker could be with the same keys into one where not.
Being poor makes a skip, so the search looks for the poorest player who can take each passage.
"""

import collections
import dataclasses
from collections.abc import Callable, Iterable, Iterator, Sequence

from levelsmith.quest.proof.plays import with_last_move
from levelsmith.quest.proof.search import Search
from levelsmith.quest.proof.search.choices import Choices
from levelsmith.quest.proof.search.deeds import Deed, Deeds
from levelsmith.quest.proof.search.replay import events_to
from levelsmith.quest.proof.survey import Survey
from levelsmith.quest.proof.verdict import MOST_OF_A_RULE, Failure
from levelsmith.quest.proof.zone_map import Passage, ZoneMap
from levelsmith.voxel.promises import Gate, Pickup

# What it costs to spell out a play and judge it, for each passage of the map.
_STEPS_PER_PASSAGE = 10_000


def cannot_be_skipped(survey: Survey) -> Iterator[Failure]:
    yield from skips_of(survey.search, survey.jumps())


def skips_of(walker: Search, jumps: Sequence[Passage] = ()) -> Iterator[Failure]:
    """One failure for each gate that a secret or one of the jumps leads past."""
    zones = walker.zones
    unusual = [*jumps, *_hidden_ways_out(walker)]
    if not unusual:
        return
    deeds = Deeds(dataclasses.replace(zones, passages=[*zones.passages, *jumps]))
    sprinter = Search(deeds, Choices(deeds), walker.budget, finds_secrets="always")
    tolls = dict(zip(deeds.passages, deeds.flags_of(sprinter.choices.tolls), strict=True))
    suspects = [
        passage
        for passage in unusual
        if passage in sprinter.first_passing
        and not _Walker(zones, deeds, deeds.among(tolls[passage])).can_follow(passage)
    ]
    firsts = ((sprinter.first_passing[passage], passage) for passage in suspects)
    failures = _skips_among(zones, sprinter, firsts)
    if suspects and not failures:
        # Where there are several ways to a suspect, a player who took another may lack the key.
        sprinter = Search(deeds, Choices(deeds, every_pickup=True), walker.budget, "always")
        every = ((state, each) for each in suspects for state in sprinter.states_passing(each))
        failures = _skips_among(zones, sprinter, every)
    yield from failures


def _hidden_ways_out(walker: Search) -> Iterator[Passage]:
    """The walker's passages that come into plain sight by a secret, or from behind one."""
    plain = walker.zones.in_plain_sight
    for passage in walker.zones.passages:
        is_hidden = passage.is_secret or passage.start not in plain
        if is_hidden and passage.end in plain and passage.start not in walker.choices.dead_ends:
            yield passage


def _skips_among(
    zones: ZoneMap, sprinter: Search, tries: Iterable[tuple[int, Passage]]
) -> list[Failure]:
    """One failure for each gate that is skipped."""
    failures: dict[str, Failure] = {}
    for state, passage in tries:
        sprinter.budget.spend(_STEPS_PER_PASSAGE * len(sprinter.zones.passages))
        events = events_to(sprinter, state, passage)
        done = [event.act for event in events if not isinstance(event.act, Passage)]
        gate = _Walker(zones, sprinter.deeds, done).gate_skipped_by(passage)
        if gate and gate.id not in failures:
            problem = f"a {'jump' if passage.is_jump else 'secret'} leads past it while it is shut"
            play = with_last_move(sprinter.zones, events)
            failures[gate.id] = Failure("skip", gate.id, gate.lo, problem, play)
        if len(failures) == MOST_OF_A_RULE:
            break
    return list(failures.values())


class _Walker:
    """Where the walker could be with certain deeds done. It uses a secret only where it must."""

    def __init__(self, zones: ZoneMap, deeds: Deeds, done: Iterable[Deed]) -> None:
        self._zones, self._deeds = zones, deeds
        self._done: set[str] = set()
        self._gathered: collections.Counter[str] = collections.Counter()
        for deed in done:
            self._done.add(deed.id)
            if isinstance(deed, Pickup):
                self._gathered[deed.item] += deed.count

    def can_follow(self, passage: Passage) -> bool:
        """Whether it could be at the passage's end, given that it could be at its start."""
        origins = {self._zones.start} | {passage.start} & self._zones.in_plain_sight
        return any(self._can_walk(origin, passage.end) for origin in origins)

    def gate_skipped_by(self, passage: Passage) -> Gate | None:
        start = self._zones.start
        if self._can_walk(start, passage.end) or not self._can_walk(start, passage.start):
            return None
        locks = (gate for each in self._zones.usual_way_to(passage.end) for gate in each.locks)
        return next(gate for gate in locks if not self._opens(gate))

    def _can_walk(self, origin: int, zone: int) -> bool:
        return zone in self._zones.ways_from(origin, self._passes_towards(zone))

    def _passes_towards(self, zone: int) -> Callable[[Passage], bool]:
        is_hidden = zone not in self._zones.in_plain_sight
        return lambda each: (is_hidden or not each.is_secret) and all(map(self._opens, each.locks))

    def _opens(self, gate: Gate) -> bool:
        return gate.id in self._done or self._gathered[gate.needs] >= self._deeds.plenty(gate)

"""The rule that a sprinter, who jumps gaps and finds every secret, passes no gate that is shut.

A skip is a passage from a zone where the walker could be with the same keys into one where not.
Being poor makes a skip, so the search looks for the poorest player who can take each passage.
"""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence

from levelsmith.quest.proof.plays import with_last_move
from levelsmith.quest.proof.search import Search
from levelsmith.quest.proof.search.choices import Choices
from levelsmith.quest.proof.search.deeds import Deed, Deeds, DeedSet
from levelsmith.quest.proof.search.replay import events_to
from levelsmith.quest.proof.search.tolls import tolls_of
from levelsmith.quest.proof.survey import Survey
from levelsmith.quest.proof.verdict import MOST_OF_A_RULE, Failure
from levelsmith.quest.proof.zone_map import Passage, ZoneMap
from levelsmith.voxel.promises import Gate

# What it costs to spell out a play and judge it, for each passage of the map.
_STEPS_PER_PASSAGE = 10_000


def cannot_be_skipped(survey: Survey) -> Iterator[Failure]:
    yield from skips_of(survey.search, survey.jumps())


def skips_of(walker: Search, jumps: Sequence[Passage] = ()) -> Iterator[Failure]:
    """One failure for each gate that a secret or one of the jumps leads past."""
    zones, around = walker.zones, walker.choices.dead_ends
    # Into a dead end and out of it, a leap leads nowhere that the walker does not get to.
    jumps = [
        jump
        for jump in jumps
        if around.get(jump.start, jump.start) != around.get(jump.end, jump.end)
    ]
    unusual = {*jumps, *_hidden_ways_out(walker)}
    if not unusual:
        return
    deeds = Deeds(dataclasses.replace(zones, passages=[*zones.passages, *jumps]))
    suspects = [
        passage
        for passage, toll in zip(deeds.passages, tolls_of(deeds), strict=True)
        if passage in unusual and not _Walker(zones, deeds, toll).can_follow(passage)
    ]
    if not suspects:
        return
    sprinter = Search(deeds, Choices(deeds, knows_secrets=True), walker.budget)
    suspects = [passage for passage in suspects if passage in sprinter.first_passing]
    firsts = ((sprinter.first_passing[passage], passage) for passage in suspects)
    failures = _skips_among(zones, sprinter, firsts)
    if suspects and not failures:
        # Where there are several ways to a suspect, a player who took another may lack the key.
        sprinter = Search(
            deeds, Choices(deeds, knows_secrets=True, every_pickup=True), walker.budget
        )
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
        gate = _Walker(zones, sprinter.deeds, sprinter.deeds.set_of(done)).gate_skipped_by(passage)
        if gate and gate.id not in failures:
            problem = f"a {'jump' if passage.is_jump else 'secret'} leads past it while it is shut"
            play = with_last_move(sprinter.zones, events)
            failures[gate.id] = Failure("skip", gate.id, gate.lo, problem, play)
        if len(failures) == MOST_OF_A_RULE:
            break
    return list(failures.values())


class _Walker:
    """Where the walker could be with certain deeds done. It uses a secret only where it must."""

    def __init__(self, zones: ZoneMap, deeds: Deeds, done: DeedSet) -> None:
        self._zones, self._deeds, self._done = zones, deeds, done

    def can_follow(self, passage: Passage) -> bool:
        """Whether it could be at the passage's end, given that it could be at its start."""
        is_plain = passage.start in self._zones.in_plain_sight
        is_near = is_plain and self._can_walk(passage.start, passage.end)
        return is_near or self._can_walk(self._zones.start, passage.end)

    def gate_skipped_by(self, passage: Passage) -> Gate | None:
        start = self._zones.start
        if self._can_walk(start, passage.end) or not self._can_walk(start, passage.start):
            return None
        locks = (gate for each in self._zones.usual_way_to(passage.end) for gate in each.locks)
        return next(gate for gate in locks if not self._opens(gate))

    def _can_walk(self, origin: int, zone: int) -> bool:
        is_hidden = zone not in self._zones.in_plain_sight

        def may_pass(passage: Passage) -> bool:
            return (is_hidden or not passage.is_secret) and all(map(self._opens, passage.locks))

        return zone in self._zones.ways_from(origin, may_pass, until=zone)

    def _opens(self, gate: Gate) -> bool:
        if self._has_done(gate):
            return True
        taken = filter(self._has_done, self._deeds.giving.get(gate.needs, ()))
        return sum(pickup.count for pickup in taken) >= self._deeds.plenty(gate)

    def _has_done(self, deed: Deed) -> bool:
        return bool(self._done >> self._deeds.numbers[deed.id] & 1)

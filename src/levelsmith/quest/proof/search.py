"""The search over zones and progress: what plays lead to, and from where one can still win.

Each zone has a set of progress. Every event that can happen is applied to those sets in turn, over
and over, until no set grows.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from levelsmith.quest.proof.deeds import Deed
from levelsmith.quest.proof.progress import Progress, ProgressSet
from levelsmith.quest.proof.zone_map import Passage, ZoneMap
from levelsmith.voxel.promises import Gate

# For each zone, a set of progress. A zone whose set would be empty is left out.
States = Mapping[int, ProgressSet]


class Event(NamedTuple):
    """Doing a deed within one zone, or taking a passage from one to another."""

    start: int
    end: int
    what: Deed | Passage

    @property
    def finds_a_secret(self) -> bool:
        return isinstance(self.what, Gate) and self.what.is_secret


class Search:
    """All the plays of one body on one map."""

    def __init__(self, zones: ZoneMap, progress: Progress, finds_secrets: bool = True) -> None:
        self.zones, self.progress = zones, progress
        self.events = [each for each in self._tour() if finds_secrets or not each.finds_a_secret]
        self.reached = self._grown({zones.start: progress.exactly([])}, self.events, self.after)
        """With what progress a player can be in each zone."""

    def after(self, event: Event, states: ProgressSet) -> ProgressSet:
        """What the event makes of a set."""
        if isinstance(event.what, Passage):
            return states & self.progress.passing(event.what)
        return self.progress.after(event.what, states)

    def before(self, event: Event, states: ProgressSet) -> ProgressSet:
        """From what part of `reached` the event leads into a set."""
        reached = self.reached.get(event.start, self.progress.nothing)
        if isinstance(event.what, Passage):
            return reached & states & self.progress.passing(event.what)
        return reached & self.progress.before(event.what, states)

    def winning(self) -> States:
        """The part of `reached` from which the goal can be reached with no further secret."""
        goal = self.zones.goal
        if goal is None or goal not in self.reached:
            return {}
        events = [each for each in reversed(self.events) if not each.finds_a_secret]
        return self._grown({goal: self.reached[goal]}, events, self.before, backwards=True)

    def open_ways(self, by_secrets: bool) -> States:
        """For each zone, with what progress no lock bars the way there from the start."""
        passages = [each.what for each in self.events if isinstance(each.what, Passage)]
        events = [
            Event(each.start, each.end, each._replace(gates=each.locks))
            for each in passages
            if by_secrets or not each.is_secret
        ]
        return self._grown({self.zones.start: self.progress.everything}, events, self.after)

    def _tour(self) -> Iterator[Event]:
        """Every event, in the order of one who explores each branch to its end before the next.

        In that order a single round goes far, since each event can use what the last one gained.
        """

        def events_in(zone: int) -> Iterator[Event]:
            for pickup in filter(self.progress.remembers, self.zones.pickups.get(zone, ())):
                yield Event(zone, zone, pickup)
            # The ways back come last, so that they carry what the branches have gained.
            for passage in sorted(self.zones.exits[zone], key=lambda each: each.end in visited):
                for gate in filter(self.progress.remembers, passage.gates):
                    yield Event(zone, zone, gate)
                yield Event(zone, passage.end, passage)

        visited, trail = {self.zones.start}, [events_in(self.zones.start)]
        while trail:
            if (event := next(trail[-1], None)) is None:
                trail.pop()
                continue
            yield event
            if event.end not in visited:
                visited.add(event.end)
                trail.append(events_in(event.end))

    def _grown(
        self,
        states: dict[int, ProgressSet],
        events: Sequence[Event],
        apply: Callable[[Event, ProgressSet], ProgressSet],
        backwards: bool = False,
    ) -> States:
        applied_to: dict[int, ProgressSet] = {}
        has_grown = True
        while has_grown:
            has_grown = False
            for number, event in enumerate(events):
                source, target = (event.end, event.start) if backwards else (event.start, event.end)
                if source not in states or applied_to.get(number) is states[source]:
                    continue
                applied_to[number] = states[source]
                self.progress.spend(states[source].node_count())
                earlier = states.get(target, self.progress.nothing)
                if (joined := earlier | apply(event, states[source])) != earlier:
                    states[target], has_grown = joined, True
        return states

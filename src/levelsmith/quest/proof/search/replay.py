"""Spelling out a state's history: its choices, and the routine deeds that those need."""

import collections
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from levelsmith.quest.proof.search import Act, Search
from levelsmith.quest.proof.search.deeds import Deed, Flags, change_of, item_of, price_of
from levelsmith.quest.proof.search.home import Routine, empty_home, settled
from levelsmith.quest.proof.zone_map import Passage, way_to
from levelsmith.voxel.promises import Pickup


class Event(NamedTuple):
    zone: int
    """Where it happens or begins."""
    act: Act


class _Leg(NamedTuple):
    """A stretch of play within one home."""

    at_hand: Flags
    """The deeds that are done by its end, in the search."""
    aim: Act | int
    """What ends it: an act, or coming to a zone."""


def events_to(search: Search, state: int, last: Act | int) -> list[Event]:
    """A play into a state that then does a last act or walks to a zone, with no deed to spare."""
    aims: list[tuple[int, Act | int]] = [*search.history(state), (state, last)]
    legs = [_Leg(search.situation(each).done, aim) for each, aim in aims]
    rehearsal = _Rehearsal(search, legs)
    wanted = legs[-1].at_hand.copy()
    for deed in np.flatnonzero(wanted)[::-1].tolist():
        wanted[deed] = False
        wanted[deed] = not rehearsal.succeeds_with(wanted)
    player = _Player(search)
    for leg in legs:
        player.play(leg, wanted)
    return player.events


class _Rehearsal:
    """Tries the legs quickly, in a kernel that takes every way back for granted."""

    def __init__(self, search: Search, legs: Sequence[_Leg]) -> None:
        self._deeds, self._legs = search.deeds, legs
        self._home = empty_home(search.deeds.tables)
        self._routine = search.routine._replace(plenty=np.zeros_like(search.routine.plenty))
        self._places = [_zones_for(search, leg.aim) for leg in legs]

    def succeeds_with(self, wanted: Flags) -> bool:
        deeds, home, entry = self._deeds, self._home, self._deeds.zones.start
        home.done[:] = False
        for (at_hand, aim), places in zip(self._legs, self._places, strict=True):
            routine = Routine(wanted & at_hand & self._routine.deeds, *self._routine[1:])
            found, _, _ = settled(deeds.tables, routine, home, entry)
            if places.isdisjoint(home.zones[:found].tolist()):
                return False
            if isinstance(aim, Passage):
                if not all(home.done[deeds.numbers[gate.id]] for gate in aim.gates):
                    return False
                entry = aim.end
            elif not isinstance(aim, int):
                number = deeds.numbers[aim.id]
                if home.held[deeds.tables.items[number]] < price_of(aim):
                    return False
                home.done[number] = True
        return True


def _zones_for(search: Search, aim: Act | int) -> set[int]:
    if isinstance(aim, int | Passage):
        return {aim if isinstance(aim, int) else aim.start}
    if isinstance(aim, Pickup):
        return {zone for zone, pickups in search.deeds.pickups_in.items() if aim in pickups}
    return {passage.start for passage in search.deeds.passages if aim in passage.gates}


class _Player:
    """Plays the legs in earnest, always doing the nearest deed next."""

    def __init__(self, search: Search) -> None:
        self.events: list[Event] = []
        self._search, self._zone = search, search.zones.start
        self._done: set[str] = set()
        self._held: collections.Counter[str] = collections.Counter()
        routine = zip(search.deeds.passages, search.routine.passages.tolist(), strict=True)
        self._safe_exits = collections.defaultdict(list)
        for passage in (passage for passage, is_routine in routine if is_routine):
            self._safe_exits[passage.start].append(passage)

    def play(self, leg: _Leg, wanted: Flags) -> None:
        deeds, places = self._search.deeds, _zones_for(self._search, leg.aim)
        spare = {deed.id for deed in deeds.among(leg.at_hand)}
        needed = {deed.id for deed in deeds.among(leg.at_hand & wanted)}
        while not (needed <= self._done and self._reach(leg.aim, places)):
            # A way back, which the rehearsal took for granted, may ask for a spare deed.
            if not (self._do_nearest(needed) or self._do_nearest(spare)):
                raise AssertionError("the search has found a play that cannot be played")

    def _reach(self, aim: Act | int, places: set[int]) -> bool:
        is_ready = isinstance(aim, int) or self._can(aim)
        if not (is_ready and self._walk(places.__contains__)):
            return False
        if not isinstance(aim, int):
            self._do(aim)
        return True

    def _do_nearest(self, ids: set[str]) -> bool:
        def possible_in(zone: int) -> Iterator[Deed]:
            here: list[Deed] = [*self._search.deeds.pickups_in.get(zone, ())]
            here += self._search.zones.gates_beside(zone)
            return (deed for deed in here if deed.id in ids and self._can(deed))

        if not self._walk(lambda zone: any(possible_in(zone))):
            return False
        self._do(next(possible_in(self._zone)))
        return True

    def _walk(self, is_there: Callable[[int], bool]) -> bool:
        """Go to the nearest such zone of the home, if there is one."""
        entered_by: dict[int, Passage | None] = {self._zone: None}
        queue = [self._zone]
        for zone in queue:
            if is_there(zone):
                for passage in way_to(zone, entered_by):
                    self._do(passage)
                return True
            for passage in self._safe_exits[zone]:
                if passage.end not in entered_by and self._can(passage):
                    entered_by[passage.end] = passage
                    queue.append(passage.end)
        return False

    def _can(self, act: Act) -> bool:
        if isinstance(act, Passage):
            return all(gate.id in self._done for gate in act.gates)
        return act.id not in self._done and self._held[item_of(act)] >= price_of(act)

    def _do(self, act: Act) -> None:
        self.events.append(Event(self._zone, act))
        if isinstance(act, Passage):
            self._zone = act.end
        else:
            self._done.add(act.id)
            self._held[item_of(act)] += change_of(act)

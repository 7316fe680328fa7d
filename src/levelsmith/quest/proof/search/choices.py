"""Which acts are choices, over which the search branches, and which are a matter of routine.

An act is routine only if no rule of the proof can tell a player who did it from one who did not:

- A passage, if there is a way back even for the poorest player who takes it. Others are drops.
- A pickup, unless it can be left behind at a drop and be missed afterwards.
- A lock, once enough is gathered to open every gate that needs its item.
- A secret, if it hides a dead end with nothing of use in it.
"""

import collections
import functools
from collections.abc import Iterator, Mapping

import numpy as np

from levelsmith.core.interpreting import interpreted_at_first
from levelsmith.core.kernels import lean_kernel
from levelsmith.quest.proof.search.budget import FEW_STEPS
from levelsmith.quest.proof.search.deeds import Deeds, DeedSet, Flags, Numbers, Tables
from levelsmith.quest.proof.search.home import Home, Routine, empty_home, lists_zone, settle
from levelsmith.quest.proof.search.tolls import EVERY_DEED, tolls_of
from levelsmith.quest.proof.zone_map import ZoneMap
from levelsmith.voxel.promises import Gate


class Choices:
    def __init__(
        self, deeds: Deeds, knows_secrets: bool = False, every_pickup: bool = False
    ) -> None:
        """For a player who `knows_secrets`, those are gates like any other, and always routine.

        With `every_pickup`, no pickup is routine, and so each is seen left behind.
        """
        self._deeds = deeds
        self.tolls = tolls_of(deeds)
        gates = [deed for deed in deeds.all if isinstance(deed, Gate)]
        self.secrets = deeds.set_of(gate for gate in gates if gate.is_secret and not knows_secrets)
        self.pickups = ~deeds.set_of(gates) if every_pickup else 0
        """Those that are choices."""
        self._plenty = np.zeros(len(deeds.all), np.int64)
        for gate in gates:
            self._plenty[deeds.numbers[gate.id]] = 0 if gate.is_secret else deeds.plenty(gate)
        self._has_way_back = np.array([toll != EVERY_DEED for toll in self.tolls], bool)
        # A pickup that becomes a choice may have been what opened some way back.
        self._find_drops()
        while more := self._missed_after_drops() & ~self.pickups:
            self.pickups |= more
            self._find_drops()

    def routine(self, secrets: DeedSet) -> Routine:
        """That of a player who finds these secrets without fail."""
        chosen = self.pickups | self.secrets & ~secrets
        return Routine(self._deeds.flags_of([~chosen])[0], self._plenty, self._has_way_back)

    @functools.cached_property
    def dead_ends(self) -> dict[int, int]:
        """For each zone of a hidden pocket that holds nothing of use, the one zone around it."""
        deeds, zones = self._deeds, self._deeds.zones
        ways_back = zip(deeds.passages, self._has_way_back.tolist(), strict=True)
        drops = {passage for passage, has_way_back in ways_back if not has_way_back}
        found: dict[int, int] = {}
        for pocket in _hidden_pockets(zones):
            passages = [each for zone in pocket for each in zones.exits[zone] + zones.entries[zone]]
            around = {zone for each in passages for zone in (each.start, each.end)} - pocket
            is_of_use = zones.goal in pocket or any(map(deeds.pickups_in.get, pocket))
            is_safe = not any(each.locks or each in drops for each in passages)
            if len(around) == 1 and is_safe and not is_of_use:
                found |= dict.fromkeys(pocket, around.pop())
        return found

    @functools.cached_property
    def idle_secrets(self) -> DeedSet:
        """Those that open nothing but dead ends."""
        others = (
            gate
            for passage in self._deeds.passages
            if passage.start not in self.dead_ends and passage.end not in self.dead_ends
            for gate in passage.gates
        )
        return self.secrets and self.secrets & ~self._deeds.set_of(others)

    def _find_drops(self) -> None:
        deeds = self._deeds
        # Going from the farthest passage to the nearest keeps each search for a way back short.
        rank = {zone: rank for rank, zone in enumerate(deeds.zones.ways_from(deeds.zones.start))}
        order = np.argsort([-rank[passage.start] for passage in deeds.passages]).astype(np.int64)
        home, tolls = empty_home(deeds.tables), deeds.flags_of(self.tolls)
        _strike_out_drops(deeds.tables, self.routine(secrets=0), home, tolls, order)

    def _missed_after_drops(self) -> DeedSet:
        missed = 0
        for number in np.flatnonzero(~self._has_way_back).tolist():
            drop = self._deeds.passages[number]
            optional = self._pickups_before[drop.start] & ~self.tolls[number]
            missed |= optional & self._pickups_wanted_after[drop.end]
        return missed

    @functools.cached_property
    def _pickups_before(self) -> Mapping[int, DeedSet]:
        deeds = self._deeds
        lying = {zone: deeds.set_of(pickups) for zone, pickups in deeds.pickups_in.items()}
        return _carried_along(deeds.zones, lying)

    @functools.cached_property
    def _pickups_wanted_after(self) -> Mapping[int, DeedSet]:
        deeds = self._deeds
        giving = {item: deeds.set_of(pickups) for item, pickups in deeds.giving.items()}
        wanted: dict[int, DeedSet] = collections.defaultdict(int)
        for passage in deeds.passages:
            for gate in passage.locks:
                wanted[passage.start] |= giving.get(gate.needs, 0)
        return _carried_along(deeds.zones.turned_round(), wanted)


def _carried_along(zones: ZoneMap, sets: Mapping[int, DeedSet]) -> Mapping[int, DeedSet]:
    """For each zone, the union of the sets of all zones that lead to it."""
    carried = collections.defaultdict(int, sets)
    grown = list(sets)
    for zone in grown:
        for passage in zones.exits[zone]:
            if carried[zone] & ~carried[passage.end]:
                carried[passage.end] |= carried[zone]
                grown.append(passage.end)
    return carried


def _hidden_pockets(zones: ZoneMap) -> Iterator[set[int]]:
    """The joined groups of zones that only a secret leads to."""
    hidden = {passage.end for passage in zones.passages} - zones.in_plain_sight
    while hidden:
        pocket = [hidden.pop()]
        for zone in pocket:
            passages = zones.exits[zone] + zones.entries[zone]
            beside = {end for each in passages for end in (each.start, each.end)} & hidden
            hidden -= beside
            pocket += beside
        yield set(pocket)


@interpreted_at_first(lambda tables, *_: tables.size * len(tables.ends), FEW_STEPS)
@lean_kernel
def _strike_out_drops(
    tables: Tables, routine: Routine, home: Home, tolls: Flags, order: Numbers
) -> None:
    """Take out of the routine each passage that it does not lead back from, until none is left."""
    has_changed = True
    while has_changed:
        has_changed = False
        for passage in order:
            if not routine.passages[passage]:
                continue
            for deed in range(len(home.done)):
                home.done[deed] = tolls[passage, deed]
            start = tables.starts[passage]
            found, _, _ = settle(tables, routine, home, tables.ends[passage], start)
            if not lists_zone(home, found, start):
                routine.passages[passage], has_changed = False, True

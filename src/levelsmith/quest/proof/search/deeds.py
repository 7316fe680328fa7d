"""Deeds: the acts of a player that last, which are taking a pickup and opening a gate.

They are numbered, nearest the start first. A set of deeds is an integer with a bit for each, or in
a kernel an array of flags.
"""

import collections
import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.quest.proof.zone_map import ZoneMap
from levelsmith.voxel.promises import Gate, Pickup

Deed = Gate | Pickup
DeedSet = int
Flags = NDArray[np.bool_]
Numbers = NDArray[np.int64]


class Tables(NamedTuple):
    """A map of zones for kernels. A zone's exits run from `exits_at[zone]` to the next zone's."""

    exits_at: Numbers
    starts: Numbers
    ends: Numbers
    gates_at: Numbers
    """For each passage, where its gates begin in `gates`."""
    gates: Numbers
    pickups_at: Numbers
    """For each zone, where its pickups begin in `pickups`."""
    pickups: Numbers
    items: Numbers
    """For each deed, the number of the item that it gives or needs."""
    prices: Numbers
    """For each deed, how many of the item must be held."""
    changes: Numbers
    """For each deed, how many of the item it gives, or takes if negative."""

    @property
    def size(self) -> int:
        """About how many steps it takes to go through the whole map once."""
        return len(self.ends) + len(self.items) + 1


class Deeds:
    """The deeds of one map. A pickup whose item no gate needs is none."""

    def __init__(self, zones: ZoneMap) -> None:
        self.zones = zones
        self.passages = sorted(zones.passages, key=lambda passage: passage.start)
        gates = {gate.id: gate for passage in self.passages for gate in passage.gates}.values()
        self._demand = _demand_of(gates)
        self._consumed = {gate.needs for gate in gates if gate.consumes}
        self.pickups_in = {
            zone: list(self._useful(pickups)) for zone, pickups in zones.pickups.items()
        }
        met: list[Deed] = []
        for zone in zones.ways_from(zones.start):
            met += [*self.pickups_in.get(zone, ()), *zones.gates_beside(zone)]
        self.all: list[Deed] = list({deed.id: deed for deed in met}.values())
        self.numbers = {deed.id: number for number, deed in enumerate(self.all)}
        self.giving: dict[str, list[Pickup]] = {}
        """For each item, its pickups."""
        for pickup in itertools.chain(*self.pickups_in.values()):
            self.giving.setdefault(pickup.item, []).append(pickup)
        self.tables = self._tabulated()

    def set_of(self, deeds: Iterable[Deed]) -> DeedSet:
        return sum({1 << self.numbers[deed.id] for deed in deeds})

    def flags_of(self, sets: Sequence[DeedSet]) -> Flags:
        """One row of flags for each set."""
        size, every = len(self.all) // 8 + 1, (1 << len(self.all)) - 1
        packed = b"".join((each & every).to_bytes(size, "little") for each in sets)
        rows = np.frombuffer(packed, np.uint8).reshape(len(sets), size)
        return np.unpackbits(rows, axis=1, count=len(self.all), bitorder="little").view(bool)

    def among(self, flags: Flags) -> list[Deed]:
        return list(itertools.compress(self.all, flags.tolist()))

    def plenty(self, gate: Gate) -> int:
        """How many of its item one must have gathered for opening a gate to do no harm."""
        return self._demand[gate.needs] if gate.needs in self._consumed else gate.count

    def _useful(self, pickups: Iterable[Pickup]) -> Iterator[Pickup]:
        """Of equal pickups in one zone, no more matter than would pay for every gate."""
        equals: collections.Counter[tuple[str, int]] = collections.Counter()
        for pickup in pickups:
            equals[pickup.item, pickup.count] += 1
            enough = math.ceil(self._demand[pickup.item] / pickup.count)
            if equals[pickup.item, pickup.count] <= enough:
                yield pickup

    def _tabulated(self) -> Tables:
        starts = _numbers(passage.start for passage in self.passages)
        ends = _numbers(passage.end for passage in self.passages)
        last_zone = max([self.zones.start, *self.pickups_in, *starts.tolist(), *ends.tolist()])
        zones = np.arange(last_zone + 2)
        placed = [
            (zone, self.numbers[pickup.id])
            for zone in sorted(self.pickups_in)
            for pickup in self.pickups_in[zone]
        ]
        items = {item: number for number, item in enumerate(self._demand)}
        return Tables(
            exits_at=np.searchsorted(starts, zones),
            starts=starts,
            ends=ends,
            gates_at=np.cumsum(_numbers([0, *(len(each.gates) for each in self.passages)])),
            gates=_numbers(self.numbers[gate.id] for each in self.passages for gate in each.gates),
            pickups_at=np.searchsorted(_numbers(zone for zone, _ in placed), zones),
            pickups=_numbers(number for _, number in placed),
            items=_numbers(items[item_of(deed)] for deed in self.all),
            prices=_numbers(map(price_of, self.all)),
            changes=_numbers(map(change_of, self.all)),
        )


def item_of(deed: Deed) -> str:
    return deed.item if isinstance(deed, Pickup) else deed.needs


def price_of(deed: Deed) -> int:
    return deed.count if isinstance(deed, Gate) and not deed.is_secret else 0


def change_of(deed: Deed) -> int:
    if isinstance(deed, Pickup):
        return deed.count
    return -deed.count if deed.consumes else 0


def _demand_of(gates: Iterable[Gate]) -> collections.Counter[str]:
    """For each item, how many open every gate in any order."""
    spent: collections.Counter[str] = collections.Counter()
    shown: collections.Counter[str] = collections.Counter()
    for gate in gates:
        if gate.consumes:
            spent[gate.needs] += gate.count
        else:
            shown[gate.needs] = max(shown[gate.needs], gate.count)
    return spent + shown


def _numbers(values: Iterable[int]) -> Numbers:
    return np.fromiter(values, np.int64)

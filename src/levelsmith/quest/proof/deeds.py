"""Deeds: the choices of a player that last, which are taking a pickup and opening a gate.

A player's progress is the set of deeds done so far. Most deeds need not be remembered at all:

- A pickup matters only if some gate needs its item.
- A gate whose key is never lost is as good as open once the key is held.
"""

import collections
import math
from collections.abc import Iterable, Iterator

from levelsmith.quest.proof.zone_map import Passage, ZoneMap
from levelsmith.voxel.promises import Gate, Pickup

Deed = Gate | Pickup


def deeds_to_remember(zones: ZoneMap) -> list[Deed]:
    """In an order that keeps each deed near those that it leads to."""
    gates = {gate.id: gate for passage in zones.passages for gate in passage.gates}.values()
    consumed = {gate.needs for gate in gates if gate.consumes}
    lasting: list[Deed] = [gate for gate in gates if gate.is_secret or gate.needs in consumed]
    lasting += _useful_pickups(zones, gates)
    by_id = {deed.id: deed for deed in lasting}
    in_order = [by_id.pop(deed.id) for deed in _as_met(zones, set(by_id))]
    return in_order + list(by_id.values())


def _useful_pickups(zones: ZoneMap, gates: Iterable[Gate]) -> Iterator[Pickup]:
    """Of equal pickups in one zone, no more matter than would pay for every gate."""
    spent: collections.Counter[str] = collections.Counter()
    shown: collections.Counter[str] = collections.Counter()
    for gate in gates:
        if gate.consumes:
            spent[gate.needs] += gate.count
        else:
            shown[gate.needs] = max(shown[gate.needs], gate.count)
    demand = spent + shown
    for pickups in zones.pickups.values():
        equals: collections.Counter[tuple[str, int]] = collections.Counter()
        for pickup in pickups:
            equals[pickup.item, pickup.count] += 1
            if equals[pickup.item, pickup.count] <= math.ceil(demand[pickup.item] / pickup.count):
                yield pickup


def _as_met(zones: ZoneMap, lasting: set[str]) -> Iterator[Deed]:
    """The deeds of a player who always does the one that was found last, and never runs short."""
    to_do: list[Deed] = []
    found: set[str] = set()
    done: set[str] = set()
    items: set[str] = set()
    visited: set[int] = set()
    barred: list[Passage] = []

    def is_open(gate: Gate) -> bool:
        return gate.id in done if gate.id in lasting else gate.needs in items

    def explore(zone: int) -> None:
        def is_new_and_open(passage: Passage) -> bool:
            return passage.end not in visited and all(map(is_open, passage.gates))

        for new in zones.ways_from(zone, is_new_and_open):
            visited.add(new)
            here: list[Deed] = [*zones.gates_beside(new), *zones.pickups.get(new, ())]
            to_do.extend(deed for deed in here if deed.id in lasting and deed.id not in found)
            found.update(deed.id for deed in here)
            barred.extend(passage for passage in zones.exits[new] if passage.gates)

    explore(zones.start)
    while to_do:
        deed = to_do.pop()
        yield deed
        done.add(deed.id)
        if isinstance(deed, Pickup):
            items.add(deed.item)
        barred[:] = [passage for passage in barred if passage.end not in visited]
        for passage in list(barred):
            if passage.end not in visited and all(map(is_open, passage.gates)):
                explore(passage.end)

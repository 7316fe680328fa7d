"""How far along the quest each room lies."""

import collections
import heapq
from typing import NamedTuple

from levelsmith.dungeon.flows.definition import Flow, Link

# Finding a secret takes as long as walking this many links.
_STEPS_TO_FIND_A_SECRET = 2


class Arrival(NamedTuple):
    step: int
    """How many links were walked, or waited for, before it."""
    room: int
    came_from: int


def progress(flow: Flow) -> list[float]:
    """For each room a number from 0 at the start to 1, which the goal has.

    A room behind a lock comes after the room with its key, however near the start it lies.
    """
    found = arrivals(flow)
    last = max(found[-1].step, 1)
    shares = [1.0] * len(flow.rooms)
    for step, room, _ in found:
        shares[room] = step / last
    shares[flow.numbers[flow.goal]] = 1.0
    return shares


def arrivals(flow: Flow) -> list[Arrival]:
    """The rooms in the order in which a party enters them that splits up at every fork."""
    return _Party(flow).explore()


class _Door(NamedTuple):
    link: Link
    from_: int
    to: int


class _Party:
    def __init__(self, flow: Flow) -> None:
        self._flow, start = flow, flow.numbers[flow.start]
        self._doors: list[list[_Door]] = [[] for _ in flow.rooms]
        for link, (from_, to) in zip(flow.links, flow.ends, strict=True):
            self._doors[from_].append(_Door(link, from_, to))
            if not link.one_way:
                self._doors[to].append(_Door(link, to, from_))
        self._coming = [Arrival(0, start, start)]
        self._arrived: dict[int, Arrival] = {}
        self._held: dict[str, int] = collections.defaultdict(int)
        self._shut: dict[str, list[_Door]] = collections.defaultdict(list)

    def explore(self) -> list[Arrival]:
        step = 0
        while self._coming or self._force_a_door(step):
            arrival = heapq.heappop(self._coming)
            if arrival.room not in self._arrived:
                self._arrived[arrival.room], step = arrival, arrival.step
                self._enter(arrival.room, step)
        return list(self._arrived.values())

    def _enter(self, room: int, step: int) -> None:
        doors = self._doors[room]
        for holding in self._flow.rooms[room].holds:
            self._held[holding.item] += holding.count
            doors = self._shut.pop(holding.item, []) + doors
        for door in doors:
            link = door.link
            if door.to in self._arrived:
                continue
            if link.needs and self._held[link.needs] < link.count:
                self._shut[link.needs].append(door)
                continue
            if link.consumes:
                self._held[link.needs] -= link.count
            self._go_through(door, step)

    def _force_a_door(self, step: int) -> bool:
        """Where small keys are too few for every door, another play would have opened this one."""
        for doors in self._shut.values():
            if doors:
                self._go_through(doors.pop(0), step)
                return True
        return False

    def _go_through(self, door: _Door, step: int) -> None:
        steps = _STEPS_TO_FIND_A_SECRET if door.link.secret else 1
        heapq.heappush(self._coming, Arrival(step + steps, door.to, door.from_))

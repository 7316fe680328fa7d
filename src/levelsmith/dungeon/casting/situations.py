"""Where each room stands in its flow, which is all that a theme's rules ask about."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from levelsmith.core.randomness import decision_key
from levelsmith.dungeon.flows.definition import Flow, FlowRoom, Purpose

_FRACTION_BITS = 32


class Part(NamedTuple):
    """What a room is to the quest. Many rooms play the same part."""

    is_start: bool
    is_goal: bool
    is_before_goal: bool
    purpose: Purpose
    is_dead_end: bool


class Situation(NamedTuple):
    number: int
    room: FlowRoom
    part: Part
    depth: float
    neighbours: list[int]
    """The room at the other end of each of its links."""

    @property
    def doorways(self) -> int:
        """One for each link, and at the start, one for the way in from the surface."""
        return len(self.neighbours) + self.part.is_start


def situations_in(flow: Flow, progress: Sequence[float], key: int) -> list[Situation]:
    """One for each room, in the order in which they choose from what is scarce.

    The goal and the start come first, then bosses and rooms that name their kind. The rest are
    shuffled, or the rare kinds and the tall rooms would gather at the head of the flow.
    """
    numbers = {room.name: number for number, room in enumerate(flow.rooms)}
    neighbours: list[list[int]] = [[] for _ in flow.rooms]
    for link in flow.links:
        neighbours[numbers[link.from_]].append(numbers[link.to])
        neighbours[numbers[link.to]].append(numbers[link.from_])
    start, goal = numbers[flow.start], numbers[flow.goal]
    before_goal = {numbers[name] for name in _rooms_before_goal(flow)}
    shuffled = np.argsort(
        decision_key(key, "casting.order", np.arange(len(numbers))), kind="stable"
    )
    choosy = [n for n, room in enumerate(flow.rooms) if room.kind or room.purpose == "boss"]
    situations = []
    for number in dict.fromkeys([goal, start, *choosy, *shuffled.tolist()]):
        room, beside = flow.rooms[number], neighbours[number]
        part = Part(
            number == start, number == goal, number in before_goal, room.purpose, len(beside) == 1
        )
        situations.append(Situation(number, room, part, progress[number], beside))
    return situations


def fractions(key: int, decision: str, rooms: int, each: int) -> list[list[float]]:
    """For every room, `each` draws from 0 up to 1. Floats hold them exactly, on any machine."""
    draws = decision_key(key, f"casting.{decision}", np.arange(rooms)[:, None], np.arange(each))
    rows: list[list[float]] = (draws % 2**_FRACTION_BITS / 2**_FRACTION_BITS).tolist()
    return rows


def _rooms_before_goal(flow: Flow) -> set[str]:
    """Those from which a player can enter the goal without having been there."""
    ways_in = {link.from_ for link in flow.links if link.to == flow.goal}
    ways_in |= {link.to for link in flow.links if link.from_ == flow.goal and not link.one_way}
    if len(ways_in) < 2:
        return ways_in
    onward: dict[str, list[str]] = {room.name: [] for room in flow.rooms}
    for link in flow.links:
        onward[link.from_].append(link.to)
        if not link.one_way:
            onward[link.to].append(link.from_)
    reached, waiting = {flow.start, flow.goal}, [flow.start]
    while waiting:
        for name in onward[waiting.pop()]:
            if name not in reached:
                reached.add(name)
                waiting.append(name)
    return ways_in & reached

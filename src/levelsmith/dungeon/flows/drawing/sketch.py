"""A flow while it is being drawn. Its rooms are numbers until it is finished."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from levelsmith.core.randomness import below, decision_key, happens, odds
from levelsmith.dungeon.flows.definition import Flow, FlowRoom, Holding, Link, Purpose
from levelsmith.dungeon.settings import Settings

Option = TypeVar("Option")

START = 0
# A room with more links than this pushes its neighbours apart. Only hubs and junctions have more.
USUAL_LINKS = 4
LONGEST_CYCLE = 8

_GOLD_BY_THE_CHEST = (10, 20, 30, 50)


@dataclass(frozen=True)
class Lock:
    """What a link needs, and the holding that gives it."""

    key: Holding
    count: int = 1
    consumes: bool = False


class SketchedLink(NamedTuple):
    from_: int
    to: int
    lock: Lock | None
    one_way: bool
    secret: bool

    @property
    def is_plain(self) -> bool:
        return not (self.lock or self.one_way or self.secret)


@dataclass(slots=True)
class SketchedRoom:
    floor: int
    purpose: Purpose = ""
    links: int = 0
    holds: list[Holding] = field(default_factory=list)


class Sketch:
    def __init__(self, settings: Settings, key: int) -> None:
        self.settings, self._key = settings, key
        self.floors = min(settings.floors, settings.rooms)
        self.rooms = [SketchedRoom(floor=0)]
        self.links: list[SketchedLink] = []

    def draw(self, decision: str, subject: int = 0) -> int:
        """The draw for a decision about the room that is to be added next."""
        draw: int = decision_key(self._key, decision, len(self.rooms), subject)
        return draw

    def between(self, decision: str, least: int, most: int, subject: int = 0) -> int:
        return least + below(self.draw(decision, subject), most - least + 1)

    def chance(self, decision: str, chance: float, subject: int = 0) -> bool:
        return bool(happens(self.draw(decision, subject), odds(chance)))

    def one_of(self, decision: str, options: Sequence[Option], subject: int = 0) -> Option:
        return options[below(self.draw(decision, subject), len(options))]

    def weighted(self, decision: str, weights: dict[Option, int], subject: int = 0) -> Option:
        left = below(self.draw(decision, subject), sum(weights.values()))
        for option, weight in weights.items():
            left -= weight
            if left < 0:
                return option
        raise AssertionError("no option has any weight")

    def spread(self, decision: str, total: int, weights: Sequence[int]) -> list[int]:
        """Whole shares in proportion. None exceeds its weight unless the total exceeds them all."""
        whole = max(sum(weights), 1)
        remainder, shares = below(self.draw(decision, total), whole), []
        for weight in weights:
            share, remainder = divmod(remainder + weight * total, whole)
            shares.append(share)
        return shares

    def add_room(self, floor: int, purpose: Purpose = "") -> int:
        self.rooms.append(SketchedRoom(floor, purpose))
        return len(self.rooms) - 1

    def link(
        self, from_: int, to: int, lock: Lock | None = None,
        one_way: bool = False, secret: bool = False,
    ) -> None:  # fmt: skip
        self.links.append(SketchedLink(from_, to, lock, one_way, secret))
        self.rooms[from_].links += 1
        self.rooms[to].links += 1

    def step(self, from_: int, floor: int, lock: Lock | None = None, purpose: Purpose = "") -> int:
        """Add a room and a link to it."""
        room = self.add_room(floor, purpose)
        self.link(from_, room, lock)
        return room

    def path(self, from_: int, floor: int, length: int) -> list[int]:
        """Add rooms one behind another."""
        rooms = [from_]
        for _ in range(length):
            rooms.append(self.step(rooms[-1], floor))
        return rooms[1:]

    def may_drop(self, from_: int, to: int) -> bool:
        """Whether a link that closes a cycle is to be one way. Drops never lead up."""
        descent = self.rooms[to].floor - self.rooms[from_].floor
        chance = min(1, self.settings.drops * (1 + descent))
        return descent >= 0 and self.chance("drop", chance)

    def put(self, room: int, key: Holding) -> None:
        self.rooms[room].holds.append(key)
        if key.source == "boss" and room != START:
            self.rooms[room].purpose = "danger"

    def put_treasure(self, room: int) -> None:
        self.rooms[room].purpose = "treasure"
        self.put(room, Holding("gold", self.one_of("gold", _GOLD_BY_THE_CHEST, room)))

    def finished(self, goal: int) -> Flow:
        names = [_name_of(number, room.purpose) for number, room in enumerate(self.rooms)]
        names[START], names[goal] = "entrance", "goal"
        rooms = tuple(
            FlowRoom(name, floor=room.floor, holds=tuple(room.holds), purpose=room.purpose)
            for name, room in zip(names, self.rooms, strict=True)
        )
        links = tuple(_named(link, names) for link in self.links)
        return Flow(names[START], names[goal], rooms, links)


def _name_of(number: int, purpose: Purpose) -> str:
    return purpose if purpose in ("rest", "boss") else f"{purpose or 'room'}_{number}"


def _named(link: SketchedLink, names: Sequence[str]) -> Link:
    ends = names[link.from_], names[link.to]
    if link.lock:
        return Link(*ends, link.lock.key.item, link.lock.count, link.lock.consumes)
    return Link(*ends, one_way=link.one_way, secret=link.secret)

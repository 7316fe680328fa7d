"""A level boiled down to zones, and the passages that lead from one zone to another.

A player moves freely within a zone, so the search for plays need not know of cells.
"""

import collections
import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from levelsmith.voxel.box import Cell
from levelsmith.voxel.promises import Gate, Pickup


class Passage(NamedTuple):
    """A way from one zone into another. There may be none back."""

    start: int
    end: int
    gates: tuple[Gate, ...]
    """Those that must be open."""
    leaves: Cell
    arrives: Cell
    is_jump: bool = False

    @property
    def locks(self) -> tuple[Gate, ...]:
        """Those of its gates that need an item."""
        return tuple(gate for gate in self.gates if not gate.is_secret)

    @property
    def is_secret(self) -> bool:
        return any(gate.is_secret for gate in self.gates)

    def turned_round(self) -> "Passage":
        return self._replace(start=self.end, end=self.start)


@dataclass(frozen=True, eq=False)
class ZoneMap:
    start: int
    goal: int | None
    """None if no walk leads there even with every gate open."""
    passages: Sequence[Passage]
    pickups: Mapping[int, Sequence[Pickup]]
    """Those that lie in each zone."""

    @functools.cached_property
    def exits(self) -> Mapping[int, list[Passage]]:
        return _grouped(self.passages, lambda passage: passage.start)

    @functools.cached_property
    def entries(self) -> Mapping[int, list[Passage]]:
        return _grouped(self.passages, lambda passage: passage.end)

    @property
    def has_secrets(self) -> bool:
        return any(passage.is_secret for passage in self.passages)

    @functools.cached_property
    def in_plain_sight(self) -> set[int]:
        """The zones that one comes to with every lock open and no secret found."""
        return set(self.ways_from(self.start, lambda passage: not passage.is_secret))

    def turned_round(self) -> "ZoneMap":
        return replace(self, passages=[each.turned_round() for each in self.passages])

    def gates_beside(self, zone: int) -> list[Gate]:
        """The gates that a player in the zone could step into, and so can open."""
        return list({gate.id: gate for each in self.exits[zone] for gate in each.gates}.values())

    def ways_from(
        self,
        zone: int,
        may_pass: Callable[[Passage], bool] = lambda passage: True,
        until: int | None = None,
    ) -> dict[int, Passage | None]:
        """Each zone that one leads to, nearest first, with the passage that enters it."""
        entered_by: dict[int, Passage | None] = {zone: None}
        queue = [zone]
        for here in queue:
            if until in entered_by:
                break
            for passage in self.exits[here]:
                if passage.end not in entered_by and may_pass(passage):
                    entered_by[passage.end] = passage
                    queue.append(passage.end)
        return entered_by

    def usual_way_to(self, zone: int) -> list[Passage]:
        """A way from the start with every gate open. It takes a secret only if it must."""
        return way_to(zone, self._usual_ways)

    @functools.cached_property
    def _usual_ways(self) -> dict[int, Passage | None]:
        plain = self.ways_from(self.start, lambda passage: not passage.is_secret)
        return self.ways_from(self.start) | plain


def way_to(zone: int, entered_by: Mapping[int, Passage | None]) -> list[Passage]:
    """The passages that lead to a zone, from what `ZoneMap.ways_from` gave."""
    way = []
    while passage := entered_by[zone]:
        way.append(passage)
        zone = passage.start
    return way[::-1]


def _grouped(
    passages: Sequence[Passage], zone_of: Callable[[Passage], int]
) -> Mapping[int, list[Passage]]:
    groups = collections.defaultdict(list)
    for passage in passages:
        groups[zone_of(passage)].append(passage)
    return groups

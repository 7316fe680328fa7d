"""The survey of a level: one walk over its voxels with every gate open, condensed into zones."""

import collections
import dataclasses
import functools
from collections.abc import Collection, Iterator

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.errors import InputError, quoted
from levelsmith.quest.definition import Quest, quest_of
from levelsmith.quest.grounds import fenced
from levelsmith.quest.places import places_among
from levelsmith.quest.proof.search import Search
from levelsmith.quest.proof.search.budget import BUDGET, Budget
from levelsmith.quest.proof.search.choices import Choices
from levelsmith.quest.proof.search.deeds import Deeds
from levelsmith.quest.proof.zone_map import Passage, ZoneMap
from levelsmith.quest.veins import ore_of
from levelsmith.voxel.box import Cell
from levelsmith.voxel.promises import Pickup
from levelsmith.voxel.region import Region
from levelsmith.voxel.walking.enclosure import is_enclosed
from levelsmith.voxel.walking.jumps import find_jumps
from levelsmith.voxel.walking.walk import Walk

# The sprinter is a Minecraft player, unless the quest's own body is smaller or climbs higher.
_SPRINTERS_HEIGHT, _SPRINTERS_RISE = 2, 1


class Survey:
    """All that the proof, the route and the pictures of a proof need to know of a level."""

    def __init__(self, region: Region, quest: Quest | None = None, budget: int = BUDGET) -> None:
        """`quest` takes the place of the region's own. `budget` bounds the search for plays."""
        if not isinstance(region, Region):
            raise InputError(f"{quoted(region)} is no region; voxel.load reads a saved one")
        if (quest := quest or quest_of(region)) is None:
            raise InputError("this region holds no whole level, so it has no quest; give it one")
        _check_within(region, quest)
        self.region, self.quest, self._budget = region, quest, Budget(budget)
        self.places = places_among(region.markers)
        boxes = [gate.box for gate in quest.gates]
        marked = [each.position for each in self.places] + [each.position for each in quest.pickups]
        walked = fenced(region, [quest.start, quest.goal, *marked, *(box.lo for box in boxes)])
        self.walk = Walk(walked, quest.start, gates=boxes, **dataclasses.asdict(quest.body))
        self.moves = self.walk.moves()
        self._shut = self.moves.with_shut(range(len(quest.gates)))
        self._zones = self._shut.zones()
        self._stands_for = np.arange(self._zones.total, dtype=np.int32)
        """For each zone, the one that it counts as a part of. That is mostly itself."""
        passages = self._without_idle_secrets(list(self._passages()))
        # A start in a wall leaves no zone at all, and the map then has one that leads nowhere.
        start = int(self._stands_for[self._zones.of_cell[0]]) if self._zones.total else 0
        self.map = ZoneMap(start, self.zone_at(quest.goal), passages, self._pickups_by_zone())

    def zone_at(self, cell: Cell) -> int | None:
        """None where the walker never stands, even with every gate open."""
        number = self.moves.number(cell)
        return None if number is None else int(self._stands_for[self._zones.of_cell[number]])

    def crossings(self) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """The moves from one zone to another, and before them the cells that they start from."""
        return self.moves.crossings(self._zones.of_cell, self._zones.of_cell)

    def cells_in(self, zones: Collection[int]) -> NDArray[np.bool_]:
        """Which of the cells of `moves` lie in these zones."""
        return np.isin(self._stands_for, list(zones)).take(self._zones.of_cell)

    def reached_cells(self) -> NDArray[np.bool_]:
        """Which of the cells of `moves` some play reaches."""
        return self.cells_in(self.search.reached)

    def lost_cells(self) -> NDArray[np.bool_]:
        """Which of them are reached, but never by a player who can still win."""
        return self.reached_cells() & ~self.cells_in(self.search.winning_zones())

    @functools.cached_property
    def search(self) -> Search:
        """Every play of the walker, who may find secrets."""
        deeds = Deeds(self.map)
        return Search(deeds, Choices(deeds), self._budget)

    def jumps(self) -> list[Passage]:
        """The ways between zones that only the sprinter has, with every lock shut."""
        unlocked = self.map.ways_from(self.map.start, lambda passage: not passage.gates)
        searched = ~self.cells_in(unlocked)
        if not searched.any():
            return []
        is_secret = np.array([gate.is_secret for gate in self.quest.gates], bool)
        space = self.walk.space._replace(is_open=is_secret)
        height = min(self.quest.body.height, _SPRINTERS_HEIGHT)
        rise = max(self.quest.body.step, _SPRINTERS_RISE)
        # Leaps over open country cost the most, and cannot enter what is walled off from it.
        if not is_enclosed(space, self._shut, searched, height):
            searched[:] = True
        zones = self._zones._replace(cells=self._zones.cells[searched.take(self._zones.cells)])
        ends = find_jumps(space, self._shut, zones, height, rise)
        walked = {(each.start, each.end) for each in self.map.passages if not each.locks}
        pairs = self._stands_for[zones.of_cell[ends]].tolist()
        cells = zip(self.moves.cells(ends[:, 0]), self.moves.cells(ends[:, 1]), strict=True)
        return [
            Passage(start, end, (), leaves, arrives, is_jump=True)
            for (start, end), (leaves, arrives) in zip(pairs, cells, strict=True)
            if start != end and (start, end) not in walked
        ]

    def _passages(self) -> Iterator[Passage]:
        """One passage for each pair of zones and each set of gates between them."""
        zone_of = self._zones.of_cell
        gates_of = collections.defaultdict(list)
        starts, moves = self._shut.crossings(zone_of, zone_of)
        start_of = dict(zip(moves.tolist(), starts.tolist(), strict=True))
        for start, move, gate in self.moves.through_gates.tolist():
            gates_of[move].append(gate)
            start_of[move] = start
        starts = np.array(list(start_of.values()), np.int32)
        ends = self.moves.ends[list(start_of)]
        pairs = zip(zone_of[starts].tolist(), zone_of[ends].tolist(), strict=True)
        first_of_kind: dict[tuple[int, int, tuple[int, ...]], int] = {}
        for row, (move, (start, end)) in enumerate(zip(start_of, pairs, strict=True)):
            first_of_kind.setdefault((start, end, tuple(gates_of.get(move, ()))), row)
        rows = list(first_of_kind.values())
        cells = zip(self.moves.cells(starts[rows]), self.moves.cells(ends[rows]), strict=True)
        for (start, end, gates), (leaves, arrives) in zip(first_of_kind, cells, strict=True):
            yield Passage(start, end, tuple(self.quest.gates[n] for n in gates), leaves, arrives)

    def _without_idle_secrets(self, passages: list[Passage]) -> list[Passage]:
        """Join a secret's doorway to the zone around it, if that lies on both sides.

        Such a secret is only a shortcut, and a tomb has hundreds.
        """
        every = ZoneMap(0, None, passages, {})
        marked = [
            self.quest.start,
            self.quest.goal,
            *(each.position for each in self.quest.pickups),
        ]
        needed = set(map(self.zone_at, marked))
        idle = set()
        for zone, entries in list(every.entries.items()):
            around = entries[0].start
            only_by_secrets = all(
                each.start == around and each.gates and all(gate.is_secret for gate in each.gates)
                for each in entries
            )
            leads_back = {(each.end, each.gates) for each in every.exits[zone]} == {(around, ())}
            if only_by_secrets and leads_back and zone not in needed:
                self._stands_for[zone] = around
                idle.add(zone)
        return [each for each in passages if each.start not in idle and each.end not in idle]

    def _pickups_by_zone(self) -> dict[int, list[Pickup]]:
        """A vein gives only as much as the voxels hold."""
        ore = ore_of(self.region, self.quest.pickups)
        found = collections.defaultdict(list)
        for pickup in self.quest.pickups:
            zone = self.zone_at(pickup.position)
            count = len(ore[pickup.id]) if pickup.id in ore else pickup.count
            if zone is not None and count:
                is_whole = count == pickup.count
                found[zone].append(pickup if is_whole else dataclasses.replace(pickup, count=count))
        return dict(found)


def _check_within(region: Region, quest: Quest) -> None:
    cells = {"the start": quest.start, "the goal": quest.goal}
    cells |= {each.id: each.position for each in quest.pickups}
    cells |= {each.id: each.lo for each in quest.gates}
    for subject, cell in cells.items():
        if not region.box.holds(cell):
            lo, hi = region.box
            raise InputError(f"{subject} at {cell} is outside the level, which spans {lo} to {hi}")

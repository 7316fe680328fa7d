"""The explorer: a player with no map, who knows only where they have been.

It sees the whole of a room on coming in, with its doorways and gates, but not where they lead.
"""

import collections
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.quest.exploring.locks import Locks
from levelsmith.quest.exploring.nearest import Finder
from levelsmith.quest.exploring.rooms import NO_ROOM, Rooms
from levelsmith.quest.grounds import stairwell_of
from levelsmith.quest.proof.survey import Survey
from levelsmith.voxel.box import cells_within
from levelsmith.voxel.markers import Marker
from levelsmith.voxel.promises import Gate, Pickup
from levelsmith.voxel.walking.cell_table import Numbers
from levelsmith.voxel.walking.moves import cells_at

# The flags of a cell. It has at most one of the first three, and any of the others.
_KNOWN, _NEW_ROOM, _NEW_CORRIDOR = 1, 2, 4
# An errand is a pickup, or the spot from which a room is looked over.
_ERRAND, _BESIDE_OPENABLE_GATE, _GOAL = 8, 16, 32
# A cell of any room but the one that a corridor was entered from.
_IN_ANOTHER_ROOM = 64
_NEW = _NEW_ROOM | _NEW_CORRIDOR


class Exploration(NamedTuple):
    """What the explorer did, each list in its order."""

    won: bool
    """Whether it came to the goal. If not, it stopped when there was nothing left to try."""
    route: NDArray[np.int64]
    """The (x, y, z) of each cell that it stood in, from the start on."""
    rooms: list[Marker]
    taken: list[Pickup]
    opened: list[Gate]
    creatures: int
    """How many spawn in the rooms and corridors that it entered."""


def explore(survey: Survey) -> Exploration:
    """Play a level whose rooms are marked with their boxes. It always goes the same way."""
    if not len(survey.moves.indices):
        return Exploration(False, np.array([survey.quest.start]), [], [], [], 0)
    return _Explorer(survey).play()


class _Explorer:
    def __init__(self, survey: Survey) -> None:
        self._survey, self._rooms, self._locks = survey, Rooms(survey), Locks(survey)
        in_room = self._rooms.of_cell != NO_ROOM
        self._flags = np.where(in_room, _NEW_ROOM | _IN_ANOTHER_ROOM, _NEW_CORRIDOR).astype(
            np.uint8
        )
        if stairwell := stairwell_of(survey.region):
            # It has come down these stairs, and has no reason to climb them again.
            cells = cells_at(survey.moves.box, survey.moves.indices)
            self._flags[cells_within(cells, stairwell)] = 0
        self._finder = Finder(self._locks.moves, self._flags)
        self._here = self._came_from = 0
        self._trails: list[Numbers] = [np.zeros(1, np.int32)]
        self._entered: list[Marker] = []
        self._taken: list[Pickup] = []
        self._has_key_to_a_seen_gate = False

        number = survey.moves.number
        self._pickups_at: dict[int | None, list[Pickup]] = collections.defaultdict(list)
        for pickup in survey.quest.pickups:
            self._pickups_at[number(pickup.position)].append(pickup)
        errands = [*self._pickups_at, *(number(room.position) for room in self._rooms.markers)]
        self._flags[[cell for cell in errands if cell is not None]] |= _ERRAND
        self._goal = number(survey.quest.goal)
        if self._goal is not None:
            self._flags[self._goal] |= _GOAL

    def play(self) -> Exploration:
        while self._here != self._goal and self._choose_and_go():
            self._act()
        moves = self._survey.moves
        spawns = (each for each in self._survey.region.markers if each.kind == "spawn")
        lairs = [cell for each in spawns if (cell := moves.number(each.position)) is not None]
        return Exploration(
            won=self._here == self._goal,
            route=cells_at(moves.box, moves.indices[np.concatenate(self._trails)]),
            rooms=self._entered,
            taken=self._taken,
            opened=self._locks.opened,
            creatures=int(np.count_nonzero(self._flags[lairs] & _KNOWN)),
        )

    def _choose_and_go(self) -> bool:
        """To the goal if it is in sight, else back to a gate, else to the nearest thing untried."""
        if self._goal is not None and self._flags[self._goal] & _KNOWN and self._go_to(_GOAL):
            return True
        if self._has_key_to_a_seen_gate:
            self._has_key_to_a_seen_gate = False
            if self._go_to(_BESIDE_OPENABLE_GATE):
                return True
        return self._go_to(_NEW | _ERRAND | _BESIDE_OPENABLE_GATE)

    def _act(self) -> None:
        flags = self._flags[self._here]
        if flags & _NEW_ROOM:
            self._search_room()
        elif flags & _NEW_CORRIDOR:
            self._follow_corridor()
        elif flags & _ERRAND:
            self._take_what_is_here()
        elif (gate := self._locks.openable_from(self._here)) is not None:
            self._locks.open(gate)
            self._flag_gates_for(self._locks.opened[-1].needs)

    def _search_room(self) -> None:
        room = int(self._rooms.of_cell[self._here])
        cells = self._rooms.cells_of(room)
        self._entered.append(self._rooms.markers[room])
        self._learn(cells)
        for _ in range(np.count_nonzero(self._flags[cells] & _ERRAND)):
            if self._here == self._goal or not self._go_to(_ERRAND):
                return
            self._take_what_is_here()

    def _follow_corridor(self) -> None:
        """To the next room, even if that turns out to be a known one, or else to the dead end."""
        left = int(self._rooms.of_cell[self._came_from])
        behind = self._rooms.cells_of(left) if left != NO_ROOM else np.empty(0, np.int32)
        self._flags[behind] ^= _IN_ANOTHER_ROOM
        trail = self._finder.nearest(self._here, _IN_ANOTHER_ROOM, through=_NEW_CORRIDOR).trail
        self._flags[behind] ^= _IN_ANOTHER_ROOM
        self._learn(self._finder.nearest(self._here, 0, through=_NEW_CORRIDOR).met)
        self._walk(trail)

    def _take_what_is_here(self) -> None:
        self._flags[self._here] &= ~np.uint8(_ERRAND)
        for pickup in self._pickups_at.pop(self._here, ()):
            self._taken.append(pickup)
            self._locks.give(pickup.item, pickup.count)
            self._has_key_to_a_seen_gate |= self._flag_gates_for(pickup.item)

    def _flag_gates_for(self, item: str) -> bool:
        """Mark where the item's gates can now be opened. True if one of those has been seen."""
        is_seen = False
        for cell in self._locks.cells_beside(item):
            self._flags[cell] &= ~np.uint8(_BESIDE_OPENABLE_GATE)
            if self._locks.openable_from(cell) is not None:
                self._flags[cell] |= _BESIDE_OPENABLE_GATE
                is_seen |= bool(self._flags[cell] & _KNOWN)
        return is_seen

    def _learn(self, cells: Numbers) -> None:
        self._flags[cells] = self._flags[cells] & ~np.uint8(_NEW) | _KNOWN

    def _go_to(self, wanted: int) -> bool:
        """Take the shortest way over known ground, if there is one."""
        found = self._finder.nearest(self._here, wanted, through=_KNOWN)
        if found.is_wanted:
            self._walk(found.trail)
        return found.is_wanted

    def _walk(self, trail: Numbers) -> None:
        if len(trail):
            self._trails.append(trail)
            self._came_from = int(trail[-2]) if len(trail) > 1 else self._here
            self._here = int(trail[-1])

"""The composer, which shares rooms and locks out among motifs and strings them together."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from levelsmith.dungeon.flows.drawing.locksmith import Locksmith
from levelsmith.dungeon.flows.drawing.sketch import LONGEST_CYCLE, START, USUAL_LINKS, Sketch

# The most rooms of one motif with all its wings, which bounds the walk back from a key.
_LARGEST_MOTIF = 48
_SMALLEST_MOTIF = 3
_LOCKS_BY_THE_SHORTCUT = 3
_LANDINGS = 0.5


class Share(NamedTuple):
    """What a motif, or a run of them, is to add. It never has more locks than rooms."""

    entry: int
    floor: int
    """That of the new rooms. The entry may lie on the one above."""
    rooms: int
    locks: int
    small_keys: bool = True
    """Whether every winning play comes this way, with no other door for a small key at hand."""


class Motif(NamedTuple):
    add: Callable[["Composer", Share], int]
    """It returns the room from which the way goes on."""
    fits: Callable[["Composer", Share], bool]
    weight: int
    is_cycle: bool = False


class Composer:
    """Strings motifs together. Each seed has its own taste in them, and its own scale."""

    def __init__(self, sketch: Sketch, motifs: Sequence[Motif], rooms_by_floor: list[int]) -> None:
        self.sketch, self.locksmith = sketch, Locksmith(sketch)
        self.goal_is_locked = False
        """Until it is, no lock may be spent on a way that a player can do without."""
        self.shortcuts_left = sketch.settings.locks // _LOCKS_BY_THE_SHORTCUT
        self._rooms_by_floor = list(rooms_by_floor)
        self._scale = sketch.one_of("scale", (6, 8, 12, 20, _LARGEST_MOTIF))
        cycles = sketch.settings.cycles
        self._taste = {
            motif: round(
                motif.weight
                * sketch.one_of("taste", (4, 10, 30), number)
                * (2 * cycles if motif.is_cycle else 1)
            )
            for number, motif in enumerate(motifs)
        }

    def extend(self, whole: Share) -> int:
        """Add a run of motifs, one behind another."""
        entry, floor, rooms, locks, small_keys = whole
        while rooms:
            share = self._next_share(Share(entry, floor, rooms, locks, small_keys))
            fitting = {
                motif: weight
                for motif, weight in self._taste.items()
                if weight and motif.fits(self, share)
            }
            # Most locks need a room on their own floor, so a stair mostly ends in a landing.
            is_landing = not self.is_level(share) and self.sketch.chance("landing", _LANDINGS)
            if fitting and not is_landing:
                entry = self.sketch.weighted("motif", fitting, rooms).add(self, share)
            else:
                share = share._replace(rooms=1, locks=int(share.locks == share.rooms))
                entry = _single_room(self, share)
            rooms, locks = rooms - share.rooms, locks - share.locks
        return entry

    def floor_for_wing(self, beside: int, rooms: int) -> int:
        """A wing lies a floor lower if that evens out the floors."""
        floor, counts = self.sketch.rooms[beside].floor, self._rooms_by_floor
        if not _SMALLEST_MOTIF <= rooms <= self._surplus_of(floor):
            return floor
        counts[floor] -= rooms
        counts[floor + 1] += rooms
        return floor + 1

    def has_space(self, share: Share, links: int) -> bool:
        """Whether the entry can take more links. Three make it a junction, which may have five."""
        most = USUAL_LINKS + (links > 2)
        return self.sketch.rooms[share.entry].links + links <= most

    def is_level(self, share: Share) -> bool:
        return self.sketch.rooms[share.entry].floor == share.floor

    def _surplus_of(self, floor: int) -> int:
        """How many rooms it can hand down, and still have about as many as the floor below."""
        counts = self._rooms_by_floor
        return (counts[floor] - counts[floor + 1]) // 2 if floor + 1 < len(counts) else 0

    def _next_share(self, left: Share) -> Share:
        sketch = self.sketch
        most = self._scale if sketch.chance("is large", 0.5, left.rooms) else LONGEST_CYCLE - 1
        # Only a motif with large wings can hand rooms down to the floor below.
        most = max(most, min(_LARGEST_MOTIF, self._surplus_of(left.floor)))
        rooms = sketch.between("size", max(_SMALLEST_MOTIF, most // 2), most, left.rooms)
        if left.rooms - rooms < _SMALLEST_MOTIF - 1:
            rooms = left.rooms
        locks, _ = sketch.spread("locks", left.locks, (rooms, left.rooms - rooms))
        return Share(left.entry, left.floor, rooms, locks, left.small_keys)


def _single_room(composer: Composer, share: Share) -> int:
    """What is left when no motif fits. Its key, if it has a lock, lies in front of the door."""
    lock = None
    if share.locks:
        lock = composer.locksmith.any_lock(share.small_keys, bosses=share.entry != START)
        composer.sketch.put(share.entry, lock.key)
        composer.goal_is_locked = True
    return composer.sketch.step(share.entry, share.floor, lock)

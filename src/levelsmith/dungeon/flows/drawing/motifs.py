"""Motifs: the small patterns of rooms, locks and cycles from which a flow is strung together.

Each begins at a room that exists, adds exactly its share of rooms and locks, and returns the room
from which the way goes on. A flow is sound because every motif keeps three promises:

- Its locks open with what it holds itself.
- A drop only closes a cycle that has no lock, so there is always a way back.
- A door for a small key bars the only way on, and is the only such door that is shut and in reach.
  The exception is a hub's pair of doors, whose keys are found together.

It is planar because a motif meets the rest at single rooms, and each of its cycles is a plain ring.
"""

from collections.abc import Callable
from typing import NamedTuple

from levelsmith.dungeon.flows.definition import Holding
from levelsmith.dungeon.flows.drawing.locksmith import SMALL_KEY, Locksmith
from levelsmith.dungeon.flows.drawing.sketch import LONGEST_CYCLE, START, USUAL_LINKS, Lock, Sketch

# The most rooms of one motif with all its wings, which bounds the walk back from a key.
_LARGEST_MOTIF = 48
_SMALLEST_MOTIF = 3
_MOST_WINGS = 4
_ROOMS_BY_THE_WING = 2


class Share(NamedTuple):
    """What a motif, or a run of them, is to add. It never has more locks than rooms."""

    entry: int
    floor: int
    """That of the new rooms. The entry may lie on the one above."""
    rooms: int
    locks: int
    small_keys: bool = True
    """Whether every winning play comes this way, with no other door for a small key at hand."""


class Composer:
    """Strings motifs together. Each seed has its own taste in them, and its own scale."""

    def __init__(self, sketch: Sketch, rooms_by_floor: list[int]) -> None:
        self.sketch, self.locksmith = sketch, Locksmith(sketch)
        self.goal_is_locked = False
        """Until it is, no lock may be spent on a way that a player can do without."""
        self._rooms_by_floor = list(rooms_by_floor)
        self._scale = sketch.one_of("scale", (6, 8, 12, 20, _LARGEST_MOTIF))
        cycles = sketch.settings.cycles
        self._taste = {
            motif: round(
                motif.weight
                * sketch.one_of("taste", (4, 10, 30), number)
                * (2 * cycles if motif.is_cycle else 1)
            )
            for number, motif in enumerate(_MOTIFS)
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
            if fitting:
                entry = self.sketch.weighted("motif", fitting, rooms).add(self, share)
            else:
                share = share._replace(rooms=1, locks=int(share.locks == share.rooms))
                entry = _single_room(self, share)
            rooms, locks = rooms - share.rooms, locks - share.locks
        return entry

    def floor_for_wing(self, beside: int, rooms: int) -> int:
        """A wing lies a floor lower if that evens out the floors."""
        floor, counts = self.sketch.rooms[beside].floor, self._rooms_by_floor
        is_last = floor + 1 == len(counts)
        if is_last or rooms < _SMALLEST_MOTIF or counts[floor] - counts[floor + 1] < rooms:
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

    def _next_share(self, left: Share) -> Share:
        sketch = self.sketch
        most = self._scale if sketch.chance("is large", 0.5, left.rooms) else LONGEST_CYCLE - 1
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


def _key_in_a_wing(composer: Composer, share: Share) -> int:
    """A lock is seen first, and its key lies at the end of a wing."""
    sketch, rooms = composer.sketch, share.rooms - 1
    lock = composer.locksmith.any_lock(share.small_keys)
    composer.goal_is_locked = True
    beyond = sketch.step(share.entry, share.floor, lock)
    floor = composer.floor_for_wing(share.entry, rooms)
    small_keys = share.small_keys and lock is not SMALL_KEY
    end = composer.extend(Share(share.entry, floor, rooms, share.locks - 1, small_keys))
    sketch.put(end, lock.key)
    return beyond


def _loop_to_the_lock(composer: Composer, share: Share) -> int:
    """The way to a key goes round and comes out at its lock, by a drop, a lever's door or none."""
    sketch = composer.sketch
    lock = composer.locksmith.any_lock(share.small_keys)
    composer.goal_is_locked = True
    loop = sketch.path(share.entry, share.floor, share.rooms - 1)
    if share.locks == 2:
        open_from_behind(composer, loop[-1], share.entry)
        sketch.put(loop[-2], lock.key)
    else:
        is_drop = sketch.may_drop(loop[-1], share.entry)
        sketch.link(loop[-1], share.entry, one_way=is_drop)
        sketch.put(loop[-1 if is_drop else len(loop) // 2], lock.key)
    return sketch.step(share.entry, share.floor, lock)


def _shortcut(composer: Composer, share: Share) -> int:
    """A long way round, at whose end a lever opens a door back to where it began."""
    way = composer.sketch.path(share.entry, share.floor, share.rooms)
    open_from_behind(composer, way[-1], share.entry)
    return way[-1]


def open_from_behind(composer: Composer, behind: int, before: int) -> None:
    lock = composer.locksmith.named_lock("lever")
    composer.sketch.put(behind, lock.key)
    composer.sketch.link(behind, before, lock)


def _two_ways(composer: Composer, share: Share) -> int:
    """A short way through danger, and a long safe one, to the same room."""
    sketch = composer.sketch
    danger = sketch.step(share.entry, sketch.rooms[share.entry].floor, purpose="danger")
    meeting = sketch.path(share.entry, share.floor, share.rooms - 1)[-1]
    sketch.link(danger, meeting, one_way=sketch.may_drop(danger, meeting))
    return meeting


def _ring(composer: Composer, share: Share) -> int:
    """A ring of rooms, which is left on its far side."""
    sketch = composer.sketch
    ring = sketch.path(share.entry, share.floor, share.rooms)
    if sketch.may_drop(ring[-1], share.entry):
        sketch.link(ring[-1], share.entry, one_way=True)
    else:
        sketch.link(share.entry, ring[-1], one_way=sketch.may_drop(share.entry, ring[-1]))
    return ring[len(ring) // 2]


def _side_wing(composer: Composer, share: Share) -> int:
    """A fork, one of whose ways ends in treasure."""
    sketch, rooms = composer.sketch, share.rooms - 1
    onward = sketch.step(share.entry, share.floor)
    floor = composer.floor_for_wing(share.entry, rooms)
    sketch.put_treasure(composer.extend(Share(share.entry, floor, rooms, 0)))
    return onward


def _hub(composer: Composer, share: Share) -> int:
    """A hall with wings. The way on needs something from each, if it is locked at all."""
    sketch = composer.sketch
    hub = sketch.step(share.entry, share.floor, purpose="hub")
    rooms = share.rooms - 2
    count = sketch.between("wings", 2, min(_MOST_WINGS, max(2, rooms // _ROOMS_BY_THE_WING)))
    weights = [sketch.between("wing", 1, 3, wing) for wing in range(count)]
    depths = sketch.spread("wing rooms", rooms - count, weights)
    if not share.locks:
        for depth in depths:
            sketch.put_treasure(_wing(composer, hub, depth, locks=0))
        return sketch.step(hub, share.floor)
    composer.goal_is_locked = True
    if share.locks >= count and sketch.chance("wings in turn", 0.7):
        return _wings_in_turn(composer, share, hub, depths)
    return _wings_in_any_order(composer, share, hub, depths)


def _wings_in_turn(composer: Composer, share: Share, hub: int, depths: list[int]) -> int:
    """Each wing holds the key to the next, and the last one that to the way on."""
    sketch, lock = composer.sketch, None
    inner_locks = sketch.spread("wing locks", share.locks - len(depths), depths)
    for depth, locks in zip(depths, inner_locks, strict=True):
        end = _wing(composer, hub, depth, locks, lock, share.small_keys)
        lock = composer.locksmith.any_lock(small_keys=False)
        sketch.put(end, lock.key)
    return sketch.step(hub, share.floor, lock)


def _wings_in_any_order(composer: Composer, share: Share, hub: int, depths: list[int]) -> int:
    """The way on needs one item from each wing. The first may hold small keys to two others."""
    sketch, count = composer.sketch, len(depths)
    has_small_keys = share.small_keys and "small_key" in composer.locksmith.kinds
    pair = (1, 2) if has_small_keys and min(count, share.locks) > 2 else ()
    lock = composer.locksmith.any_lock(small_keys=False, bosses=False, count=count)
    inner_locks = sketch.spread("wing locks", share.locks - 1 - len(pair), depths)
    for wing, (depth, locks) in enumerate(zip(depths, inner_locks, strict=True)):
        end = _wing(composer, hub, depth, locks, SMALL_KEY if wing in pair else None)
        sketch.put(end, lock.key)
        if pair and not wing:
            sketch.put(end, Holding(SMALL_KEY.key.item, len(pair)))
    return sketch.step(hub, share.floor, lock)


def _wing(
    composer: Composer, hub: int, depth: int, locks: int,
    lock: Lock | None = None, small_keys: bool = False,
) -> int:  # fmt: skip
    """Add a room beside a hub, with `depth` more behind it, and return the last."""
    floor = composer.floor_for_wing(hub, depth + 1)
    first = composer.sketch.step(hub, floor, lock)
    return composer.extend(Share(first, floor, depth, locks, small_keys))


def _fits_key_in_a_wing(composer: Composer, share: Share) -> bool:
    is_roomy = 0 < share.locks < share.rooms
    return is_roomy and composer.is_level(share) and composer.has_space(share, 2)


def _fits_loop_to_the_lock(composer: Composer, share: Share) -> bool:
    has_lever = share.locks == 2 and "lever" in composer.locksmith.kinds
    is_loop = (share.locks == 1 or has_lever) and share.locks + 2 < share.rooms <= LONGEST_CYCLE
    return is_loop and composer.is_level(share) and composer.has_space(share, 3)


def _fits_shortcut(composer: Composer, share: Share) -> bool:
    has_lever = share.locks == 1 and "lever" in composer.locksmith.kinds
    is_loop = 4 <= share.rooms < LONGEST_CYCLE
    return has_lever and is_loop and composer.goal_is_locked and composer.has_space(share, 2)


def _fits_two_ways(composer: Composer, share: Share) -> bool:
    return not share.locks and 4 <= share.rooms < LONGEST_CYCLE and composer.has_space(share, 2)


def _fits_ring(composer: Composer, share: Share) -> bool:
    return not share.locks and 3 <= share.rooms < LONGEST_CYCLE and composer.has_space(share, 2)


def _fits_side_wing(composer: Composer, share: Share) -> bool:
    is_open = not share.locks and share.rooms > 1
    return is_open and composer.is_level(share) and composer.has_space(share, 2)


def _fits_hub(composer: Composer, share: Share) -> bool:
    """Whatever its wings, the rooms behind their first ones can hold the locks."""
    return share.rooms >= 6 and share.locks <= max(1, share.rooms - 1 - _MOST_WINGS)


class _Motif(NamedTuple):
    add: Callable[[Composer, Share], int]
    fits: Callable[[Composer, Share], bool]
    weight: int
    is_cycle: bool = False


_MOTIFS = (
    _Motif(_key_in_a_wing, _fits_key_in_a_wing, 4),
    _Motif(_loop_to_the_lock, _fits_loop_to_the_lock, 10, is_cycle=True),
    _Motif(_shortcut, _fits_shortcut, 5, is_cycle=True),
    _Motif(_two_ways, _fits_two_ways, 6, is_cycle=True),
    _Motif(_ring, _fits_ring, 4, is_cycle=True),
    _Motif(_side_wing, _fits_side_wing, 1),
    _Motif(_hub, _fits_hub, 2),
)

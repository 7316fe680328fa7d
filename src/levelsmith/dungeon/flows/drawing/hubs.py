"""The hub: a hall with wings. If the way on is locked, it needs something from each."""

import itertools

from levelsmith.dungeon.flows.definition import Holding
from levelsmith.dungeon.flows.drawing.composer import Composer, Share
from levelsmith.dungeon.flows.drawing.locksmith import SMALL_KEY
from levelsmith.dungeon.flows.drawing.sketch import LONGEST_CYCLE, Lock

_MOST_WINGS = 4
_ROOMS_BY_THE_WING = 2
_FEWEST_ROOMS = 6
_WINGS_IN_TURN = 0.7


def fits_hub(composer: Composer, share: Share) -> bool:
    """However many wings it gets, the rooms behind their first ones can hold the locks."""
    return share.rooms >= _FEWEST_ROOMS and share.locks < share.rooms - _MOST_WINGS


def hub(composer: Composer, share: Share) -> int:
    sketch, hall = composer.sketch, _Hall(composer, share)
    if not share.locks:
        lock = None
        for end in hall.add_open_wings([0] * len(hall.depths)):
            sketch.put_treasure(end)
    else:
        composer.goal_is_locked = True
        is_in_turn = share.locks >= len(hall.depths) and sketch.chance("in turn", _WINGS_IN_TURN)
        lock = hall.add_wings_in_turn() if is_in_turn else hall.add_wings_in_any_order()
    return sketch.step(hall.room, share.floor, lock)


class _Hall:
    def __init__(self, composer: Composer, share: Share) -> None:
        self._composer, self._sketch, self._share = composer, composer.sketch, share
        sketch, rooms = composer.sketch, share.rooms - 2
        self.room = sketch.step(share.entry, share.floor, purpose="hub")
        count = sketch.between("wings", 2, min(_MOST_WINGS, rooms // _ROOMS_BY_THE_WING))
        weights = [sketch.between("wing", 1, 3, wing) for wing in range(count)]
        self.depths = sketch.spread("wing rooms", rooms - count, weights)
        """For each wing, how many rooms lie behind its first."""
        self._spare_links = _MOST_WINGS - count

    def add_wings_in_turn(self) -> Lock | None:
        """Each wing holds the key to the next. The last holds that to the lock that is returned."""
        sketch, share, lock = self._sketch, self._share, None
        inner_locks = sketch.spread("wing locks", share.locks - len(self.depths), self.depths)
        for depth, locks in zip(self.depths, inner_locks, strict=True):
            end = self._add_wing(depth, locks, lock, share.small_keys)
            self._maybe_drop_back(end, depth, locks)
            lock = self._composer.locksmith.any_lock(small_keys=False)
            sketch.put(end, lock.key)
        return lock

    def add_wings_in_any_order(self) -> Lock:
        """The lock that is returned needs one item from each wing."""
        sketch, share, locksmith = self._sketch, self._share, self._composer.locksmith
        lock = locksmith.any_lock(small_keys=False, count=len(self.depths))
        has_small_keys = share.small_keys and "small_key" in locksmith.kinds
        if has_small_keys and min(len(self.depths), share.locks) > 2:
            ends = self._add_wings_with_two_doors(share.locks - 1)
        else:
            ends = self.add_open_wings(sketch.spread("wing locks", share.locks - 1, self.depths))
        for end in ends:
            sketch.put(end, lock.key)
        return lock

    def add_open_wings(self, inner_locks: list[int]) -> list[int]:
        """Return their last rooms. Short wings that are neighbours may meet there."""
        sketch, depths = self._sketch, self.depths
        ends = [self._add_wing(*wing) for wing in zip(depths, inner_locks, strict=True)]
        for left, right in itertools.pairwise(range(len(ends))):
            is_open = not (inner_locks[left] or inner_locks[right])
            may_meet = is_open and max(depths[left], depths[right]) <= _ROOMS_BY_THE_WING
            if may_meet and sketch.chance("wings meet", sketch.settings.cycles * 0.7, left):
                pair = ends[left], ends[right]
                sketch.link(*pair, one_way=sketch.may_drop(*pair))
        return ends

    def _add_wings_with_two_doors(self, locks: int) -> list[int]:
        """The first wing holds two small keys, which open the next two in either order."""
        inner_locks = self._sketch.spread("wing locks", locks - 2, self.depths)
        wings = zip(self.depths, inner_locks, (None, SMALL_KEY, SMALL_KEY, None), strict=False)
        ends = [self._add_wing(*wing) for wing in wings]
        self._sketch.put(ends[0], Holding(SMALL_KEY.key.item, count=2))
        return ends

    def _add_wing(
        self, depth: int, locks: int, lock: Lock | None = None, small_keys: bool = False
    ) -> int:
        floor = self._composer.floor_for_wing(self.room, depth + 1)
        first = self._sketch.step(self.room, floor, lock)
        return self._composer.extend(Share(first, floor, depth, locks, small_keys))

    def _maybe_drop_back(self, end: int, depth: int, locks: int) -> None:
        """A drop saves the walk back from a key, and lets no one into the wing."""
        sketch = self._sketch
        is_near = 0 < depth <= LONGEST_CYCLE - 2 and not locks
        is_wanted = is_near and self._spare_links and sketch.settings.cycles
        if is_wanted and sketch.may_drop(end, self.room):
            sketch.link(end, self.room, one_way=True)
            self._spare_links -= 1

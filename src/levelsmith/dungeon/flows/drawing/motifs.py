"""Motifs: the small patterns of rooms, locks and cycles from which a flow is strung together.

Each begins at a room that exists, adds exactly its share of rooms and locks, and returns the room
from which the way goes on. A flow is sound because every motif keeps three promises:

- Its locks open with what it holds itself.
- A drop only closes a cycle whose other links are open by then, so there is always a way back.
- A door for a small key bars the only way on, and is the only such door that is shut and in reach.
  The exception is a hub's pair of doors, whose keys are found together.

It is planar because a motif meets the rest at single rooms, and its cycles are rings side by side.
"""

from levelsmith.dungeon.flows.drawing.composer import Composer, Motif, Share
from levelsmith.dungeon.flows.drawing.hubs import fits_hub, hub
from levelsmith.dungeon.flows.drawing.locksmith import SMALL_KEY
from levelsmith.dungeon.flows.drawing.sketch import LONGEST_CYCLE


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
    composer.shortcuts_left -= 1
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


def _may_add_a_shortcut(composer: Composer) -> bool:
    return composer.shortcuts_left > 0 and "lever" in composer.locksmith.kinds


def _fits_key_in_a_wing(composer: Composer, share: Share) -> bool:
    is_roomy = 0 < share.locks < share.rooms
    return is_roomy and composer.is_level(share) and composer.has_space(share, 2)


def _fits_loop_to_the_lock(composer: Composer, share: Share) -> bool:
    has_lever = share.locks == 2 and _may_add_a_shortcut(composer)
    is_loop = (share.locks == 1 or has_lever) and share.locks + 2 < share.rooms <= LONGEST_CYCLE
    return is_loop and composer.is_level(share) and composer.has_space(share, 3)


def _fits_shortcut(composer: Composer, share: Share) -> bool:
    has_lever = share.locks == 1 and _may_add_a_shortcut(composer)
    is_loop = 4 <= share.rooms < LONGEST_CYCLE
    return has_lever and is_loop and composer.goal_is_locked and composer.has_space(share, 2)


def _fits_two_ways(composer: Composer, share: Share) -> bool:
    return not share.locks and 4 <= share.rooms < LONGEST_CYCLE and composer.has_space(share, 2)


def _fits_ring(composer: Composer, share: Share) -> bool:
    return not share.locks and 3 <= share.rooms < LONGEST_CYCLE and composer.has_space(share, 2)


def _fits_side_wing(composer: Composer, share: Share) -> bool:
    is_open = not share.locks and share.rooms > 1
    return is_open and composer.is_level(share) and composer.has_space(share, 2)


MOTIFS = (
    Motif(_key_in_a_wing, _fits_key_in_a_wing, 4),
    Motif(_loop_to_the_lock, _fits_loop_to_the_lock, 10, is_cycle=True),
    Motif(_shortcut, _fits_shortcut, 4, is_cycle=True),
    Motif(_two_ways, _fits_two_ways, 6, is_cycle=True),
    Motif(_ring, _fits_ring, 4, is_cycle=True),
    Motif(_side_wing, _fits_side_wing, 1),
    Motif(hub, fits_hub, 2),
)

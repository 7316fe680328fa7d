"""Draws flows over the range of every setting and checks all that is promised of them.

python -m tests.dungeon.flows.sweep 10000
"""

import collections
import sys

from levelsmith.core.randomness import seed_key
from levelsmith.dungeon.flows.drawing import draw_flow, most_locks
from levelsmith.dungeon.flows.proof import prove
from levelsmith.dungeon.flows.reading import read_flow
from levelsmith.dungeon.settings import LOCK_KINDS, Settings
from tests.dungeon.random_flows import Dice

LONGEST_CYCLE = 8
MOST_LINKS = 6


def random_settings(seed):
    dice = Dice(f"settings {seed}")
    values = {
        "rooms": 2 + dice.below(dice.one_of([8, 30, 30, 60, 150])),
        "floors": 1 + dice.below(dice.one_of([3, 3, 16])),
        "lock_kinds": [kind for kind in LOCK_KINDS if dice.one_in(2)] or LOCK_KINDS,
        "boss": not dice.one_in(4),
    }
    values |= {name: dice.one_of([0, 0.4, 0.7, 1]) for name in ("cycles", "secrets", "drops")}
    most = most_locks(Settings(**values))
    return Settings(
        **values,
        locks=most - dice.below(2)
        if dice.one_in(10)
        else dice.below(1 + most // dice.one_of([1, 3, 6])),
    )


def check_drawn(settings, seed):
    flow = draw_flow(settings, seed_key(str(seed)))
    assert read_flow(flow.as_json()) == flow
    prove(flow)
    assert len(flow.rooms) == settings.rooms
    assert sum(bool(link.needs) for link in flow.links) == settings.locks
    floors = [room.floor for room in flow.rooms]
    assert set(floors) == set(range(min(settings.floors, settings.rooms)))
    for link, (from_, to) in zip(flow.links, flow.ends, strict=True):
        assert floors[to] - floors[from_] in ((0, 1) if link.one_way else (-1, 0, 1))
    assert (
        max(collections.Counter(end for pair in flow.ends for end in pair).values()) <= MOST_LINKS
    )
    unlocked = [(link.from_, link.to) for link in flow.links if not link.needs]
    assert (flow.goal in distances(unlocked, flow.start)) == (not settings.locks)
    assert len(set(map(frozenset, flow.ends))) == len(flow.links)
    assert is_series_parallel(flow.ends)
    if settings.rooms <= 60:
        for pair in flow.ends:
            others = [other for other in flow.ends if other != pair]
            assert distances(others, pair[0]).get(pair[1], 0) < LONGEST_CYCLE
    return flow


def distances(pairs, origin):
    neighbours = neighbours_in(pairs)
    found, queue = {origin: 0}, [origin]
    for room in queue:
        for other in neighbours[room] - found.keys():
            found[other] = found[room] + 1
            queue.append(other)
    return found


def neighbours_in(pairs):
    neighbours = collections.defaultdict(set)
    for first, second in pairs:
        neighbours[first].add(second)
        neighbours[second].add(first)
    return neighbours


def is_series_parallel(pairs):
    """Whether it vanishes as rooms with up to two neighbours are bridged. If so, it is planar."""
    neighbours = neighbours_in(pairs)
    waiting = list(neighbours)
    for room in waiting:
        if room in neighbours and len(neighbours[room]) <= 2:
            around = neighbours.pop(room)
            for other in around:
                neighbours[other] = (neighbours[other] | around) - {room, other}
            waiting += around
    return not neighbours


if __name__ == "__main__":
    count = int(sys.argv[1])
    for seed in range(count):
        try:
            check_drawn(random_settings(seed), seed)
        except Exception:
            print(f"Seed {seed} fails with {random_settings(seed)!r}")
            raise
    print(f"{count:,} drawn flows are sound and as asked.")

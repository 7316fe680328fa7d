"""Sharing a storey's tiles among planes, so that no two of a plane lie over one another."""

import collections
import itertools
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int64]


def ranks(stacks: Numbers, is_level: NDArray[np.bool_], neighbours: Numbers) -> Numbers:
    """For each tile, 0 if it is on its storey's own plane, or else the number of its crossing.

    Tiles that lie over one another have the same stack. `neighbours` are the pairs within a storey
    of which neither is level.
    A gallery or a stair goes to a plane as a whole, so that a player seldom changes planes.
    """
    rank_of = np.zeros(len(stacks), np.int64)
    stack_of = dict(
        zip(np.flatnonzero(~is_level).tolist(), stacks[~is_level].tolist(), strict=True)
    )
    is_crossed = is_level & np.isin(stacks, stacks[~is_level])
    taken = {(0, stack) for stack in stacks[is_crossed].tolist()}
    for way in _ways(is_level, neighbours):
        under = {stack_of[tile] for tile in way}
        first = next(n for n in itertools.count() if not any((n, each) in taken for each in under))
        for tile, before in way.items():
            # A stair that winds over itself goes on in the next plane.
            rank = first if before is None else int(rank_of[before])
            while (rank, stack_of[tile]) in taken:
                rank += 1
            rank_of[tile] = rank
            taken.add((rank, stack_of[tile]))
    return rank_of


def _ways(is_level: NDArray[np.bool_], neighbours: Numbers) -> Iterator[dict[int, int | None]]:
    """Each joined group of the tiles that are not level, with the tile from which each is met."""
    beside = collections.defaultdict(list)
    for one, other in neighbours.tolist():
        beside[one].append(other)
        beside[other].append(one)
    seen: set[int] = set()
    for first in np.flatnonzero(~is_level).tolist():
        if first in seen:
            continue
        way: dict[int, int | None] = {first: None}
        waiting = collections.deque([first])
        while waiting:
            for other in beside[tile := waiting.popleft()]:
                if other not in way:
                    way[other] = tile
                    waiting.append(other)
        seen.update(way)
        yield way

"""What all of an app's generators share: its uploads, its recent worlds and its lanes of work.

A world starts empty and fills with what it has drawn. So memory is bounded twice: by the weight of
the worlds that are kept, and by how many are at work.
"""

import threading
from collections.abc import Hashable
from typing import NamedTuple

from cachetools import LRUCache

from levelsmith.quest import LevelWorld
from levelsmith.studio.lanes import Lane
from levelsmith.studio.worlds.heightmaps import Heightmaps
from levelsmith.voxel.terrain.heightmap import HeightImage

_LONG_JOBS_AT_ONCE, _LONG_JOBS_WAITING = 2, 6
_WEIGHT_KEPT = 400_000
# A world of up to this weight is small. It is counted as this heavy, so eight are kept.
_SMALL_WEIGHT = 50_000
_SMALL_WORLDS_AT_ONCE, _LARGE_WORLDS_AT_ONCE = 4, 1
# Planning is quick, but it may copy a heightmap.
_PLANS_AT_ONCE = 2


class _Kept(NamedTuple):
    world: LevelWorld
    weight: int


class Workshop:
    def __init__(self) -> None:
        self.heightmaps = Heightmaps()
        self.long_jobs = Lane(_LONG_JOBS_AT_ONCE, _LONG_JOBS_WAITING)
        # A request in these lanes holds no world while it waits, so any number may wait.
        self.plans = Lane(_PLANS_AT_ONCE, most_waiting=None)
        self._small_worlds = Lane(_SMALL_WORLDS_AT_ONCE, most_waiting=None)
        self._large_worlds = Lane(_LARGE_WORLDS_AT_ONCE, most_waiting=None)
        self._lock = threading.Lock()
        self._recent: LRUCache[Hashable, _Kept] = LRUCache(
            _WEIGHT_KEPT, getsizeof=lambda kept: max(kept.weight, _SMALL_WEIGHT)
        )

    def lane_for(self, weight: int) -> Lane:
        """Where work on a part of a world of this weight waits."""
        return self._small_worlds if weight <= _SMALL_WEIGHT else self._large_worlds

    def find(self, key: Hashable) -> LevelWorld | None:
        with self._lock:
            kept = self._recent.get(key)
        return kept.world if kept else None

    def keep(self, key: Hashable, world: LevelWorld, weight: int) -> LevelWorld:
        """If another request has just made the same world, that one is kept and given."""
        with self._lock:
            return self._recent.setdefault(key, _Kept(world, weight)).world

    def upload(self, data: bytes, name: str) -> HeightImage:
        image = self.heightmaps.add(data, name)
        # A world would keep alive an image that this upload has just pushed out.
        with self._lock:
            self._recent.clear()
        return image

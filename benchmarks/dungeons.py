"""Whole dungeons from fresh seeds, proof included, beside one mapchunk of Luanti's generator."""

import random
import statistics
import subprocess
import sys
import time

from benchmarks import luanti
from benchmarks.measure import Comparison
from levelsmith import dungeon

_CHUNKS_IN_A_MAPCHUNK = 125
_USUAL = {"rooms": 40, "floors": 3, "locks": 4}
_TENFOLD = {"rooms": 400, "floors": 3, "locks": 40}
_LARGEST = {"rooms": 2000, "floors": 16, "locks": 200}
_PEAK_MEMORY = f"""
import resource
from levelsmith import dungeon
dungeon.check(dungeon.create_world(1, {_LARGEST})).require()
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
"""


def dungeons_per_cpu_second(settings, count):
    """Each is drawn, laid out, dressed, painted and proved. The mean counts the slow ones too."""
    for seed in range(count // 4):
        dungeon.check(dungeon.create_world(f"warm {seed}", settings))
    times = []
    for _ in range(count):
        start = time.process_time()
        dungeon.check(dungeon.create_world(random.randrange(10**9), settings)).require()
        times.append(time.process_time() - start)
    return 1 / statistics.mean(times)


def run() -> list[Comparison]:
    peer = max(luanti.chunks_per_cpu_second(seed) for seed in (1, 2, 3)) / _CHUNKS_IN_A_MAPCHUNK
    usual, tenfold = dungeons_per_cpu_second(_USUAL, 200), dungeons_per_cpu_second(_TENFOLD, 20)
    peak = float(subprocess.check_output([sys.executable, "-c", _PEAK_MEMORY]))
    return [
        Comparison("40 rooms, 3 floors, 4 locks", usual, "Luanti's mapchunk", peer, "a second", 1),
        Comparison(
            "400 rooms, 40 locks", 400 * tenfold, "40 rooms", 40 * usual, "rooms/s", 10 / 13
        ),
        Comparison("2,000 rooms, peak memory", 1024 / peak, "1 GB", 1, "in 1 GB", 1),
    ]

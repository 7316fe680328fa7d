"""Seed search by measures that paint nothing, beside making each tomb's voxels."""

import random

from benchmarks.measure import Comparison, best_cpu_seconds
from benchmarks.tombs import as_one_region
from levelsmith import pyramid

SEEDS = 40
TARGET = 4
MEASURES = ("rooms", "dead_ends")


def run() -> list[Comparison]:
    """One comparison for each of the costs that a measure may have."""
    seeds = [random.randrange(10**9) for _ in range(SEEDS)]

    def paint() -> None:
        for seed in seeds:
            as_one_region(pyramid.create_world(seed))

    def rate(name: str) -> float:
        return SEEDS / best_cpu_seconds(lambda: list(pyramid.search(seeds, by=name)), 3)

    painting = SEEDS / best_cpu_seconds(paint, 2)
    return [
        Comparison(f"Search by {name}", rate(name), "making voxels", painting, "seeds/s", TARGET)
        for name in MEASURES
    ]

"""How soon a hopeless request for puzzles is refused, beside the time that makes a campaign.

A campaign of 750 levels takes about a second. No refusal may take longer than two thirds of that.
"""

import functools
import itertools
from collections.abc import Callable
from typing import Any

from benchmarks.measure import Comparison, best_cpu_seconds
from levelsmith import InputError, puzzle

TARGET = 1.5
REPEATS = 3
LEVELS = 750


def _islands(count: int, side: int) -> str:
    return "/".join([".".join(["#" * side] * count)] * side)


CAMPAIGNS: dict[str, dict[str, Any]] = {
    "20×1": {"board": "20x1"},
    "1×40, flip": {"board": "1x40", "moves": "flip"},
    "100×1, rotate": {"board": "100x1", "moves": "rotate"},
    "150×1": {"board": "150x1"},
    "four 3×3 islands": {"board": _islands(4, 3)},
    "six 5×5 islands, rotate": {"board": _islands(6, 5), "moves": "rotate"},
}
UNIQUE: dict[str, dict[str, Any]] = {
    "6×6, 20 blocks": {"grid": 6, "blocks": 20},
    "16×16, 100 blocks": {"grid": 16, "blocks": 100},
    "24×24, 200 blocks": {"grid": 24, "blocks": 200},
    "6×6, 30 blocks, flip": {"grid": 6, "blocks": 30, "moves": "flip"},
    "1×100, 10 blocks, flip": {"board": "1x100", "blocks": 10, "moves": "flip"},
    "100×1, 80 blocks, triangles": {"board": "100x1", "blocks": 80, "triangles": True},
    "12×12, 30 blocks, triangles, medium": {
        "grid": 12,
        "blocks": 30,
        "triangles": True,
        "difficulty": "medium",
    },
    "four 3×3 islands, 8 blocks": {"board": _islands(4, 3), "blocks": 8},
    "8×8, 14 blocks, triangles, flip, easy": {
        "grid": 8,
        "blocks": 14,
        "triangles": True,
        "moves": "flip",
        "difficulty": "easy",
    },
}


def run() -> list[Comparison]:
    """One comparison for each request."""
    puzzle.campaign(100, seed=0)
    theirs = 1 / best_cpu_seconds(lambda: puzzle.campaign(LEVELS, seed=7), REPEATS)

    def compare(work: str, request: Callable[..., object]) -> Comparison:
        seeds = itertools.count()
        ours = 1 / best_cpu_seconds(lambda: _be_refused(request, next(seeds)), REPEATS)
        return Comparison(work, ours, f"a campaign of {LEVELS}", theirs, "requests/s", TARGET)

    return [
        compare(f"Refuse a campaign on {name}", functools.partial(puzzle.campaign, 30, **options))
        for name, options in CAMPAIGNS.items()
    ] + [
        compare(f"Refuse unique {name}", functools.partial(puzzle.generate, unique=True, **options))
        for name, options in UNIQUE.items()
    ]


def _be_refused(request: Callable[..., object], seed: int) -> None:
    try:
        request(seed=seed)
    except InputError:
        return
    raise AssertionError("the request gave a level, so it is not hopeless")

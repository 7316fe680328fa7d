"""Two workers against one. It needs two idle cores and 2 GB of disk."""

import tempfile
import time
from pathlib import Path

from benchmarks.measure import Comparison
from benchmarks.processes import command, wall_seconds
from levelsmith import puzzle

TARGET = 1.8

_PUZZLES = "puzzle generate --grid 6 --blocks 8 --triangles --seed 11 -o pack.jsonl --count {}"
# What is made, how many, and the command that makes them.
CASES = (
    ("tombs checked", 160, "pyramid check --seeds 1..{}"),
    ("unique puzzles", 15_000, f"{_PUZZLES} --unique"),
    ("plain puzzles", 1_000_000, _PUZZLES),
)


def run() -> list[Comparison]:
    """One comparison that leaves the disk out, made while it is idle, and one for each command."""
    return [_in_memory(1_000_000), *(_compare(*case) for case in CASES)]


def _in_memory(count: int) -> Comparison:
    def rate(workers: int) -> float:
        start = time.perf_counter()
        puzzle.generate_many(6, 8, True, seed=11, count=count, workers=workers)
        return count / (time.perf_counter() - start)

    two, one = map(max, zip(*((rate(2), rate(1)) for _ in range(3)), strict=True))
    work = f"{count:,} plain puzzles in memory, two workers"
    return Comparison(work, two, "one worker", one, "a second", TARGET)


def _compare(what: str, count: int, line: str) -> Comparison:
    def seconds(count: int, workers: int) -> float:
        # A folder each, so that no run pays for deleting the last one's file.
        with tempfile.TemporaryDirectory() as folder:
            return wall_seconds(command(f"{line.format(count)} --workers {workers}"), Path(folder))

    seconds(2, workers=2)
    return Comparison(
        work=f"{count:,} {what}, two workers",
        ours=count / seconds(count, workers=2),
        peer="one worker",
        theirs=count / seconds(count, workers=1),
        unit="a second",
        target=TARGET,
    )

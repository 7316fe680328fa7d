"""Two workers against one, from the command line. It needs two idle cores and 2 GB of disk."""

import tempfile
from pathlib import Path

from benchmarks.measure import Comparison
from benchmarks.processes import command, wall_seconds

TARGET = 1.8

_PUZZLES = "puzzle generate --grid 6 --blocks 8 --triangles --seed 11 -o pack.jsonl --count {}"
# What is made, how many, and the command that makes them.
CASES = (
    ("tombs checked", 160, "pyramid check --seeds 1..{}"),
    ("unique puzzles", 15_000, f"{_PUZZLES} --unique"),
    ("plain puzzles", 1_000_000, _PUZZLES),
)


def run() -> list[Comparison]:
    """One comparison for each case."""
    return [_compare(*case) for case in CASES]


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

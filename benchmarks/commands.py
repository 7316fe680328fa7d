"""Whole commands: a large pack beside plain Python, and small ones beside their bare imports."""

import tempfile
from pathlib import Path

from benchmarks.measure import Comparison
from benchmarks.processes import command, wall_seconds

COUNT = 100_000
PACK_TARGET = 5
# A small command may take 1.5 times as long as the imports.
SMALL_TARGET = 1 / 1.5
REPEATS = 5

_GENERATE = "puzzle generate --grid 6 --blocks 8 --triangles --seed 7"
_IMPORTS = "import numba, numpy, typer; from pydantic import BaseModel"
SMALL = {
    "puzzle generate, one level": f"{_GENERATE} -o level.json",
    "puzzle solve": "puzzle solve level.json",
    "pyramid check --seed": "pyramid check --seed 7",
    "pyramid settings": "pyramid settings",
}


def run() -> list[Comparison]:
    """The pack's comparison, and then one for each small command."""
    with tempfile.TemporaryDirectory() as name:
        small = _small_commands(Path(name))
        return [_pack(Path(name)), *small]


def _pack(folder: Path) -> Comparison:
    ours = min(
        wall_seconds(command(f"{_GENERATE} --count {COUNT} --workers 1 -o {turn}.jsonl"), folder)
        for turn in range(2)
    )
    plain = wall_seconds(["-m", "benchmarks.puzzles_plain_file", "plain.jsonl", str(COUNT)], folder)
    return Comparison(
        work=f"{COUNT:,} puzzles to a file, one worker",
        ours=COUNT / ours,
        peer="plain Python",
        theirs=COUNT / plain,
        unit="levels/s",
        target=PACK_TARGET,
    )


def _small_commands(folder: Path) -> list[Comparison]:
    runs = [["-c", _IMPORTS], *map(command, SMALL.values())]
    # They take turns, so that a busy spell slows all alike. The first round warms the caches.
    rounds = [[wall_seconds(each, folder) for each in runs] for _ in range(REPEATS)]
    bare, *best = map(min, zip(*rounds, strict=True))
    return [
        Comparison(f"A warm {name}", 1 / seconds, "bare imports", 1 / bare, "runs/s", SMALL_TARGET)
        for name, seconds in zip(SMALL, best, strict=True)
    ]

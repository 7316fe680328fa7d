"""What a user waits for the README's commands, beside the imports that no command can avoid."""

import statistics
import tempfile
from pathlib import Path

from benchmarks.measure import Comparison
from benchmarks.processes import command, wall_seconds

# How many times as long as the imports a command may take.
LATER_RUN_LIMIT = 6
FIRST_RUN_LIMIT = 30
ROUNDS = 3

_IMPORTS = ["-c", "import numba, numpy"]
COMMANDS = {
    "tomb": "pyramid generate --seed 7 -o tomb.glb -o tomb.png -o tomb.npz",
    "dungeon": "dungeon generate --seed 7 --theme keep -o keep.glb -o keep.json -o keep.png",
    "campaign": "puzzle campaign --plan standard --count 50 --seed 7 -o campaign.json -o game.zip",
}


def run() -> list[Comparison]:
    """Medians, for each command with an empty cache of kernels and then with a full one."""
    return [row for name, line in COMMANDS.items() for row in _compare(name, line)]


def _compare(name: str, line: str) -> list[Comparison]:
    # This leaves the bytecode that an install would have.
    _round(line)
    rounds = [_round(line) for _ in range(ROUNDS)]
    bare, first, later = map(statistics.median, zip(*rounds, strict=True))

    def row(which: str, seconds: float, limit: int) -> Comparison:
        work = f"The README's {name}, {which} run"
        return Comparison(work, 1 / seconds, "Numba's import", 1 / bare, "runs/s", 1 / limit)

    return [row("first", first, FIRST_RUN_LIMIT), row("later", later, LATER_RUN_LIMIT)]


def _round(line: str) -> tuple[float, float, float]:
    with tempfile.TemporaryDirectory() as name:
        folder, cache = Path(name), {"NUMBA_CACHE_DIR": str(Path(name, "kernels"))}
        first = wall_seconds(command(line), folder, cache)
        pairs = [
            (wall_seconds(_IMPORTS, folder), wall_seconds(command(line), folder, cache))
            for _ in range(ROUNDS)
        ]
    bare, later = map(statistics.median, zip(*pairs, strict=True))
    return bare, first, later

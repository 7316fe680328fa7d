"""Timing whole commands by the clock, start-up included, as their user waits for them."""

import os
import subprocess
import sys
import time
from pathlib import Path

_ROOT = Path(__file__).parents[1]


def wall_seconds(
    arguments: list[str], folder: Path, variables: dict[str, str] | None = None
) -> float:
    """How long Python takes to run with these arguments."""
    # An installed package has its bytecode, so a checkout is given the same.
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPATH": str(_ROOT)}
    # The command sets this for itself, and what it is compared with gains as much from it.
    environment["OPENBLAS_NUM_THREADS"] = "1"
    environment |= variables or {}
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, *arguments], cwd=folder, env=environment, check=True, capture_output=True
    )
    return time.perf_counter() - start


def command(line: str) -> list[str]:
    """The arguments that run `levelsmith LINE`."""
    return ["-m", "levelsmith", *line.split()]

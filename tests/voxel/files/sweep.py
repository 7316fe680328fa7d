"""Fuzzes every reader at length: `python -m tests.voxel.files.sweep [files for each]`."""

import sys
import tempfile
from pathlib import Path

from tests.voxel.files.fuzzing import fuzz, samples

if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 20_000
    with tempfile.TemporaryDirectory() as folder:
        for name in samples():
            loads = fuzz(Path(folder), name, range(count))
            print(f"{name}: of {count:,} damaged files, {loads:,} load and the rest are refused")

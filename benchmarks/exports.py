"""Every voxel format on a tomb of ten times the default volume, beside the default tomb."""

import tempfile
from pathlib import Path

import levelsmith
from benchmarks.measure import Comparison, best_cpu_seconds
from levelsmith import pyramid
from levelsmith.export import FORMATS

SEED = 11
# The box that is saved has ten times the voxels at this height.
DEFAULT_HEIGHT, LARGE_HEIGHT = 128, 290


def run() -> list[Comparison]:
    """A ratio of 1 or more means that time grows no faster than volume."""
    comparisons = []
    with tempfile.TemporaryDirectory() as folder:
        for extension in (each.extension for each in FORMATS if each.subject == "voxels"):
            path = Path(folder, "tomb" + extension)
            small, large = _rate(DEFAULT_HEIGHT, path, 3), _rate(LARGE_HEIGHT, path, 2)
            work = f"Ten times the volume to {extension}"
            comparisons.append(
                Comparison(work, large, "the default tomb", small, "million voxels/s", 1)
            )
    return comparisons


def _rate(height: int, path: Path, repeats: int) -> float:
    def world() -> pyramid.PyramidWorld:
        return pyramid.create_world(SEED, {"shape.height": height})

    seconds = best_cpu_seconds(lambda: levelsmith.save(world(), path), repeats)
    return world().whole_box.volume / 1e6 / seconds

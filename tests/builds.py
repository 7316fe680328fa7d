"""Other people's builds, which are not in this repository. `index.tsv` gives their sizes."""

import csv
import os
from pathlib import Path

import pytest

_USUAL = Path(__file__).parents[2] / "shared/data/builds"

BUILDS = Path(os.environ.get("LEVELSMITH_BUILDS", _USUAL))
needs_builds = pytest.mark.skipif(
    not (BUILDS / "index.tsv").exists(), reason="set LEVELSMITH_BUILDS to a folder of builds"
)


def index():
    with (BUILDS / "index.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))

import shutil
from pathlib import Path

import pytest

import levelsmith


@pytest.fixture
def package_copy(tmp_path):
    """A copy of the package that a test may edit. Python imports it when run in `tmp_path`."""
    return shutil.copytree(
        Path(levelsmith.__file__).parent,
        tmp_path / "levelsmith",
        ignore=shutil.ignore_patterns("static", "__pycache__"),
    )

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.puzzle.catalog import catalog

RECORDED = Path(__file__).with_name("catalog.txt").read_text()


def test_seeds_give_the_recorded_levels():
    assert catalog() == RECORDED


@pytest.mark.parametrize(
    "setting",
    [{"PYTHONHASHSEED": "12345"}, {"NUMBA_DISABLE_JIT": "1"}, {"NUMBA_CPU_NAME": "generic"}],
)
def test_another_process_gives_them_too(setting):
    printed = subprocess.check_output(
        [sys.executable, "-W", "error::RuntimeWarning", "-m", "tests.puzzle.catalog"],
        cwd=Path(__file__).parents[2],
        env={**os.environ, **setting},
        text=True,
    )
    assert printed == RECORDED

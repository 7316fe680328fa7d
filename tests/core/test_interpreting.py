"""A kernel that starts as plain Python is compiled only when needed, and gives the same."""

import subprocess
import sys

import numpy as np

from levelsmith.core.interpreting import interpreted_at_first
from levelsmith.core.kernels import lean_kernel

_ONE_DUNGEON_MANY_TIMES = """
from levelsmith import dungeon
for _ in range(8):
    world = dungeon.create_world(7, {"drops": 1})
    print(hash(world.whole().voxels.tobytes()), dungeon.check(world))
"""


def total(numbers):
    found = 0
    for number in numbers:
        found += number
    return found


def test_a_kernel_is_compiled_once_its_jobs_pass_the_allowance():
    compiled = lean_kernel(total)
    run = interpreted_at_first(len, allowance=10)(compiled)
    assert [run(np.arange(5)), run(np.arange(5))] == [10, 10]
    assert not compiled.signatures
    assert run(np.arange(3)) == 3
    assert compiled.signatures


def test_a_large_first_job_is_compiled():
    compiled = lean_kernel(total)
    assert interpreted_at_first(len, allowance=10)(compiled)(np.arange(11)) == 55
    assert compiled.signatures


def test_the_first_dungeon_of_a_process_equals_the_later_ones():
    command = [sys.executable, "-W", "error::RuntimeWarning", "-c", _ONE_DUNGEON_MANY_TIMES]
    printed = subprocess.check_output(command, text=True)
    assert printed.strip()
    assert printed == printed[: len(printed) // 8] * 8

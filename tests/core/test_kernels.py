import os
import subprocess
import sys
from pathlib import Path

import numba
import numpy as np
import pytest

from levelsmith.core.kernels import kernel, lean_kernel

PROGRAM = """
import logging
logging.basicConfig(level=logging.INFO)
from levelsmith.core.probe import answer
print(answer())
"""
KERNEL = """
import levelsmith.core.probe_tens
from levelsmith.core.kernels import kernel
from .probe_units import units

@kernel
def answer():
    return max(levelsmith.core.probe_tens.TENS + units(), 0)
"""
ALLOCATING_KERNEL = """
import numpy as np
from levelsmith.core.kernels import kernel

@kernel
def zeros(count):
    return np.zeros(count)
"""
UNITS = """
from levelsmith.core.kernels import jitable

@jitable
def units():
    return {}
"""


@pytest.fixture
def run(package_copy, tmp_path):
    """Run a kernel in a copy of the package. It gives its answer and what was logged."""
    (package_copy / "core/probe.py").write_text(KERNEL)

    def run_with(tens=10, units=1, program=PROGRAM):
        (package_copy / "core/probe_tens.py").write_text(f"TENS = {tens}")
        (package_copy / "core/probe_units.py").write_text(UNITS.format(units))
        environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        command = [sys.executable, "-Bc", program]
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)
        assert done.returncode == 0, done.stderr
        return int(done.stdout), done.stderr.decode()

    return run_with


def test_a_kernel_compiles_once_and_again_when_anything_that_it_names_changes(run):
    runs = [run(10, 1), run(10, 1), run(20, 1), run(20, 2)]
    assert [(answer, "Compiling" in log) for answer, log in runs] == [
        (11, True),
        (11, False),
        (21, True),
        (22, True),
    ]


def test_a_kernel_whose_file_has_moved_is_compiled_again(run, tmp_path):
    run()
    probe = tmp_path / "levelsmith/core/probe.py"
    probe.rename(probe.with_name("moved.py"))
    assert run(program=PROGRAM.replace("core.probe", "core.moved"))[0] == 11


def test_a_damaged_cache_is_compiled_again(run, tmp_path):
    run()
    for file in filter(Path.is_file, (tmp_path / "cache").rglob("*")):
        content = file.read_bytes()
        file.write_bytes(content.replace(b"\x7fELF", b"\0\0\0\0") + b"\0")
    answer, log = run()
    assert (answer, "Compiling" in log) == (11, True)
    assert run() == (11, "")


@pytest.mark.skipif(os.name != "posix", reason="limits the size of files")
def test_a_cache_that_cannot_be_written_is_told_of_and_done_without(run, tmp_path):
    full_disk = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"
    answer, log = run(program=full_disk + PROGRAM)
    assert answer == 11
    assert f"cannot be kept in {tmp_path / 'cache'}" in log
    assert not list((tmp_path / "cache").iterdir())


def test_cached_kernels_run_without_the_compiler_being_imported():
    program = """
import sys
from levelsmith import pyramid
assert pyramid.check(pyramid.create_world(7, {"shape.height": 64}))
print("numba.np.linalg" in sys.modules)
"""
    runs = [subprocess.check_output([sys.executable, "-c", program], text=True) for _ in range(2)]
    assert runs[-1] == "False\n"


def test_a_users_own_compiled_function_can_call_ours_and_numbas(run):
    own = """
import numba
from levelsmith.core.probe import answer, units
answer()
print(numba.njit(lambda: max(answer(), 0) + units())())
"""
    # The second time, the kernel comes from the cache.
    assert [run(program=own)[0] for _ in range(2)] == [12, 12]


def shuffle_about(cube, rows, marks, strided):
    """Each way to reach an element, with values that have to be converted."""
    first = cube
    for turn in range(-2, 2):
        small, unsigned = np.int8(turn), np.uint8(turn + 2)
        first[small, unsigned, -1] = rows[turn, 1] * 1.5
        rows[unsigned][-2] = cube[1, turn, unsigned] + strided[turn]
        marks[turn] = rows[unsigned, 0] % 3
        strided[unsigned] = marks[turn - 1]
    return cube[-1, -1, -1]


def test_a_kernel_reads_and_writes_the_elements_that_python_would(monkeypatch, tmp_path):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))

    def after(function):
        cube, rows = np.arange(40, dtype=np.int16).reshape(2, 4, 5), np.arange(12.0).reshape(4, 3)
        arrays = cube, rows, np.zeros(5, bool), np.arange(8)[::2]
        return function(*arrays), [each.tolist() for each in arrays]

    assert after(lean_kernel(shuffle_about)) == after(kernel(shuffle_about)) == after(shuffle_about)


def test_numbas_switch_to_check_bounds_is_heeded(monkeypatch, tmp_path):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(numba.config, "BOUNDSCHECK", 1)
    with pytest.raises(IndexError):
        lean_kernel(lambda values: values[2])(np.zeros(4)[:2])


def test_a_cached_kernel_may_allocate_after_one_that_did_not(run, package_copy):
    (package_copy / "core/probe_array.py").write_text(ALLOCATING_KERNEL)
    program = """
from levelsmith.core.probe import answer
from levelsmith.core.probe_array import zeros
print(len(zeros(answer())))
"""
    assert [run(program=program)[0] for _ in range(2)] == [11, 11]

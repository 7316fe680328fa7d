"""A first run shares its compiling with other processes, and does without them if it must."""

import json
import os
import subprocess
import sys

import pytest

from levelsmith.core.jobs import available_workers
from levelsmith.core.precompiling.first_runs import RECORD, compile_kernel
from tests.core.first_runs import RUNS, kernels_called_by

# After one kernel, it gives the assistant time to compile the next or to fail.
PROGRAM = """
import json, os, sys, threading, time
from levelsmith.core import precompiling
from levelsmith.core.probe import first, second
%s
with precompiling.compiling_ahead():
    answers = [first(1)]
    while threading.active_count() > 1:
        time.sleep(0.01)
    answers.append(second(1))
print(json.dumps([answers, len(second.stats.cache_hits)]))
"""
KERNELS = """
from levelsmith.core.kernels import lean_kernel

@lean_kernel
def first(number):
    return number + 1

@lean_kernel
def second(number):
    return number + 2
"""


@pytest.mark.parametrize("run", RUNS)
def test_the_record_of_first_runs_is_up_to_date(run):
    record, called = json.loads(RECORD.read_bytes()), kernels_called_by(run)
    remedy = "run `python -m tests.core.first_runs`"
    assert set(record["runs"][run]) == set(called), remedy
    for name, signatures in called.items():
        assert all(each in record["signatures"][name] for each in signatures), remedy
        compile_kernel(name)


@pytest.fixture
def run(package_copy, tmp_path):
    """Runs two kernels with an empty cache. It gives how many came ready from an assistant."""
    (package_copy / "core/probe.py").write_text(KERNELS)
    names = ["levelsmith.core.probe:first", "levelsmith.core.probe:second"]

    def run_with(signature=("int64",), preparation=""):
        record = {"runs": {"probe": names}, "signatures": {names[1]: [signature]}}
        (package_copy / "core/precompiling" / RECORD.name).write_text(json.dumps(record))
        environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        command = [sys.executable, "-Bc", PROGRAM % preparation]
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)
        assert (done.returncode, b"Traceback" in done.stderr) == (0, False), done.stderr
        answers, ready = json.loads(done.stdout)
        assert answers == [2, 3]
        return ready

    return run_with


@pytest.mark.skipif(available_workers() == 1, reason="needs a second core")
def test_an_assistant_compiles_the_kernel_that_comes_next(run):
    assert run() == 1


@pytest.mark.parametrize("signature", [["float64"], ["no such type"]])
def test_a_wrong_record_costs_only_time(run, signature):
    assert run(signature) == 0


def test_a_command_does_without_an_assistant_that_cannot_start(run):
    assert run(preparation="sys.executable = 'missing'") == 0


@pytest.mark.skipif(os.name != "posix", reason="asks for the children of a process")
def test_no_assistant_outlasts_a_command(run):
    check = """
with precompiling.compiling_ahead():
    precompiling.compiled_by_an_assistant(first)
try:
    sys.exit(f"left behind: {os.waitpid(-1, os.WNOHANG)}")
except ChildProcessError:
    pass
"""
    run(preparation=check)

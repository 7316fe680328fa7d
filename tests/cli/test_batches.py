"""Batches as users run them: shared among workers, interrupted, and on a real cluster."""

import contextlib
import itertools
import os
import signal
import subprocess
import sys
import time

import numpy as np
import psutil
import pytest
from PIL import Image

from levelsmith import InputError, dungeon, puzzle, pyramid
from levelsmith.core.jobs import run_jobs
from levelsmith.core.seeds import seed_text
from tests.clusters import Cluster, closed_port, wait_until
from tests.dungeon.test_configuration import KEEP, RED

PLAIN = "puzzle generate --grid 6 --blocks 8 --triangles --seed 7"
UNIQUE = f"{PLAIN} --unique"
posix_only = pytest.mark.skipif(os.name != "posix", reason="sends signals")


@pytest.fixture
def start(tmp_path):
    """Start a command in a process group of its own, as a shell does."""
    with contextlib.ExitStack() as started:

        def begin(line):
            process = started.enter_context(
                subprocess.Popen(
                    [sys.executable, "-m", "levelsmith", *line.split()],
                    cwd=tmp_path,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.PIPE,
                    text=True,
                    start_new_session=True,
                )
            )
            started.callback(process.kill)
            return process

        yield begin


def written(folder):
    return sum(draft.stat().st_size for draft in folder.glob("*.part"))


def workers_of(process):
    return wait_until(lambda: len(found := psutil.Process(process.pid).children()) >= 2 and found)


def are_gone(processes):
    def is_gone(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(is_gone, processes))


def test_threads_write_the_same_bytes(levelsmith_command, tmp_path):
    for count in (1, 3):
        levelsmith_command(*f"{PLAIN} --count 20000 --workers {count} -o {count}.jsonl".split())
    one, three = ((tmp_path / f"{count}.jsonl").read_bytes() for count in (1, 3))
    assert one == three
    assert one.count(b"\n") == 20001


@posix_only
@pytest.mark.parametrize(
    ("line", "stop"),
    [
        (f"{PLAIN} --count 5000000 -o pack.jsonl", signal.SIGINT),
        (f"{UNIQUE} --count 1000000 -o pack.jsonl", signal.SIGINT),
        ("puzzle campaign --count 10000 --seed 1 -o pack.json", signal.SIGTERM),
        ("pyramid check --seeds 0..99999", signal.SIGINT),
        (f"{UNIQUE} --count 1000000 -o pack.jsonl", getattr(signal, "SIGHUP", None)),
    ],
)
def test_a_stopped_batch_leaves_no_process_and_no_file(start, tmp_path, line, stop):
    process = start(f"{line} --workers 2")
    is_threaded = "5000000" in line
    workers = [] if is_threaded else workers_of(process)
    wait_until(lambda: "generate" not in line or written(tmp_path) > 10_000)
    os.killpg(process.pid, stop)
    _, errors = process.communicate(timeout=10)
    assert process.returncode == 128 + stop
    assert "Traceback" not in errors
    assert are_gone(workers)
    assert not list(tmp_path.iterdir())


def test_a_batch_needs_no_other_program(levelsmith_command, tmp_path):
    # Dask brings psutil, which a plain install lacks.
    (tmp_path / "psutil.py").write_text("raise ImportError")
    line = "pyramid check --seeds 0..3 --set shape.height=64 --workers 2"
    done = levelsmith_command(*line.split(), PATH="")
    assert done.returncode == 0
    assert "Traceback" not in done.stderr
    assert "Warning" not in done.stderr


@posix_only
def test_workers_end_when_their_parent_is_killed(start):
    process = start("puzzle campaign --count 10000 --seed 1 -o pack.json --workers 2")
    workers = workers_of(process)
    process.kill()
    wait_until(lambda: are_gone(workers), seconds=10)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--cluster", "tcp://127.0.0.1:1", "--workers", 2], "not both"),
        (["--cluster", ""], "must be a scheduler's address"),
    ],
)
def test_bad_options_are_refused(levelsmith_command, options, message):
    done = levelsmith_command(*PLAIN.split(), "-o", "pack.json", *options)
    assert done.returncode == 2
    assert message in done.stderr


@pytest.mark.parametrize("address", ["4", "127.0.0.1", "127.0.0.1:99999", "http://127.0.0.1:1/a"])
def test_what_is_no_address_is_refused(address):
    with pytest.raises(InputError, match="must be a scheduler's address"):
        next(run_jobs(seed_text, [1], address))


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with closed_port() as address, pytest.raises(InputError, match=r"install .*\[cluster\]"):
        next(run_jobs(seed_text, [1], address))


def test_an_unreachable_scheduler_and_an_empty_cluster_are_told_of(
    start, tmp_path, tmp_path_factory
):
    with closed_port() as nowhere, Cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        unreachable = start(f"{PLAIN} -o pack.json --cluster {nowhere}")
        empty = start(f"pyramid check --seeds 0..9 --cluster {cluster.address}")
        for process, message in ((unreachable, "cannot reach a Dask"), (empty, "no workers")):
            _, errors = process.communicate(timeout=30)
            assert process.returncode == 2
            assert message in errors
            assert errors.count("\n") == 1
    assert not list(tmp_path.iterdir())


PLUGIN = """
from levelsmith import pyramid

@pyramid.room(weight=500)
def broken(room, painter):
    raise ValueError("the plugin ran")
"""


def test_a_cluster_through_its_life(start, tmp_path, tmp_path_factory):
    """One test, since each process of a cluster takes seconds to start."""
    with Cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        doomed, _ = cluster.add_worker(), cluster.add_worker()
        assert start(f"{UNIQUE} --count 400 -o local.jsonl").wait(120) == 0
        cluster.wait_for(2)
        for server in (cluster.scheduler, doomed):
            sockets = psutil.Process(server.pid).net_connections()
            assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}
        files_reach_workers_without_our_disk(cluster, tmp_path)
        a_theme_and_a_flow_reach_workers(cluster, tmp_path)

        expected = (tmp_path / "local.jsonl").read_bytes()
        process = start(f"{UNIQUE} --count 400 -o far.jsonl --cluster {cluster.address}")
        wait_until(lambda: written(tmp_path) > len(expected) // 2)
        doomed.kill()
        assert process.poll() is None
        assert (process.communicate(timeout=60)[1], process.returncode) == ("", 0)
        assert (tmp_path / "far.jsonl").read_bytes() == expected

        assert puzzle.campaign(4, seed=3, workers=cluster.address) == puzzle.campaign(4, seed=3)
        far = dungeon.campaign(3, seed=3, minutes=(2, 4), workers=cluster.address)
        assert far == dungeon.campaign(3, seed=3, minutes=(2, 4))
        ctrl_c_leaves_the_cluster_idle(cluster, start, tmp_path)
        a_late_worker_of_another_version_is_refused(cluster)
        a_lost_scheduler_is_told_of(cluster)


def files_reach_workers_without_our_disk(cluster, folder):
    hills, plugin = folder / "hills.png", folder / "plugin.py"
    Image.fromarray(np.add.outer(np.arange(256), np.arange(256)).astype(np.uint8)).save(hills)
    plugin.write_text(PLUGIN)
    settings = {"terrain.heightmap": str(hills), "terrain.heightmap_height": 8}
    expected = list(pyramid.check_seeds(range(2), settings))
    verdicts = pyramid.check_seeds(range(2), settings, workers=cluster.address)
    broken = pyramid.check_seeds(range(2), plugins=[plugin], workers=cluster.address)
    hills.unlink()
    plugin.unlink()
    assert list(verdicts) == expected
    with pytest.raises(InputError, match="line 6: ValueError: the plugin ran"):
        list(broken)


def a_theme_and_a_flow_reach_workers(cluster, folder):
    settings = {"theme": folder / "red.toml", "flow": folder / "keep.toml"}
    settings["theme"].write_text(RED)
    settings["flow"].write_bytes(KEEP.read_bytes())
    expected = list(dungeon.check_seeds(range(2), settings))
    verdicts = dungeon.check_seeds(range(2), settings, workers=cluster.address)
    for path in settings.values():
        path.unlink()
    assert list(verdicts) == expected


def ctrl_c_leaves_the_cluster_idle(cluster, start, folder):
    if os.name != "posix":
        return
    process = start(f"{UNIQUE} --count 1000000 -o cut.jsonl --cluster {cluster.address}")
    wait_until(lambda: written(folder))
    process.send_signal(signal.SIGINT)
    assert "Traceback" not in process.communicate(timeout=10)[1]
    assert process.returncode == 130
    assert sorted(file.name for file in folder.iterdir()) == ["far.jsonl", "local.jsonl"]
    cluster.ask(lambda client: wait_until(lambda: not any(client.processing().values()), 10))


def a_late_worker_of_another_version_is_refused(cluster):
    naps = run_jobs(time.sleep, itertools.repeat(0.02, 3000), cluster.address)
    next(naps)
    late = cluster.add_worker("import levelsmith.puzzle\nlevelsmith.puzzle.GENERATOR_VERSION = 0")
    with pytest.raises(InputError, match=r"worker at .* has puzzle generator 0, and this machine"):
        list(naps)
    late.kill()
    cluster.wait_for(1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("levelsmith.__version__", "99")
        with pytest.raises(InputError, match=r"has Levelsmith .*, and this machine has 99"):
            next(run_jobs(seed_text, [1], cluster.address))


def a_lost_scheduler_is_told_of(cluster):
    naps = run_jobs(time.sleep, itertools.repeat(0.02, 3000), cluster.address)
    next(naps)
    cluster.scheduler.kill()
    with pytest.raises(InputError, match="lost the scheduler"):
        list(naps)

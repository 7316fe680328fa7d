import contextlib
import functools
import itertools
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time

import pytest

from levelsmith import InputError
from levelsmith.core.jobs import run_jobs
from levelsmith.core.seeds import seed_text
from tests.clusters import wait_until


@pytest.mark.parametrize(("workers", "threads"), [(1, False), (2, False), (2, True)])
def test_an_endless_batch_comes_in_order_and_is_not_run_far_ahead(workers, threads):
    tasks, threads_before = itertools.count(), threading.active_count()
    with contextlib.closing(run_jobs(seed_text, tasks, workers, threads=threads)) as results:
        assert list(itertools.islice(results, 50)) == [str(number) for number in range(50)]
    assert next(tasks) < 100
    assert not multiprocessing.active_children()
    assert not threads or threading.active_count() <= threads_before


@pytest.mark.parametrize("threads", [False, True])
def test_a_workers_error_reaches_the_caller(threads):
    with pytest.raises(InputError, match=r"2\.5"):
        list(run_jobs(seed_text, [0, 1, 2.5], workers=2, threads=threads))


@pytest.mark.parametrize("workers", [0, 257, 1.5, None])
def test_a_bad_count_of_workers_is_refused(workers):
    with pytest.raises(InputError, match=f"workers is {workers}"):
        run_jobs(seed_text, [], workers)


@pytest.fixture(params=["alone", "beside a thread"])
def company(request):
    """Workers start in another way if the process has threads."""
    over = threading.Event()
    if request.param != "alone":
        threading.Thread(target=over.wait).start()
    yield
    over.set()


@pytest.mark.usefixtures("company")
def test_the_tasks_of_a_worker_that_dies_are_run_again(tmp_path):
    def die_once(grave, task):
        if task == 20 and not grave.exists():
            grave.touch()
            os._exit(1)
        return task

    work = functools.partial(die_once, tmp_path / "grave")
    assert list(run_jobs(work, range(100), 2)) == list(range(100))
    assert (tmp_path / "grave").exists()


def test_a_task_that_kills_every_worker_ends_the_batch():
    with pytest.raises(InputError, match="a worker died 3 times"):
        list(run_jobs(lambda task: task and os._exit(1), range(5), 2))
    assert not multiprocessing.active_children()


def test_a_worker_that_is_killed_halfway_through_a_result_is_replaced(tmp_path):
    def work(task):
        if task == 3 and not (tmp_path / "grave").exists():
            (tmp_path / "grave").touch()
            wait_until((tmp_path / "unread").exists)
            threading.Timer(0.3, os._exit, [1]).start()
            return bytes(2**24)
        return task

    # While its parent is stopped, the worker can send only as much as the pipe holds.
    def pause_reading(parent):
        wait_until((tmp_path / "grave").exists)
        os.kill(parent, signal.SIGSTOP)
        (tmp_path / "unread").touch()
        time.sleep(0.8)
        os.kill(parent, signal.SIGCONT)

    def batch():
        sys.exit(list(run_jobs(work, range(20), 2)) != list(range(20)))

    parent = multiprocessing.get_context("fork").Process(target=batch)
    parent.start()
    pause_reading(parent.pid)
    parent.join(30)
    parent.kill()
    assert parent.exitcode == 0


@pytest.mark.usefixtures("company")
def test_large_tasks_and_results_do_not_block_each_other():
    tasks = [bytes([number]) * 2**22 for number in range(8)]
    assert list(run_jobs(bytes, tasks, 2)) == tasks


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
def test_forked_work_is_done_here_if_the_copy_dies():
    program = """
import os
from levelsmith.core.jobs.pools import forked
here = os.getpid()
with forked(os.getpid) as result:
    print(result() == here)
with forked(lambda: os.getpid() == here or os._exit(1)) as result:
    print(result())
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\nTrue\n"

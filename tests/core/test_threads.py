import contextvars
import signal
import threading
import time

import pytest

from levelsmith.core.jobs import available_workers
from levelsmith.core.threads import side_by_side

needs_two_cores = pytest.mark.skipif(available_workers() < 2, reason="there is only one core")


def test_results_keep_their_order_through_nested_calls():
    def row(number):
        return side_by_side(
            lambda other: time.sleep(0.001 * (other % 2)) or number * other, range(5)
        )

    assert side_by_side(row, range(6)) == [[a * b for b in range(5)] for a in range(6)]
    assert side_by_side(row, []) == []


@needs_two_cores
def test_tasks_run_at_once_and_see_the_callers_context():
    both, colour = threading.Barrier(2, timeout=30), contextvars.ContextVar("colour")
    colour.set("red")

    def look(_):
        both.wait()
        return colour.get()

    assert side_by_side(look, range(2)) == ["red", "red"]


@needs_two_cores
def test_the_earliest_tasks_error_is_raised_even_if_it_comes_last():
    both, begun = threading.Barrier(2, timeout=30), []

    def fail(number):
        begun.append(number)
        if number < 2:
            both.wait()
        time.sleep(0.05 * (number == 0))
        raise ValueError(f"task {number}")

    with pytest.raises(ValueError, match="task 0"):
        side_by_side(fail, range(50))
    assert len(begun) < 50


@needs_two_cores
def test_ctrl_c_unwinds_every_task_before_it_is_raised():
    both, endings = threading.Barrier(2, timeout=30), []

    def work(_):
        try:
            both.wait()
            if threading.current_thread() is threading.main_thread():
                signal.raise_signal(signal.SIGINT)
            for _ in range(3000):
                time.sleep(0.01)
        except KeyboardInterrupt:
            endings.append("interrupted")
            raise

    with pytest.raises(KeyboardInterrupt):
        side_by_side(work, range(2))
    assert endings == ["interrupted"] * 2

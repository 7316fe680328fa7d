import subprocess
import sys

import pytest

# The timer stands in for Ctrl-C, and strikes at another point of the work each time.
PROGRAM = """
import signal
from levelsmith import puzzle

puzzle.generate_many(6, 12, True, unique=True, seed=0, count=20)
signal.signal(signal.SIGALRM, signal.default_int_handler)
for seed in range(300):
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.001 + seed / 200_000)
        puzzle.generate_many(6, 12, True, unique=True, seed=seed, count=1000)
    except KeyboardInterrupt:
        print("stopped")
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such timer")
def test_an_interrupt_at_any_point_of_steering_is_an_ordinary_exception():
    done = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "stopped" in done.stdout

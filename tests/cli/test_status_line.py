"""The line of progress, as a real pseudo-terminal receives it."""

import contextlib
import os
import signal
import subprocess
import sys

import pytest

pty = pytest.importorskip("pty")

# It waits for a line on stdin, so the test says when the work ends.
PROGRAM = """
import os, sys
from levelsmith.cli.status_line import status_line
from levelsmith.core.jobs import run_jobs
from levelsmith.core.progress import stage

with status_line(), stage("Counting", 4) as advance:
    advance(3)
    input()
    # Only a fork has the variables of this program.
    forked = run_jobs(lambda _: hasattr(sys.modules["__main__"], "advance"), range(3), 2)
    print("Forked:", all(forked))
    print("A note", file=sys.stderr)
    input()
"""


@contextlib.contextmanager
def on_a_terminal():
    ours, theirs = pty.openpty()
    with subprocess.Popen(
        [sys.executable, "-c", PROGRAM],
        stdin=subprocess.PIPE,
        stdout=theirs,
        stderr=theirs,
        env={**os.environ, "TERM": "xterm"},
        bufsize=0,
    ) as process:
        os.close(theirs)
        yield process, ours
    os.close(ours)


def read(terminal, until=None):
    received = b""
    with contextlib.suppress(OSError):
        while not (until and until in received) and (more := os.read(terminal, 4096)):
            received += more
    return received


def screen_of(received):
    """The lines that stay, once each carriage return has let text cover what was there."""
    lines = []
    for line in received.decode().split("\n"):
        shown = ""
        for part in line.split("\r"):
            shown = part + shown[len(part) :]
        lines.append(shown.rstrip())
    return lines


def test_the_line_makes_way_for_output_lets_workers_fork_and_leaves_nothing():
    with on_a_terminal() as (process, terminal):
        received = read(terminal, until=b"3/4")
        assert b"Counting" in received
        process.stdin.write(b"\n")
        received += read(terminal, until=b"A note")
        received += read(terminal, until=b"3/4")
        process.stdin.write(b"\n")
        received += read(terminal)
    assert screen_of(received) == [f"Forked: {sys.platform == 'linux'}", "A note", ""]


def test_ctrl_c_takes_the_line_away():
    with on_a_terminal() as (process, terminal):
        received = read(terminal, until=b"3/4")
        process.send_signal(signal.SIGINT)
        received += read(terminal)
    assert screen_of(received)[0] == "Traceback (most recent call last):"

"""A real Dask scheduler and its workers, each a process of its own, on loopback only."""

import contextlib
import json
import os
import socket
import subprocess
import sys
import time

_QUIET = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return value


@contextlib.contextmanager
def closed_port():
    """The address of a port that is ours, and on which nothing listens."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield f"tcp://127.0.0.1:{holder.getsockname()[1]}"


class Cluster(contextlib.ExitStack):
    def __init__(self, folder):
        super().__init__()
        self._folder = folder
        self._file = folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", self._file)

    @property
    def address(self):
        text = wait_until(lambda: self._file.exists() and self._file.read_text())
        return json.loads(text)["address"]

    def add_worker(self, preload=None):
        """Start a worker, which first runs the code `preload`."""
        options = ["--preload", preload] if preload else []
        return self._start("worker", self.address, "--no-nanny", "--nthreads", "1", *options)

    def ask(self, question):
        from distributed import Client

        with Client(self.address, set_as_default=False) as client:
            return question(client)

    def wait_for(self, workers):
        self.ask(lambda client: wait_until(lambda: len(client.nthreads()) == workers))

    def _start(self, program, *arguments):
        process = subprocess.Popen(
            [sys.executable, "-m", "dask", program, *map(str, arguments), *_QUIET],
            cwd=self._folder,
            env={**os.environ, "DASK_TEMPORARY_DIRECTORY": str(self._folder)},
            stderr=subprocess.DEVNULL,
        )
        self.callback(process.wait)
        self.callback(process.kill)
        return process

"""The workers of an existing Dask scheduler, for `run_jobs`.

Work and results travel as pickled bytes. So the scheduler needs no Levelsmith, and a worker opens
nothing before it has shown that it would give the same output as this process.
"""

import asyncio
import concurrent.futures
import contextlib
import functools
import pickle
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from typing import Any

from levelsmith.core.errors import InputError, quoted

# Seconds to wait: for the scheduler, for a first worker, and for another after the last has left.
_CONNECTING, _FIRST_WORKER, _NEXT_WORKER = 3, 3, 20
_SECONDS_TO_ANSWER = 30
_SECONDS_BETWEEN_LOOKS = 0.5
_TASKS_AHEAD_PER_THREAD = 8
_MOST_TASKS_AHEAD = 256
# Work of more bytes, such as a heightmap, goes to each worker once and not with every task.
_LARGEST_REPEATED = 2**16

# What decides a batch's output: a module, its attribute, and the name that a message gives it.
_VERSIONS = (
    ("levelsmith", "__version__", "Levelsmith"),
    ("levelsmith.puzzle", "GENERATOR_VERSION", "puzzle generator"),
    ("levelsmith.pyramid", "GENERATOR_VERSION", "pyramid generator"),
)


class Cluster:
    """A pool whose workers may come and go. The scheduler redoes what a lost one held."""

    def __init__(self, work: Callable[[Any], Any], address: str) -> None:
        self._address = address.strip()
        self._client = _connect(self._address)
        self._run = _checked_runner()
        self._threads, self._looked = 0, 0.0
        try:
            with self._explained():
                self._wait_for_workers(_FIRST_WORKER)
                self._work = self._shared(_pickled(work))
        except BaseException:
            self.close()
            raise

    @property
    def window(self) -> int:
        return min(self._threads * _TASKS_AHEAD_PER_THREAD, _MOST_TASKS_AHEAD)

    def begin(self, task: Any) -> Any:
        pickled = _pickled(task)
        with self._explained():
            future = self._client.submit(self._run, self._work, pickled, pure=False)
            return asyncio.run_coroutine_threadsafe(
                _fetched(future), self._client.loop.asyncio_loop
            )

    def finish(self, ticket: concurrent.futures.Future[tuple[str, bytes]]) -> Any:
        with self._explained():
            while True:
                if time.monotonic() - self._looked > _SECONDS_BETWEEN_LOOKS and not ticket.done():
                    self._wait_for_workers(_NEXT_WORKER)
                if concurrent.futures.wait([ticket], _SECONDS_BETWEEN_LOOKS).done:
                    break
            refusal, result = ticket.result()
        if refusal:
            raise InputError(refusal)
        return pickle.loads(result)

    def close(self) -> None:
        # The scheduler forgets the tasks of a client that has left.
        with contextlib.suppress(OSError):
            self._client.close()

    def _shared(self, work: bytes) -> Any:
        if len(work) <= _LARGEST_REPEATED:
            return work
        # Unlike scattered data, a task's result is made again if its worker is lost.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            return self._client.submit(bytes, work, pure=False)

    def _wait_for_workers(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while not (threads := self._client.nthreads(callback_timeout=_SECONDS_TO_ANSWER)):
            if time.monotonic() > deadline:
                raise InputError(
                    f"the cluster at {self._address} has had no workers for {seconds} seconds; "
                    f"start some with: dask worker {self._address}"
                )
            time.sleep(0.1)
        self._threads, self._looked = sum(threads.values()), time.monotonic()

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        from distributed import KilledWorker

        try:
            yield
        except KilledWorker:
            raise InputError(
                f"one task killed several workers of the cluster at {self._address}; "
                "their logs may say why"
            ) from None
        except Exception as error:
            is_cut_off = isinstance(error, OSError | concurrent.futures.CancelledError)
            if is_cut_off or self._client.status != "running":
                raise InputError(f"lost the scheduler at {self._address}") from error
            raise


async def _fetched(future: Any) -> Any:
    """Results are fetched as they finish, while the batch waits for an earlier one."""
    return await future


def _connect(address: str) -> Any:
    try:
        from distributed import Client
        from distributed.comm.addressing import get_address_host_port
    except ImportError:
        raise InputError('a cluster needs Dask; in a clone, pip install ".[cluster]"') from None
    try:
        host, port = get_address_host_port(address)
    except (ValueError, NotImplementedError):
        host, port = "", 0
    if not host or not 0 < port < 2**16:
        raise InputError(
            f"the cluster is {quoted(address)}; it must be a scheduler's address, "
            "such as tcp://10.0.0.5:8786"
        )
    try:
        return Client(address, timeout=_CONNECTING, set_as_default=False)  # type: ignore[no-untyped-call]
    except OSError:
        raise InputError(
            f"cannot reach a Dask scheduler at {address}; is `dask scheduler` running there?"
        ) from None
    except (RuntimeError, TypeError, ValueError) as error:
        raise InputError(f"cannot use the Dask scheduler at {address}: {error}") from None


def _checked_runner() -> Callable[[bytes, bytes], tuple[str, bytes]]:
    """What a worker calls for each task. It gives a refusal, or else the pickled result."""
    expected = [
        (module, attribute, name, getattr(sys.modules[module], attribute))
        for module, attribute, name in _VERSIONS
        if module in sys.modules
    ]

    # A nested function travels whole, so it runs on a worker with any Levelsmith, or with none.
    def levelsmith(work: bytes, task: bytes) -> tuple[str, bytes]:
        from importlib import import_module

        from distributed import get_worker

        worker = f"the worker at {get_worker().address}"
        for module, attribute, name, ours in expected:
            try:
                theirs = getattr(import_module(module), attribute, None)
            except ImportError as error:
                return f"{worker} cannot import Levelsmith ({error}); install it there", b""
            if theirs != ours:
                versions = f"{worker} has {name} {theirs}, and this machine has {ours}"
                return f"{versions}; install the same Levelsmith on both", b""
        return import_module("levelsmith.core.jobs.cluster").run_pickled(work, task)  # type: ignore[no-any-return]

    return levelsmith


def run_pickled(work: bytes, task: bytes) -> tuple[str, bytes]:
    """One task, on a worker whose versions are right."""
    try:
        return "", _pickled(_opened(work)(pickle.loads(task)))
    except InputError as error:
        return str(error), b""


_opened = functools.lru_cache(maxsize=2)(pickle.loads)


def _pickled(thing: Any) -> bytes:
    import cloudpickle

    return bytes(cloudpickle.dumps(thing))

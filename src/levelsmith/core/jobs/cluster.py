"""The workers of an existing Dask scheduler, for `run_jobs`."""

import asyncio
import concurrent.futures
import contextlib
import pickle
import time
import warnings
from collections.abc import Callable, Iterator
from typing import Any

import cloudpickle

from levelsmith.core.errors import InputError, quoted
from levelsmith.core.jobs.remote_worker import version_checking_runner

_SECONDS_TO_CONNECT = 3
_SECONDS_FOR_FIRST_WORKER = 3
# Once a batch has begun, a worker that has left may be about to start again.
_SECONDS_FOR_NEXT_WORKER = 20
_SECONDS_TO_ANSWER = 30
_SECONDS_BETWEEN_COUNTS = 0.5
_TASKS_AHEAD_PER_THREAD = 8
_MOST_TASKS_AHEAD = 256
# Work of more bytes, such as a heightmap, goes to each worker once and not with every task.
_MOST_BYTES_REPEATED = 2**16


class Cluster:
    """A pool whose workers may come and go. The scheduler redoes a lost worker's tasks."""

    def __init__(self, work: Callable[[Any], Any], address: str) -> None:
        self._address = address.strip()
        self._run = version_checking_runner()
        self._client = _connect(self._address)
        self._threads, self._counted_at = 0, 0.0
        """How many threads the workers had when they were last counted, and when that was."""
        try:
            with self._errors_explained():
                self._wait_for_workers(_SECONDS_FOR_FIRST_WORKER)
                self._work = self._shared(cloudpickle.dumps(work))
        except BaseException:
            self.close()
            raise

    @property
    def window(self) -> int:
        return min(self._threads * _TASKS_AHEAD_PER_THREAD, _MOST_TASKS_AHEAD)

    def begin(self, task: Any) -> Any:
        pickled = cloudpickle.dumps(task)
        with self._errors_explained():
            future = self._client.submit(self._run, self._work, pickled, pure=False)
            return asyncio.run_coroutine_threadsafe(
                _fetched(future), self._client.loop.asyncio_loop
            )

    def finish(self, ticket: concurrent.futures.Future[tuple[str, bytes]]) -> Any:
        with self._errors_explained():
            while True:
                is_count_stale = time.monotonic() - self._counted_at > _SECONDS_BETWEEN_COUNTS
                if is_count_stale and not ticket.done():
                    self._wait_for_workers(_SECONDS_FOR_NEXT_WORKER)
                if concurrent.futures.wait([ticket], _SECONDS_BETWEEN_COUNTS).done:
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
        """What stands for the work in each task: its bytes, or a future that holds them."""
        if len(work) <= _MOST_BYTES_REPEATED:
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
        self._threads, self._counted_at = sum(threads.values()), time.monotonic()

    @contextlib.contextmanager
    def _errors_explained(self) -> Iterator[None]:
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
        return Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)  # type: ignore[no-untyped-call]
    except OSError:
        raise InputError(
            f"cannot reach a Dask scheduler at {address}; is `dask scheduler` running there?"
        ) from None
    except (RuntimeError, TypeError, ValueError) as error:
        raise InputError(f"cannot use the Dask scheduler at {address}: {error}") from None

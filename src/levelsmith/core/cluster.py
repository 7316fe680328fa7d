"""Running a batch on an existing Dask scheduler."""

from collections.abc import Callable, Generator, Iterable
from typing import Any


def run_on_cluster(
    work: Callable[[Any], Any], tasks: Iterable[Any], address: str
) -> Generator[Any, None, None]:
    """`run_jobs` on the workers of the scheduler at `address`."""
    from distributed import Client

    with Client(address, set_as_default=False) as client:
        for task in tasks:
            yield client.submit(work, task, pure=False).result()

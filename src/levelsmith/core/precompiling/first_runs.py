"""Which kernels the usual commands call, in what order, and with what types.

`python -m tests.core.first_runs` records them in first_runs.json.
"""

import collections
import functools
import inspect
import json
import pkgutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

RECORD = Path(__file__).with_suffix(".json")


def name_of(function_or_class: Callable[..., Any]) -> str:
    return f"{function_or_class.__module__}:{function_or_class.__qualname__}"


def runs_that_call(name: str) -> list[str]:
    return [run for run, kernels in _record()["runs"].items() if name in kernels]


def kernels_after(name: str, runs: list[str]) -> dict[str, float]:
    """Those that followed a kernel, in order, the likeliest first, each with its share of runs."""
    later = [order[order.index(name) + 1 :] for order in map(_record()["runs"].get, runs)]
    times = collections.Counter(name for run in later for name in run)
    return {name: count / len(later) for name, count in times.most_common()}


def compile_kernel(name: str) -> None:
    # It imports Numba, which a command that calls no kernel is spared.
    from levelsmith.core.precompiling.signatures import signature_spelt

    kernel = inspect.unwrap(pkgutil.resolve_name(name), stop=lambda each: hasattr(each, "compile"))
    for spelt in _record()["signatures"][name]:
        kernel.compile(signature_spelt(spelt))


@functools.cache
def _record() -> Any:
    return json.loads(RECORD.read_bytes())

"""What a worker on another machine runs. It must first show that it has the same versions.

Work, tasks and results travel as pickled bytes. So a scheduler needs no Levelsmith, and a worker
unpickles nothing before it has shown that it would give the same output as this process.
"""

import functools
import pickle
import sys
from collections.abc import Callable

import cloudpickle

from levelsmith.core.errors import InputError

# Takes the pickled work and a pickled task. Gives a refusal, or else "" and the pickled result.
Runner = Callable[[bytes, bytes], tuple[str, bytes]]


def _version_sources() -> list[tuple[str, str, str]]:
    """Each module whose version decides the output, its attribute, and its name in a message.

    A generator is a package directly under `levelsmith` that has a `GENERATOR_VERSION`. One that
    this process has not imported has no part in its work.
    """
    sources = [("levelsmith", "__version__", "Levelsmith")]
    for module in sorted(sys.modules):
        parent, _, name = module.rpartition(".")
        if parent == "levelsmith" and hasattr(sys.modules[module], "GENERATOR_VERSION"):
            sources.append((module, "GENERATOR_VERSION", f"{name} generator"))
    return sources


def version_checking_runner() -> Runner:
    """The function that a worker calls for each task."""
    expected = [
        (module, attribute, name, getattr(sys.modules[module], attribute))
        for module, attribute, name in _version_sources()
    ]

    # A nested function is pickled with its code, so it runs on a worker with any Levelsmith, or
    # with none. Dask names the tasks after it.
    def levelsmith(work: bytes, task: bytes) -> tuple[str, bytes]:
        from importlib import import_module

        from distributed import get_worker

        worker = f"the worker at {get_worker().address}"
        for module, attribute, name, ours in expected:
            try:
                theirs = getattr(import_module(module), attribute, None)
            except ImportError as error:
                return f"{worker} cannot import {name} ({error}); install it there", b""
            if theirs != ours:
                versions = f"{worker} has {name} {theirs}, and this machine has {ours}"
                return f"{versions}; install the same Levelsmith on both", b""
        try:
            run: Runner = import_module("levelsmith.core.jobs.remote_worker").run_pickled
        except ImportError:
            return f"{worker} has another build of Levelsmith; install the same on both", b""
        return run(work, task)

    return levelsmith


def run_pickled(work: bytes, task: bytes) -> tuple[str, bytes]:
    """One task, on a worker whose versions are right."""
    try:
        return "", bytes(cloudpickle.dumps(_unpickled_work(work)(pickle.loads(task))))
    except InputError as error:
        return str(error), b""


# A batch sends the same work with each of its tasks.
_unpickled_work = functools.lru_cache(maxsize=2)(pickle.loads)

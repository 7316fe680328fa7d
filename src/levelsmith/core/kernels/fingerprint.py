"""A digest of all that Numba bakes into a kernel: the functions and constants that it names.

It follows the names in the code to their values, so it does not matter how they were imported.
"""

import functools
import hashlib
import inspect
import pickle
import sys
import types
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

_PACKAGE = "levelsmith"
# How kernels are compiled is baked in as well.
_COMPILING_MODULES = (
    "levelsmith.core.kernels",
    "levelsmith.core.kernels.call_types",
    "levelsmith.core.kernels.compiler",
    "levelsmith.core.kernels.libraries",
    "levelsmith.core.kernels.lifetimes",
    "levelsmith.core.kernels.lowering",
)


@functools.cache
def fingerprint(kernel: Callable[..., Any]) -> str:
    digest = hashlib.sha256(kernel.__qualname__.encode())
    digest.update(b"".join(map(_source_digest, _COMPILING_MODULES)))
    waiting: list[Any] = [kernel]
    seen = set()
    while waiting:
        value = waiting.pop()
        # A compiled kernel stands for the function that it was made from.
        value = getattr(value, "py_func", value)
        if inspect.isfunction(value) or inspect.isclass(value):
            if value.__module__.startswith(_PACKAGE) and value not in seen:
                seen.add(value)
                digest.update(_source_digest(value.__module__))
                waiting += _values_named_by(value)
        elif not callable(value):
            digest.update(pickle.dumps(value))
    return digest.hexdigest()


def _values_named_by(owner: Any) -> Iterator[Any]:
    """What a function's code names, and the classes that annotate a function or a named tuple."""
    yield from filter(inspect.isclass, inspect.get_annotations(owner).values())
    if inspect.isfunction(owner):
        yield from owner.__defaults__ or ()
        yield from _look_up(list(_names_in(owner.__code__)), owner.__globals__, [])


def _look_up(names: list[str], namespace: dict[str, Any], modules_seen: list[Any]) -> Iterator[Any]:
    """The value of each name, and of each name in those of our modules that are named."""
    for value in (namespace[name] for name in names if name in namespace):
        if not inspect.ismodule(value):
            yield value
        elif value.__name__.startswith(_PACKAGE) and value not in modules_seen:
            modules_seen.append(value)
            yield from _look_up(names, vars(value), modules_seen)


def _names_in(code: types.CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in filter(inspect.iscode, code.co_consts):
        yield from _names_in(inner)


@functools.cache
def _source_digest(module: str) -> bytes:
    """It covers the module's name, since compiled code imports its module when it is loaded."""
    source = Path(str(sys.modules[module].__file__)).read_bytes()
    return hashlib.sha256(module.encode() + source).digest()

"""Compiled kernels on disk. A file that is damaged or cannot be written costs only a compilation.

Numba's own cache would not do. It hands damaged machine code to LLVM, which aborts the process.
It raises an error when the disk is full, and it misses an edit in any file but the kernel's own.
Numba has no public way to replace it, so pyproject.toml admits only releases that were tested.
"""

import contextlib
import functools
import hashlib
import logging
import pickle
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from llvmlite import binding as llvm
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys
from platformdirs import user_cache_path

from levelsmith.core.errors import InputError
from levelsmith.core.files import safe_write
from levelsmith.core.kernels.fingerprint import fingerprint
from levelsmith.core.precompiling import compiled_by_an_assistant, give_up_assistants

_CHECKSUM_BYTES = hashlib.sha256().digest_size
# How the names start of the functions that allocate arrays and count references.
_RUNTIME_PREFIX = b"NRT_"


class KernelCache(NullCache):  # type: ignore[misc]
    """Keeps a file for each signature of one kernel: a checksum, and then the compiled code."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def load_overload(self, signature: Any, target_context: Any) -> Any:
        path = self._path(signature, target_context.codegen())
        code = _code_in(path)
        if code is None and compiled_by_an_assistant(self._function):
            code = _code_in(path)
        if code is None:
            return None
        # Compiled code needs at most Numba's runtime. Loading its compiler would take 0.1 s more.
        if _RUNTIME_PREFIX in code:
            rtsys.initialize(target_context)
        return _loaded(target_context, *pickle.loads(code))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        # Such code holds addresses that mean nothing to another process.
        if compiled.library.has_dynamic_globals:
            return
        path, code = self._path(signature, compiled.codegen), serialize.dumps(compiled._reduce())
        with contextlib.suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with safe_write(path) as file:
                file.write(_checksum(path, code) + code)
        except InputError:
            _tell_of_unwritable(path.parent)
            give_up_assistants()

    def _path(self, signature: Any, code_generator: Any) -> Path:
        """The file's name is a digest of all that decides the code, so no stale code is found."""
        causes = (
            fingerprint(self._function),
            str(signature),
            code_generator.magic_tuple(),
            numba.__version__,
            sys.implementation.cache_tag,
        )
        digest = hashlib.sha256(repr(causes).encode()).hexdigest()[:24]
        folder = Path(numba.config.CACHE_DIR or user_cache_path("levelsmith"))
        return folder / f"{self._function.__name__.strip('_')}-{digest}.kernel"


def _loaded(target_context: Any, library: Any, description: Any, *rest: Any) -> Any:
    """Beside machine code is bitcode, which is slow to read. Only compiling a caller needs it."""
    name, kind, (machine_code, bitcode) = library
    # From the bitcode, loading learns only that the machine code has a way in from Python.
    outline = f'define void @"{description.llvm_cpython_wrapper_name}"() {{ ret void }}'
    library = name, kind, (machine_code, llvm.parse_assembly(outline).as_bitcode())
    compiled = CompileResult._rebuild(target_context, library, description, *rest)
    compiled.library._get_module_for_linking = functools.cache(lambda: llvm.parse_bitcode(bitcode))
    return compiled


def _code_in(path: Path) -> bytes | None:
    try:
        content = path.read_bytes()
    except OSError:
        return None
    checksum, code = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
    return code if checksum == _checksum(path, code) else None


def _checksum(path: Path, code: bytes) -> bytes:
    """The checksum covers the file's name too, so no kernel's file can pass for another's."""
    return hashlib.sha256(path.name.encode() + code).digest()


@functools.cache
def _tell_of_unwritable(folder: Path) -> None:
    logging.getLogger("levelsmith").warning(
        "Compiled code cannot be kept in %s, so each run will compile again. "
        "Set NUMBA_CACHE_DIR to a folder that can be written.",
        folder,
    )

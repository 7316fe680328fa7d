"""Where the code of compiled functions waits until a whole kernel is optimised at once.

Numba optimises every function and makes machine code for it, and then does both again inside each
of its callers. Only a function that Python calls needs either.
"""

import contextlib
from collections.abc import Iterator
from typing import Any

import numba
from numba.core.codegen import JITCodeLibrary

# How the name starts of the function through which Python calls a kernel.
_PYTHON_WRAPPER = "_ZN7cpython"
# Level 3 takes a quarter longer, and makes no kernel faster.
_OPTIMISATION_LEVEL = 2
# Under Numba 0.62 an attribute lands on the function's result, and LLVM aborts the process.
_CAN_MARK_FUNCTIONS = numba.version_info.short >= (0, 68)


class DeferringLibrary(JITCodeLibrary):  # type: ignore[misc]
    """The code of one function. Unless Python can call it, it is only ever linked into others."""

    _is_only_linked = False

    @property
    def codegen(self) -> Any:
        return _NoMachineCode if self._is_only_linked else self._codegen

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        module = self._final_module
        own = {function.name for function in module.functions if not function.is_declaration}
        if not any(name.startswith(_PYTHON_WRAPPER) for name in own):
            self._is_only_linked = self._finalized = True
            return
        self._link_callees_into(module)
        # What nobody else calls can be inlined, spared its unused arguments, and dropped.
        for function in module.functions:
            if not function.is_declaration and function.name not in own:
                function.linkage = "internal"
            elif _CAN_MARK_FUNCTIONS and function.name.startswith(_PYTHON_WRAPPER):
                # It is long, and spends its time in calls to Python.
                function.add_function_attribute("optnone")
                function.add_function_attribute("noinline")
        passes, builder = self._codegen._module_pass_manager(opt=_OPTIMISATION_LEVEL)
        passes.run(module, builder)
        self._finalize_final_module()

    def _get_module_for_linking(self) -> Any:
        """A user's own kernel may call this function, and expects it to bring its callees."""
        if not self._is_only_linked:
            return self._own_code()
        module = self._own_code().clone()
        self._link_callees_into(module)
        return module

    def _own_code(self) -> Any:
        return super()._get_module_for_linking()

    def _link_callees_into(self, module: Any) -> None:
        # Callers come first, since the linker leaves out what nothing has asked for yet.
        for callee in reversed(_callees_first(self, {})):
            is_bare = _lacks_callees(callee)
            code = callee._own_code() if is_bare else callee._get_module_for_linking()
            module.link_in(code, preserve=True)


def _lacks_callees(library: Any) -> bool:
    return isinstance(library, DeferringLibrary) and library._is_only_linked


def _callees_first(library: Any, found: dict[Any, None]) -> dict[Any, None]:
    """Add every library that one needs to `found`, each after those that it needs in turn."""
    for callee in library._linking_libraries:
        if callee not in found:
            if _lacks_callees(callee):
                _callees_first(callee, found)
            found[callee] = None
    return found


class _NoMachineCode:
    @staticmethod
    def set_env(name: str, environment: Any) -> None:
        """Only a function that handles Python's objects looks for its environment."""


@contextlib.contextmanager
def deferring(code_generator: Any) -> Iterator[None]:
    """Meanwhile Numba's own functions, such as `min` and `np.zeros`, are deferred too."""
    usual, code_generator._library_class = code_generator._library_class, DeferringLibrary
    try:
        yield
    finally:
        code_generator._library_class = usual

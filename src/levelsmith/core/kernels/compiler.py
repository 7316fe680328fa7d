"""Numba's compiler, without the work that Levelsmith's kernels have no use for."""

import inspect
from collections.abc import Callable
from typing import Any, ClassVar

from numba.core import compiler, typed_passes, untyped_passes

from levelsmith.core.collector import collector_paused
from levelsmith.core.kernels.call_types import remembering_call_types
from levelsmith.core.kernels.libraries import deferring
from levelsmith.core.kernels.lifetimes import surveying_lifetimes_on_demand
from levelsmith.core.kernels.lowering import LeanLowering


class LeanCompiler(compiler.CompilerBase):  # type: ignore[misc]
    _compiled: ClassVar[dict[Any, Any]] = {}

    def compile_extra(self, function: Callable[..., Any]) -> Any:
        # Numba would compile a function again for each caller with other options.
        key = (function, self.state.args, self.state.flags.copy())
        if key not in self._compiled:
            with (
                collector_paused(),
                deferring(self.state.targetctx.codegen()),
                remembering_call_types(),
                surveying_lifetimes_on_demand(),
            ):
                self._compiled[key] = super().compile_extra(function)._replace(metadata=None)
        return self._compiled[key]

    def define_pipelines(self) -> list[Any]:
        pipeline = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        # These fuse expressions of whole arrays, which kernels write as loops.
        unused = [typed_passes.NopythonRewrites]
        if not any(map(inspect.iscode, self.state.func_id.code.co_consts)):
            unused.append(untyped_passes.InlineClosureLikes)
        if not self.state.flags.nrt:
            # It marks where each variable's reference is to be given up.
            unused.append(typed_passes.IRLegalization)
        # Numba's own lowering checks bounds and writes notes for a debugger, if it is asked to.
        is_debugging = self.state.flags.debuginfo or self.state.targetctx.enable_boundscheck
        replaced = {} if is_debugging else {typed_passes.NativeLowering: LeanLowering}
        pipeline.passes = [
            (replaced.get(step, step), name) for step, name in pipeline.passes if step not in unused
        ]
        return [pipeline]

"""Leaving out Numba's survey of which variables are alive where, which it repeats four times."""

import contextlib
from collections.abc import Iterator
from typing import Any

from numba.core import transforms
from numba.core.postproc import PostProcessor, VariableLifetime

_SURVEY = PostProcessor.run


@contextlib.contextmanager
def surveying_lifetimes_on_demand() -> Iterator[None]:
    """Only generators, code on Python's objects and the giving up of references need it."""
    usual, PostProcessor.run = PostProcessor.run, _survey_if_needed
    try:
        yield
    finally:
        PostProcessor.run = usual


def _survey_if_needed(processor: Any, emit_dels: bool = False, **options: bool) -> None:
    code = processor.func_ir
    if emit_dels or code.is_generator:
        _SURVEY(processor, emit_dels, **options)
        return
    code.blocks = transforms.canonicalize_cfg(code.blocks)
    # It works out each of its answers when first asked.
    code.variable_lifetime, code.generator_info = VariableLifetime(code.blocks), None

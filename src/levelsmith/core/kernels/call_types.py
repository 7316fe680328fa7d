"""A memory of the types that calls give. Numba works each one out anew, several times over."""

import contextlib
from collections.abc import Iterator
from typing import Any

from numba import types

# The code of a call that gives an array depends on whether its caller counts references.
_PLAIN_RESULTS = (types.Number, types.Boolean, types.NoneType)


@contextlib.contextmanager
def remembering_call_types() -> Iterator[None]:
    """The memory lasts for one kernel and its callees, while nothing else can be compiled."""
    if "get_call_type" in vars(types.Function):
        yield
        return
    work_out = types.Function.get_call_type
    known: dict[Any, Any] = {}

    def work_out_once(function: Any, context: Any, arguments: Any, keywords: Any) -> Any:
        call = (function, *arguments)
        if not keywords and call in known:
            return known[call]
        signature = work_out(function, context, arguments, keywords)
        if not keywords and signature and isinstance(signature.return_type, _PLAIN_RESULTS):
            known[call] = signature
        return signature

    types.Function.get_call_type = work_out_once
    try:
        yield
    finally:
        del types.Function.get_call_type

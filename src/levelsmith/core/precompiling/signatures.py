"""The types of a kernel's arguments, as JSON.

A number is the name of its type, and a record the names of its fields, each with a comma. An array
adds its dimensions, layout and access. A tuple is a list of its class and then its members.
"""

import pkgutil
from typing import Any

from numba import from_dtype, types

from levelsmith.core.precompiling.first_runs import name_of
from levelsmith.core.records import layout_of


def spelling(signature: tuple[Any, ...]) -> list[Any]:
    return list(map(_spelling_of_type, signature))


def signature_spelt(spelt: list[Any]) -> tuple[Any, ...]:
    return tuple(map(_type_spelt, spelt))


def _spelling_of_type(kind: Any) -> Any:
    if isinstance(kind, types.BaseTuple):
        return [name_of(getattr(kind, "instance_class", tuple)), *spelling(kind.types)]
    if isinstance(kind, types.Array):
        access = "mutable" if kind.mutable else "readonly"
        return f"{_spelling_of_type(kind.dtype)} {kind.ndim} {kind.layout} {access}"
    if isinstance(kind, types.Record):
        return "".join(f"{field}," for field in kind.dtype.names)
    return "boolean" if kind == types.boolean else str(kind)


def _type_spelt(spelt: Any) -> Any:
    if isinstance(spelt, list):
        maker, *members = spelt
        return types.BaseTuple.from_types(signature_spelt(members), pkgutil.resolve_name(maker))
    if spelt.endswith(","):
        return from_dtype(layout_of(spelt.split(",")[:-1]))
    if " " not in spelt:
        return getattr(types, spelt)
    element, dimensions, layout, access = spelt.split()
    return types.Array(_type_spelt(element), int(dimensions), layout, access == "readonly")

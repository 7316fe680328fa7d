"""Storeys: the layers of a level that are mapped, shown and hidden together."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter, ValidationError


@dataclass(frozen=True)
class Storey:
    name: str
    """One word, for a node or a layer of a file, such as `floor_2`."""
    title: str
    """For people, such as "Floor 2"."""
    floor: int
    """What markers on it give as their `floor`."""
    slab: int
    """The layer that one walks on."""
    bottom: int
    """Its lowest layer. It reaches up to the bottom of the next."""


def storeys_in(about: Mapping[str, Any]) -> list[Storey]:
    """The storeys that a world's or a region's `about` lists, lowest first. There may be none."""
    try:
        storeys = _adapter().validate_python(about.get("storeys", []))
    except ValidationError:
        # `about` is free for anyone's use, so the key may mean something else.
        return []
    return sorted(storeys, key=lambda storey: storey.bottom)


@functools.cache
def _adapter() -> TypeAdapter[list[Storey]]:
    return TypeAdapter(list[Storey])

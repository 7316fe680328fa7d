"""The decorators that make a kind of room, or a feature, of a plugin's function."""

import functools
import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from levelsmith.core.errors import InputError
from levelsmith.core.plugins import GeneratorPart
from levelsmith.dungeon.plugins.site import BuiltRoom, Site
from levelsmith.voxel.painting.painter import Painter


@dataclass(frozen=True, eq=False)
class PluginKind(GeneratorPart):
    name: str
    draw: Callable[[BuiltRoom, Painter], None]
    table: Mapping[str, Any]
    """What a theme would say under `[kinds.NAME]`."""


@dataclass(frozen=True, eq=False)
class Feature(GeneratorPart):
    name: str
    """What its draws are keyed by."""
    draw: Callable[[Site, Painter], None]


def room(draw: Callable[[BuiltRoom, Painter], None] | None = None, /, **table: Any) -> Any:
    """Make a kind of room, named after the function that finishes it. Brackets are optional.

    The keywords are the keys of a theme's kind, such as `weight`, `at_most`, `depth` and `size`.
    """
    if draw is None:
        return functools.partial(room, **table)
    _require_two_parameters(draw, "@dungeon.room marks a function (room, painter)")
    return PluginKind(draw.__name__, draw, table)


def feature(
    draw: Callable[[Site, Painter], None] | None = None, /, *, salt: str | None = None
) -> Any:
    """Make a feature of a function that draws once for the whole dungeon. Brackets are optional.

    Its draws are keyed by the function's name. Give the old name as `salt` to rename it.
    """
    if draw is None:
        return functools.partial(feature, salt=salt)
    _require_two_parameters(draw, "@dungeon.feature marks a function (site, painter)")
    return Feature(salt or draw.__name__, draw)


def _require_two_parameters(draw: object, rule: str) -> None:
    if not callable(draw) or len(inspect.signature(draw).parameters) < 2:
        raise InputError(f"{rule}, and takes nothing else but keywords")

"""Plugins: Python files whose rooms, features and materials join the tomb's own."""

import dataclasses
import functools
import inspect
import numbers
from collections.abc import Callable, Iterable
from typing import Any

from levelsmith.core.errors import InputError, quoted
from levelsmith.core.files import PathLike
from levelsmith.core.plugins import Guard, PluginFile, PluginLoader
from levelsmith.pyramid.floors.kinds import ROOM_KINDS, RoomKind
from levelsmith.pyramid.floors.layout import Room
from levelsmith.pyramid.phases import Feature
from levelsmith.pyramid.recipe import RECIPE
from levelsmith.voxel.materials import Item, Material
from levelsmith.voxel.painting.painter import Painter

# What a plugin's file defines.
Addition = Feature | RoomKind | Material | Item
Plugin = PathLike | PluginFile | Addition

_HEAVIEST_ROOM = 10_000
_HOW_TO_MARK = (
    "mark a function with @pyramid.room(), @pyramid.feature(phase) or @pyramid.floor_feature(phase)"
)


def room(
    furnish: Callable[[Room, Painter], None] | None = None,
    *,
    weight: float | Callable[[float], float] = 2,
    tall: bool = False,
    one_door: bool = False,
) -> Any:
    """Make a kind of room, named after the function that furnishes it. Brackets are optional.

    `weight` says how often it is drawn, beside about 12 for all the built-in kinds. It may be a
    function of the depth, from 0 on the top floor to 1 on the lowest.
    """
    if furnish is None:
        return functools.partial(room, weight=weight, tall=tall, one_door=one_door)
    if not callable(furnish) or len(inspect.signature(furnish).parameters) < 2:
        raise InputError("@room marks a function (room, painter); give its weight as weight=...")

    def checked_weight(depth: float) -> float:
        value = weight(depth) if callable(weight) else weight
        if not isinstance(value, numbers.Real) or not 0 <= float(value) <= _HEAVIEST_ROOM:
            raise InputError(
                f"the weight of {furnish.__name__} is {quoted(value)}; "
                f"it must be a number from 0 to {_HEAVIEST_ROOM:,}"
            )
        return float(value)

    return RoomKind(furnish.__name__, checked_weight, tall, False, one_door, furnish)


@dataclasses.dataclass(frozen=True)
class Kit:
    """All that a tomb is made of: the built-in parts, and after them the plugins'."""

    features: tuple[Feature, ...]
    room_kinds: tuple[RoomKind, ...]
    materials: tuple[Material, ...]
    items: tuple[Item, ...]
    files: tuple[dict[str, str], ...]
    """The name and digest of each plugin file, for outputs to record."""


def _guarded(part: Addition, guard: Guard) -> Addition:
    if isinstance(part, Feature) and part not in RECIPE:
        return dataclasses.replace(part, draw=guard(part.draw))
    if isinstance(part, RoomKind) and part not in ROOM_KINDS:
        furnish = part.furnish and guard(part.furnish)
        return dataclasses.replace(part, weight=guard(part.weight), furnish=furnish)
    return part


_LOADER = PluginLoader((Feature, RoomKind, Material, Item), _guarded, _HOW_TO_MARK)
with_files_read = _LOADER.with_files_read


def load_kit(plugins: Iterable[Plugin]) -> Kit:
    added = _LOADER.load(plugins)
    kinds = added.of(RoomKind, ROOM_KINDS)
    names = [kind.name for kind in kinds]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InputError(f"two kinds of room are both named {repeated[0]}")
    return Kit(added.of(Feature, RECIPE), kinds, added.of(Material), added.of(Item), added.files)

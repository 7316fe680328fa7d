"""Plugins: Python files whose rooms, features and materials join the tomb's own."""

import contextlib
import dataclasses
import functools
import hashlib
import importlib
import inspect
import numbers
import os
import sys
import traceback
import types
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from levelsmith.core.errors import InputError, quoted
from levelsmith.core.files import PathLike, read_text, user_path
from levelsmith.pyramid.floors.kinds import ROOM_KINDS, RoomKind
from levelsmith.pyramid.floors.layout import Room
from levelsmith.pyramid.phases import Feature
from levelsmith.pyramid.recipe import RECIPE
from levelsmith.voxel.materials import Item, Material
from levelsmith.voxel.painting.painter import Painter


class PluginFile(NamedTuple):
    """A plugin's file once it has been read, which a worker on another machine can run."""

    path: str
    source: str


# What a plugin's file defines.
Addition = Feature | RoomKind | Material | Item
Plugin = PathLike | PluginFile | Addition

_LARGEST_FILE = 2**22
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


def with_files_read(
    plugins: Iterable[Plugin],
) -> tuple[PluginFile | Addition, ...]:
    """The same plugins, with each path replaced by its file's text."""
    is_single = isinstance(plugins, str | PluginFile) or not isinstance(plugins, Iterable)
    return tuple(map(_with_file_read, [plugins] if is_single else plugins))


def _with_file_read(plugin: object) -> PluginFile | Addition:
    if isinstance(plugin, PluginFile | Addition):
        return plugin
    if not isinstance(plugin, str | os.PathLike):
        name = getattr(plugin, "__name__", None) or quoted(plugin)
        raise InputError(f"the plugin {name} is no file, room, feature or material; {_HOW_TO_MARK}")
    source = read_text(plugin, _LARGEST_FILE).replace("\r\n", "\n")
    return PluginFile(os.path.abspath(user_path(plugin)), source)  # noqa: PTH100


def load_kit(plugins: Iterable[Plugin]) -> Kit:
    """Run each plugin file, and gather what it defines at its top level."""
    parts: list[Any] = [*RECIPE, *ROOM_KINDS]
    files = []
    for plugin in with_files_read(plugins):
        if not isinstance(plugin, PluginFile):
            parts.append(plugin)
            continue
        path, source = plugin
        record = {"name": Path(path).name, "sha256": hashlib.sha256(source.encode()).hexdigest()}
        if record not in files:
            files.append(record)
            parts += _parts_of(path, source)
    features, kinds, materials, items = (
        tuple(dict.fromkeys(part for part in parts if isinstance(part, sort)))
        for sort in (Feature, RoomKind, Material, Item)
    )
    names = [kind.name for kind in kinds]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InputError(f"two kinds of room are both named {repeated[0]}")
    return Kit(features, kinds, materials, items, tuple(files))  # type: ignore[arg-type]


@functools.lru_cache(maxsize=32)
def _parts_of(path: str, source: str) -> tuple[Addition, ...]:
    module = types.ModuleType(f"levelsmith_plugin_{hashlib.sha256(path.encode()).hexdigest()[:8]}")
    module.__file__ = path
    # Dataclasses and the like look their module up by name.
    sys.modules[module.__name__] = module
    with _blamed_on(path), _importing_from(str(Path(path).parent)):
        exec(compile(source, path, "exec"), vars(module))
    parts: list[Addition] = []
    for part in vars(module).values():
        if isinstance(part, Feature) and part not in RECIPE:
            parts.append(dataclasses.replace(part, draw=_guarded(part.draw, path)))
        elif isinstance(part, RoomKind) and part not in ROOM_KINDS:
            furnish = part.furnish and _guarded(part.furnish, path)
            parts.append(
                dataclasses.replace(part, weight=_guarded(part.weight, path), furnish=furnish)
            )
        elif isinstance(part, Material | Item):
            parts.append(part)
    if not parts:
        raise InputError(f"the plugin {path} defines no room, feature or material; {_HOW_TO_MARK}")
    return tuple(parts)


@contextlib.contextmanager
def _importing_from(folder: str) -> Iterator[None]:
    """Let a plugin import the files beside it. They come last, so that none hides a library."""
    sys.path.append(folder)
    importlib.invalidate_caches()
    try:
        yield
    finally:
        del sys.path[-1 - sys.path[::-1].index(folder)]


def _guarded(function: Callable[..., Any], path: str) -> Callable[..., Any]:
    return _blamed_on(path)(function)


@contextlib.contextmanager
def _blamed_on(path: str) -> Iterator[None]:
    """Turn whatever a plugin raises into a message that names its line."""
    try:
        yield
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == path]
        where = f"{path}, line {lines[-1]}" if lines else path
        kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
        raise InputError(f"the plugin {where}: {kind}{error}") from error

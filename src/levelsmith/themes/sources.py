"""Finding a theme's files, and merging what they say."""

import functools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from levelsmith.core.errors import InputError, quoted, suggestion
from levelsmith.core.files import PathLike, is_there, read_text, user_path
from levelsmith.core.settings.files import parse_toml

THEME_FILE = "theme.toml"
BUILT_IN = Path(__file__).parent

_LARGEST_FILE = 2**20
_MOST_ANCESTORS = 16
_TABLES_OF_A_PROP_FILE = ("colors", "parts", "props", "gates")


@dataclass(frozen=True, eq=False)
class Source:
    """What one file says. While the file's text stays the same, so does this object."""

    path: Path
    values: dict[str, Any]


@functools.cache
def built_in_themes() -> tuple[str, ...]:
    return tuple(sorted(file.parent.name for file in BUILT_IN.glob(f"*/{THEME_FILE}")))


def theme_file(theme: PathLike, folder: Path = Path()) -> Path:
    """The main file of a built-in theme, or of one whose path counts from `folder`."""
    if isinstance(theme, str) and theme in built_in_themes():
        return BUILT_IN / theme / THEME_FILE
    path = folder / user_path(theme)
    if theme == "" or not is_there(path):
        raise InputError(
            f"there is no theme {quoted(str(theme))}: no folder or file has that path. Of the "
            f"built-in themes, {suggestion(str(theme), built_in_themes())}"
        )
    if path.is_dir() and not is_there(path / THEME_FILE):
        raise InputError(f"the folder {path} is no theme, since it has no {THEME_FILE}")
    return path / THEME_FILE if path.is_dir() else path


def read_sources(file: Path, heirs: tuple[Path, ...] = ()) -> list[Source]:
    """The files of a theme and of those that it extends. Later ones change what earlier say."""
    if file.resolve() in map(Path.resolve, heirs):
        chain = " -> ".join(map(str, (*heirs, file)))
        raise InputError(f"{heirs[-1]}: extends: the themes extend each other in a cycle: {chain}")
    if len(heirs) > _MOST_ANCESTORS:
        raise InputError(f"{heirs[0]}: extends: a theme may have {_MOST_ANCESTORS} ancestors")
    name = file.resolve().parent.name if _owns_its_folder(file) else file.stem
    main = _main_source(file, read_text(file, _LARGEST_FILE), name)
    inherited = read_sources(_parent_of(main), (*heirs, file)) if "extends" in main.values else []
    props = [_prop_source(path, read_text(path, _LARGEST_FILE)) for path in _prop_files(file)]
    _refuse_repeats([*props, main])
    return [*inherited, *props, main]


def merged(sources: Iterable[Source]) -> dict[str, Any]:
    """Tables are merged key by key. Any other value, a list too, replaces the one before."""
    return functools.reduce(_changed, (source.values for source in sources), {})


def source_of(sources: Sequence[Source], keys: Sequence[str | int]) -> Path:
    """The file to blame for a key: the last of those that hold the most of the way to it."""

    def reach(source: Source) -> int:
        values: Any = source.values
        for depth, key in enumerate(keys):
            if not isinstance(values, dict):
                return len(keys)
            if key not in values:
                return depth
            values = values[key]
        return len(keys)

    return max(sources[::-1], key=reach).path


def _owns_its_folder(file: Path) -> bool:
    """A theme in a file of another name may lie among other themes, so it has no props folder."""
    return file.name.lower() == THEME_FILE


def _prop_files(file: Path) -> list[Path]:
    """The hidden files that editors and macOS leave behind are skipped."""
    found = file.parent.glob("props/*") if _owns_its_folder(file) else ()
    tables = [path for path in found if path.suffix.lower() == ".toml" and path.name[0] != "."]
    return sorted(tables, key=lambda path: path.name)


@functools.lru_cache(64)
def _main_source(path: Path, text: str, name: str) -> Source:
    return Source(path, {"name": name} | parse_toml(text, path))


@functools.lru_cache(256)
def _prop_source(path: Path, text: str) -> Source:
    values = parse_toml(text, path)
    for key in values:
        if key not in _TABLES_OF_A_PROP_FILE:
            raise InputError(
                f"{path}: {key}: a file of props has only the tables [props.NAME], [parts.NAME], "
                "[gates.STYLE] and [colors]"
            )
    return Source(path, values)


def _parent_of(main: Source) -> Path:
    try:
        return theme_file(main.values["extends"], main.path.parent)
    except InputError as error:
        raise InputError(f"{main.path}: extends: {error}") from None


def _changed(old: Any, new: Any) -> Any:
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: _changed(old.get(key), value) for key, value in new.items()}
    return new


def _refuse_repeats(sources: Iterable[Source]) -> None:
    """Within one theme, two files that define the same thing would be mixed without a word."""
    homes: dict[str, Path] = {}
    for source in sources:
        tables = {group: table for group, table in source.values.items() if isinstance(table, dict)}
        for key in (f"{group}.{name}" for group, table in tables.items() for name in table):
            if homes.setdefault(key, source.path) is not source.path:
                raise InputError(f"{source.path}: {key}: it is also defined in {homes[key]}")

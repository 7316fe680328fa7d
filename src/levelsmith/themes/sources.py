"""Finding a theme's files, and merging what they say."""

import functools
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from levelsmith.core.errors import InputError, quoted, suggestion
from levelsmith.core.files import PathLike, is_there, user_path
from levelsmith.core.settings.files import read_toml

THEME_FILE = "theme.toml"
BUILT_IN = Path(__file__).parent

_LARGEST_FILE = 2**20
_MOST_ANCESTORS = 16


class Source(NamedTuple):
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
        advice = suggestion(str(theme), built_in_themes())
        raise InputError(f"{quoted(str(theme))} is no built-in theme, folder or file; {advice}")
    if path.is_dir() and not is_there(path / THEME_FILE):
        raise InputError(f"the folder {path} is no theme, since it has no {THEME_FILE}")
    return path / THEME_FILE if path.is_dir() else path


def prop_files(file: Path) -> list[Path]:
    """Only a folder's own theme.toml owns the props beside it. Editors' hidden files are left."""
    found = file.parent.glob("props/*") if file.name.lower() == THEME_FILE else ()
    tables = [path for path in found if path.suffix.lower() == ".toml"]
    return sorted((path for path in tables if path.name[0] != "."), key=lambda path: path.name)


def read_sources(file: Path, heirs: tuple[Path, ...] = ()) -> list[Source]:
    """The files of a theme and of those that it extends. Later ones change what earlier say."""
    if file.resolve() in map(Path.resolve, heirs):
        chain = " -> ".join(map(str, (*heirs, file)))
        raise InputError(f"{heirs[-1]}: extends: the themes extend each other in a cycle: {chain}")
    if len(heirs) > _MOST_ANCESTORS:
        raise InputError(f"{heirs[0]}: extends: a theme may have {_MOST_ANCESTORS} ancestors")
    values = read_toml(file, _LARGEST_FILE)
    inherited = []
    if "extends" in values:
        try:
            parent = theme_file(values.pop("extends"), file.parent)
        except InputError as error:
            raise InputError(f"{file}: extends: {error}") from None
        inherited = read_sources(parent, (*heirs, file))
    values.setdefault("name", file.resolve().parent.name if file.name == THEME_FILE else file.stem)
    props = [Source(path, read_toml(path, _LARGEST_FILE)) for path in prop_files(file)]
    own = [*props, Source(file, values)]
    _refuse_repeats(own)
    return [*inherited, *own]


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


def _changed(old: Any, new: Any) -> Any:
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: _changed(old.get(key), value) for key, value in new.items()}
    return new


def _refuse_repeats(sources: Iterable[Source]) -> None:
    """Within one theme, two files that define the same thing would be mixed without a word."""
    homes: dict[str, Path] = {}
    for path, values in sources:
        for group, table in values.items():
            for key in [f"{group}.{name}" for name in table] if isinstance(table, dict) else []:
                if homes.setdefault(key, path) != path:
                    raise InputError(f"{path}: {key}: it is also defined in {homes[key]}")

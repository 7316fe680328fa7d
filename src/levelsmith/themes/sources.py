"""Finding a theme's files, and merging what they say."""

import dataclasses
import functools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from levelsmith.core.errors import InputError, quoted, suggestion
from levelsmith.core.files import PathLike, is_there, read_text, user_path
from levelsmith.themes.folders import file_within, path_within
from levelsmith.themes.hand_made.files import File, read_file
from levelsmith.themes.lines import line_of
from levelsmith.themes.mistakes import Mistake, Unread, refusal
from levelsmith.themes.syntax import parsed
from levelsmith.themes.textures import read_texture
from levelsmith.voxel.materials import MOST_MATERIALS
from levelsmith.voxel.own_textures import PackedTexture

THEME_FILE = "theme.toml"
BUILT_IN = Path(__file__).parent

_LARGEST_FILE = 2**20
_MOST_TEXT, _MOST_TEXTURE = 2**21, 2**24
_MOST_ANCESTORS = 16
_MOST_FILES, _MOST_OF_FILES = 128, 2**26
_TABLES_OF_A_PROP_FILE = ("colors", "parts", "props", "gates", "creatures", "boss", "way_in")


@dataclass(frozen=True, eq=False)
class Source:
    """What one file says. While the file and its images stay the same, so does this object."""

    path: Path
    values: dict[str, Any]
    text: str = ""
    mistakes: tuple[Mistake, ...] = ()
    """Those that were found in reading it."""
    is_read: bool = True

    @property
    def is_built_in(self) -> bool:
        return self.path.is_relative_to(BUILT_IN)

    def mistake(self, keys: Sequence[str | int], cause: str) -> Mistake:
        return Mistake(self.path, line_of(self.text, keys) if self.text else 0, tuple(keys), cause)


@functools.cache
def built_in_themes() -> tuple[str, ...]:
    return tuple(sorted(file.parent.name for file in BUILT_IN.glob(f"*/{THEME_FILE}")))


def theme_file(theme: PathLike, folder: Path | None = None) -> Path:
    """The main file of a built-in theme or of a path, which must lie in `folder` if it has one."""
    if isinstance(theme, str) and theme in built_in_themes():
        return BUILT_IN / theme / THEME_FILE
    path = user_path(theme)
    if folder is not None:
        path = path_within(folder, str(theme))
    if theme == "" or not is_there(path):
        raise InputError(
            f"there is no theme {quoted(str(theme))}: no folder or file has that path. Of the "
            f"built-in themes, {suggestion(str(theme), built_in_themes())}"
        )
    if not path.is_dir():
        return path if folder is None else file_within(folder, str(theme))
    if not is_there(path / THEME_FILE):
        raise InputError(f"the folder {path} is no theme, since it has no {THEME_FILE}")
    return file_within(path, THEME_FILE)


def read_sources(file: Path) -> list[Source]:
    """The files of a theme and of those that it extends. Later ones change what earlier say."""
    sources: list[Source] = []
    text = texture = 0
    for source in _from_the_heir_up(file):
        sources.insert(0, source)
        text += len(source.text)
        texture += sum(len(str(each["texture"])) for each in _with_a_texture(source).values())
        if text > _MOST_TEXT:
            raise InputError(f"{file}: a theme may have {_MOST_TEXT >> 20} MB of TOML in all")
        if texture > _MOST_TEXTURE:
            raise InputError(
                f"{file}: its textures take over {_MOST_TEXTURE >> 20} MB; shrink them"
            )
    if not all(source.is_read for source in sources):
        raise refusal(mistake for source in sources for mistake in source.mistakes)
    return sources


def merged(sources: Iterable[Source]) -> dict[str, Any]:
    """Tables are merged key by key. Any other value, a list too, replaces the one before."""
    return functools.reduce(_changed, (source.values for source in sources), {})


def _from_the_heir_up(file: Path) -> Iterator[Source]:
    heirs: list[Path] = []
    while True:
        name = file.resolve().parent.name if _owns_its_folder(file) else file.stem
        main = _main_source(file, read_text(file, _LARGEST_FILE), name)
        yield _with_files_read(_with_textures(main, tuple(_textures_of(main))), file.parent)
        homes = dict.fromkeys(_defined_in(main), main)
        for path in _prop_files(file)[::-1]:
            yield _with_repeats_told(_with_files_read(_read_props(path), file.parent), homes)
        heirs.append(file)
        if "extends" not in main.values:
            return
        try:
            file = _parent(main, heirs)
        except InputError as error:
            is_told = isinstance(main.values["extends"], Unread)
            yield _unread(main.path, () if is_told else [main.mistake(["extends"], str(error))])
            return


def _parent(main: Source, heirs: list[Path]) -> Path:
    file = theme_file(main.values["extends"], main.path.parent)
    if file.resolve() in map(Path.resolve, heirs):
        chain = " -> ".join(map(str, (*heirs, file)))
        raise InputError(f"the themes extend each other in a cycle: {chain}")
    if len(heirs) > _MOST_ANCESTORS:
        raise InputError(f"a theme may have {_MOST_ANCESTORS} ancestors")
    return file


def _owns_its_folder(file: Path) -> bool:
    """A theme in a file of another name may lie among other themes, so it has no props folder."""
    return file.name.lower() == THEME_FILE


def _prop_files(file: Path) -> list[Path]:
    """The hidden files that editors and macOS leave behind are skipped."""
    found = file.parent.glob("props/*") if _owns_its_folder(file) else ()
    tables = [path for path in found if path.suffix.lower() == ".toml" and path.name[0] != "."]
    return sorted(tables, key=lambda path: path.name)


def _unread(path: Path, mistakes: Iterable[Mistake]) -> Source:
    return Source(path, {}, "", tuple(mistakes), is_read=False)


@functools.lru_cache(64)
def _main_source(path: Path, text: str, name: str) -> Source:
    text, values, mistakes = parsed(path, text)
    if values is None:
        return _unread(path, mistakes)
    return Source(path, {"name": name} | values, text, mistakes)


def _read_props(path: Path) -> Source:
    try:
        text = read_text(file_within(path.parents[1], f"props/{path.name}"), _LARGEST_FILE)
    except InputError as error:
        return _unread(path, [Mistake(path, 0, (), str(error))])
    return _prop_source(path, text)


@functools.lru_cache(256)
def _prop_source(path: Path, text: str) -> Source:
    text, values, mistakes = parsed(path, text)
    if values is None:
        return _unread(path, mistakes)
    tables = {key: table for key, table in values.items() if key in _TABLES_OF_A_PROP_FILE}
    source = Source(path, tables, text)
    cause = (
        "a file of props has only the tables [props.NAME], [parts.NAME], [gates.STYLE], "
        "[creatures.NAME], [boss], [way_in] and [colors]"
    )
    strays = [source.mistake([key], cause) for key in values if key not in tables]
    return dataclasses.replace(source, mistakes=(*mistakes, *strays))


def _with_a_texture(source: Source) -> dict[str, dict[str, Any]]:
    materials = source.values.get("materials")
    tables = materials.items() if isinstance(materials, dict) else ()
    return {
        name: table
        for name, table in tables
        if isinstance(table, dict) and table.get("texture", "") != ""
    }


def _textures_of(source: Source) -> Iterator[tuple[str, PackedTexture | str]]:
    """Each material's image, or why it cannot be read."""
    materials = _with_a_texture(source)
    if len(materials) >= MOST_MATERIALS:
        cause = f"a theme may have {MOST_MATERIALS - 1}"
        raise refusal([source.mistake(["materials"], cause)])
    for name, table in materials.items():
        try:
            yield name, read_texture(source.path.parent, table["texture"])
        except InputError as error:
            yield name, "" if isinstance(table["texture"], Unread) else str(error)


@functools.lru_cache(16)
def _with_textures(source: Source, images: tuple[tuple[str, PackedTexture | str], ...]) -> Source:
    """With each image in place of its name. A colour that is written wins over the image's."""
    values, mistakes = source.values, list(source.mistakes)
    for name, image in images:
        text, color = (Unread(), "#000") if isinstance(image, str) else image
        table = {"color": color} | values["materials"][name] | {"texture": text}
        values = _changed(values, {"materials": {name: table}})
        if image and isinstance(image, str):
            mistakes.append(source.mistake(["materials", name, "texture"], image))
    return dataclasses.replace(source, values=values, mistakes=tuple(mistakes))


def _with_files_read(source: Source, folder: Path) -> Source:
    """With each hand-made file in place of its name, which counts from the theme's folder."""
    named = [
        (group, name, table["file"])
        for group, name in _defined_in(source)
        if group in ("kinds", "props")
        and isinstance(table := source.values[group][name], dict)
        and not isinstance(table.get("file", Unread()), Unread)
    ]
    files: list[File] = []
    found: list[tuple[str, str, File | tuple[File, ...] | str]] = []
    for group, name, value in named:
        first = len(files)
        try:
            for each in value if group == "kinds" and isinstance(value, list) else [value]:
                files.append(read_file(folder, each))
                if (
                    len(files) > _MOST_FILES
                    or sum(len(file.data) for file in files) > _MOST_OF_FILES
                ):
                    cause = (
                        f"a TOML file may name {_MOST_FILES}, of {_MOST_OF_FILES >> 20} MB in all"
                    )
                    return _unread(source.path, [source.mistake([group, name, "file"], cause)])
            found.append((group, name, tuple(files[first:]) if group == "kinds" else files[first]))
        except InputError as error:
            found.append((group, name, str(error)))
    return _with_files(source, tuple(found)) if found else source


@functools.lru_cache(64)
def _with_files(
    source: Source, found: tuple[tuple[str, str, File | tuple[File, ...] | str], ...]
) -> Source:
    """In place of a file that cannot be read, `found` has the reason."""
    values, mistakes = source.values, list(source.mistakes)
    for group, name, file in found:
        values = _changed(
            values, {group: {name: {"file": Unread() if isinstance(file, str) else file}}}
        )
        if isinstance(file, str):
            mistakes.append(source.mistake([group, name, "file"], file))
    return dataclasses.replace(source, values=values, mistakes=tuple(mistakes))


def _changed(old: Any, new: Any) -> Any:
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: _changed(old.get(key), value) for key, value in new.items()}
    return new


def _defined_in(source: Source) -> list[tuple[str, str]]:
    tables = {group: table for group, table in source.values.items() if isinstance(table, dict)}
    return [(group, name) for group, table in tables.items() for name in table]


def _with_repeats_told(source: Source, homes: dict[tuple[str, str], Source]) -> Source:
    """Within one theme, two files that define the same thing would be mixed without a word."""
    repeats = [
        home.mistake(keys, f"it is also defined in {source.path}:{line_of(source.text, keys)}")
        for keys in _defined_in(source)
        if (home := homes.setdefault(keys, source)) is not source
    ]
    return dataclasses.replace(source, mistakes=(*source.mistakes, *repeats)) if repeats else source

"""Reading a level file or code. A file's content tells the format, whatever its name."""

import contextlib
import itertools
import json
import os
import re
from collections import Counter, deque
from collections.abc import Callable, Iterator
from typing import Any

from levelsmith.core.errors import InputError, quoted
from levelsmith.core.files import PathLike, is_there, note_use, read_text, text_of, user_path
from levelsmith.puzzle.codes.files import from_codes, is_list_of_codes
from levelsmith.puzzle.codes.spelling import from_code, looks_like_code
from levelsmith.puzzle.formats import json as json_format
from levelsmith.puzzle.formats import unity as unity_format
from levelsmith.puzzle.level import Level

# No more than this is read at once, whether it is a whole file or one line of a larger one.
LARGEST_FILE = 512 * 2**20

_VALUE_START = re.compile(r"\S")
_LONGEST_HEADER = 1024
_PACK_CLOSING = b"]}"


class LongPack:
    """The levels of a file that is too large to hold in memory. Each pass over it reads them again.

    The file must be laid out as Levelsmith writes it: a header, and then a level on each line.
    """

    def __init__(self, name: str) -> None:
        self._name = name
        note_use(name, "input")
        opening = next(self._lines(_LONGEST_HEADER), b"")
        # The first line of a .json file opens the list of levels, and its last line closes it.
        is_one_object = opening.endswith(b"[")
        try:
            header = json.loads(opening + _PACK_CLOSING if is_one_object else opening)
        except (ValueError, RecursionError):
            header = None
        if not isinstance(header, dict) or "format" not in header:
            raise InputError(
                f"{name} is too large; the limit is {LARGEST_FILE / 2**20:g} MB, unless it has "
                "a header and then a level on each line, as Levelsmith writes .json and .jsonl"
            )
        with _errors_naming(name):
            json_format.check_header(header)
            lines_after_header, last = self._last_line()
            if is_one_object and last != _PACK_CLOSING:
                raise InputError("it is cut short, for its list of levels never closes")
            self._count = lines_after_header - 1 if is_one_object else lines_after_header
            if not self._count:
                raise InputError("it holds no levels")

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Level]:
        lines = itertools.islice(self._lines(LARGEST_FILE), 1, 1 + self._count)
        for number, line in enumerate(lines, 1):
            with _errors_naming(f"{self._name}: level {number}"):
                try:
                    entry = json.loads(line.removesuffix(b","), object_pairs_hook=_level_or_record)
                except (json.JSONDecodeError, UnicodeError, RecursionError) as error:
                    raise InputError(f"it is not valid JSON: {error}") from None
                level = entry if isinstance(entry, Level) else json_format.read_level(entry)
            yield level

    def _last_line(self) -> tuple[int, bytes]:
        """The index of the last line, and that line. No other line is kept in memory."""
        return deque(enumerate(self._lines(LARGEST_FILE)), maxlen=1).pop()

    def _lines(self, longest: int) -> Iterator[bytes]:
        """The lines that are not blank, stripped."""
        try:
            with user_path(self._name).open("rb") as file:
                while line := file.readline(longest):
                    if stripped := line.strip():
                        yield stripped
        except OSError as error:
            raise InputError(f"cannot read {self._name}: {error.strerror}") from None


def load(path: PathLike) -> list[Level]:
    """The levels of a `.json`, `.jsonl` or `.codes` file, or of a file of the Unity game's.

    In place of a path it takes a level code, or a link that holds one.
    Only the file's form is checked here; `check` tells whether a level is sound.
    """
    levels = load_stream(path)
    if isinstance(levels, LongPack):
        raise InputError(
            f"{path} is over {LARGEST_FILE / 2**20:g} MB, which is too large for a list; "
            "puzzle.load_stream reads it level by level"
        )
    return levels


def load_stream(path: PathLike) -> list[Level] | LongPack:
    """The levels of `load`, for a file of any size. A large one is read as it is iterated."""
    name = os.fspath(path)
    if looks_like_code(name) and not is_there(name):
        return [from_code(name)]
    if is_there(name) and user_path(name).stat().st_size > LARGEST_FILE:
        return LongPack(name)
    return _levels_in(read_text(path, LARGEST_FILE), name)


def load_bytes(data: bytes, name: str = "the file") -> list[Level]:
    """The levels of a file's content. `name` is for messages only, and nothing is opened."""
    return _levels_in(text_of(data, name), name)


def _levels_in(text: str, name: str) -> list[Level]:
    try:
        if is_list_of_codes(text):
            return from_codes(text)
        entries, read_level = _entries(list(_json_values(text)))
    except InputError as error:
        raise InputError(f"cannot load {name}: {error}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is not valid JSON: {error}") from None
    levels = []
    for number, entry in enumerate(entries, 1):
        try:
            levels.append(entry if isinstance(entry, Level) else read_level(entry))
        except InputError as error:
            raise InputError(f"cannot load {name}: level {number}: {error}") from None
    return levels


@contextlib.contextmanager
def _errors_naming(place: str) -> Iterator[None]:
    """Say in any refusal which file, or which level of it, could not be loaded."""
    try:
        yield
    except ValueError as error:
        raise InputError(f"cannot load {place}: {error}") from None


def _json_values(text: str) -> Iterator[Any]:
    """Each JSON value of a text in turn. A .json file has one, and a .jsonl file has many."""
    decoder = json.JSONDecoder(object_pairs_hook=_level_or_record)
    end = 0
    while start := _VALUE_START.search(text, end):
        value, end = decoder.raw_decode(text, start.start())
        yield value


def _level_or_record(pairs: list[tuple[str, Any]]) -> Any:
    """Build a JSON object from its members: a `Level` if it is a sound one, or else a dict."""
    record = dict(pairs)
    if len(record) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise InputError(f"the key {quoted(key)} appears twice in one object")
    if "pieces" in record:
        # A level takes a tenth of the memory of its parsed JSON, so it is read as soon as it
        # closes. A bad one is read again later, when the file's version and its number are known.
        with contextlib.suppress(InputError):
            return json_format.read_level(record)
    return record


def _entries(values: list[Any]) -> tuple[list[Any], Callable[[Any], Level]]:
    """A file's levels, and the function that reads those not yet read."""
    if not values:
        raise InputError("it is empty")
    header, *lines = values
    if isinstance(header, dict) and "format" in header:
        json_format.check_header(header)
        key, read_level = "levels", json_format.read_level
    elif isinstance(header, dict) and "levelsData" in header:
        key, read_level = "levelsData", unity_format.read_level
    else:
        raise InputError(
            f'it must start with {{"format": "{json_format.FORMAT_NAME}", '
            f'"version": {json_format.FORMAT_VERSION}, or hold the Unity game\'s "levelsData"'
        )
    if key in header and lines:
        raise InputError(f"more follows the object that holds {key!r}; keep one pack in a file")
    entries = header.get(key, lines)
    if not isinstance(entries, list) or not entries:
        raise InputError(f"it holds no levels; {key!r} must be a list of one or more")
    return entries, read_level

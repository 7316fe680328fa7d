"""Reading one file's TOML, past the lines that are wrong where that is safe."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from levelsmith.core.errors import InputError
from levelsmith.core.settings.files import parse_toml
from levelsmith.themes.mistakes import Mistake, Unread

_MOST_BAD_LINES = 20
_DEEPEST = 16
_KEY = r"""(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')"""
# The time that `tomllib` takes over a key grows with the square of its parts.
_ENDLESS_KEY = re.compile(rf"(?:^|[\[{{,])[ \t]*+(?:{_KEY}[ \t]*+\.[ \t]*+){{200}}", re.MULTILINE)
_PAIR = re.compile(r"([\w \t.-]+)=(.*)", re.ASCII)
_STAND_IN = "\0unread"


class Parsed(NamedTuple):
    text: str
    """With a stand-in for the value of each bad line."""
    values: dict[str, Any] | None
    """None if a mistake leaves the rest of the file in doubt."""
    mistakes: tuple[Mistake, ...]


def parsed(path: Path, text: str) -> Parsed:
    if key := _ENDLESS_KEY.search(text):
        line = text.count("\n", 0, key.start()) + 1
        return Parsed("", None, (Mistake(path, line, (), "the key has too many parts"),))
    lines, mistakes = text.split("\n"), dict[int, Mistake]()
    while len(mistakes) < _MOST_BAD_LINES:
        text = "\n".join(lines)
        try:
            return Parsed(text, _with_unread(parse_toml(text, "it")), (*mistakes.values(),))
        except InputError as error:
            cause = str(error)
        place = re.search(r" \(at line (\d+), column \d+\)", cause)
        line = int(place[1]) if place else text.rstrip().count("\n") + 1
        if line in mistakes:
            break
        mistakes[line] = Mistake(path, line, (), cause.replace(place[0] if place else "", "", 1))
        pair = _PAIR.fullmatch(lines[line - 1])
        if not (pair and _ends_on_its_line(pair[2])):
            break
        lines[line - 1] = "" if "overwrite" in cause else f'{pair[1]}= "\\u0000unread"'
    return Parsed("", None, (*mistakes.values(),))


def _ends_on_its_line(value: str) -> bool:
    is_closed = value.count("[") == value.count("]") and value.count("{") == value.count("}")
    return is_closed and '"""' not in value and "'''" not in value


def _with_unread(value: Any, depth: int = 0) -> Any:
    if depth > _DEEPEST:
        raise InputError(f"the file's tables and lists are nested more than {_DEEPEST} deep")
    if isinstance(value, dict):
        return {key: _with_unread(each, depth + 1) for key, each in value.items()}
    if isinstance(value, list):
        return [_with_unread(each, depth + 1) for each in value]
    return Unread() if value == _STAND_IN else value

"""Settings as text: TOML and JSON files, `key=value` overrides, and commented TOML."""

import functools
import json
import re
import textwrap
import tomllib
from collections.abc import Iterable, Iterator
from typing import Any

from levelsmith.core.errors import InputError, quoted
from levelsmith.core.files import PathLike, read_text, user_path
from levelsmith.core.level_json import LEVEL_JSON, MARK_LENGTH, is_level_json
from levelsmith.core.settings import SettingsModel, allowed_range, with_value

_LARGEST_FILE = 2**20
_LINE_WIDTH = 88
# What a line that TOML refused may hold, and the advice for it. The first match wins.
_SLIPS = (
    (r'".*\\', "write a path with /, or between 'single quotes'"),
    (r"[“”‘’]", "use straight quotes"),  # noqa: RUF001
    (r"[^\S \t\r]", "it has a special space; type that again"),
    (r"=\s*(?i:true|false|yes|no|on|off)\b", "a switch is true or false, in small letters"),
    (r"=\s*-?\d+,\d", "write numbers as 0.8 and 1000, and a pair as [1, 2]"),
    (r"=\s*[#A-Za-z]", "put text and colours in quotes"),
)


def read_settings(path: PathLike, largest: int = _LARGEST_FILE) -> dict[str, Any]:
    """The nested values of a `.json` file, or of a TOML file by any other name."""
    if user_path(path).suffix.lower() != ".json":
        return read_toml(path, largest)
    return parse_json(read_text(path, largest), path)


def parse_json(text: str, path: PathLike) -> dict[str, Any]:
    if is_level_json(text[:MARK_LENGTH].encode(errors="replace")):
        raise InputError(f"{path} is {LEVEL_JSON}; it is no file of settings, a flow or a quest")
    try:
        values = json.loads(text, object_pairs_hook=_table)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid JSON: {error}") from None
    if not isinstance(values, dict):
        raise InputError(f"{path} holds {quoted(values)}; settings are one JSON object")
    return values


def read_toml(path: PathLike, largest: int) -> dict[str, Any]:
    return parse_toml(read_text(path, largest), path)


def parse_toml(text: str, path: PathLike) -> dict[str, Any]:
    """The tables of a TOML file. A refusal quotes the line, with advice on the usual slips."""
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        problem = f"{path} is not valid TOML: {error}"
    if place := re.search(r"\(at line (\d+), column \d+\)$|\(at end of document\)$", problem):
        lines = text.rstrip().split("\n")
        line = lines[min(int(place[1] or len(lines)), len(lines)) - 1].strip()[:_LINE_WIDTH]
        problem += f": {line if line.isprintable() else quoted(line)}"
        advice = [advice for slip, advice in _SLIPS if re.search(slip, line)]
        if advice and "overwrite" not in problem:
            problem += f"; {advice[0]}"
    raise InputError(problem)


def with_overrides(values: dict[str, Any], overrides: Iterable[str]) -> dict[str, Any]:
    """`values` with each `group.key=value` applied. A value that is not TOML is taken as text."""
    for override in [overrides] if isinstance(overrides, str) else overrides:
        name, equals, text = override.partition("=")
        if not equals or not name.strip():
            raise InputError(f"{quoted(override)} must be key=value, as in floors.complexity=0.8")
        try:
            value = tomllib.loads(f"value = {text}")["value"]
        except (ValueError, RecursionError):
            value = text.strip()
        values = with_value(values, name.strip().split("."), value)
    return values


def as_overrides(values: dict[str, Any], group: str = "") -> Iterator[str]:
    """Nested values as the `group.key=value` that `with_overrides` reads back."""
    for key, value in values.items():
        if isinstance(value, dict):
            yield from as_overrides(value, f"{group}{key}.")
            continue
        # Text needs quotes only where it would be read as something else, such as a number.
        is_plain = with_overrides({}, f"value={value}") == {"value": value}
        yield f"{group}{key}={value if is_plain and isinstance(value, str) else toml_value(value)}"


def commented_toml(settings: SettingsModel) -> str:
    """Every setting with its meaning and limits. One with no value or no say is commented out."""
    lines: list[str] = []
    values = settings.model_dump(mode="json")
    current_group = ""
    for name, field in settings.fields():
        group, _, key = name.rpartition(".")
        if group != current_group:
            lines += ["", f"[{group}]"]
            current_group = group
        limits = allowed_range(field)
        comment = f"{field.description} {limits.capitalize()}." if limits else field.description
        lines += [f"# {line}" for line in textwrap.wrap(comment or "", _LINE_WIDTH)]
        value = functools.reduce(dict.__getitem__, name.split("."), values)
        is_idle = value is None or name in settings.overruled()
        lines.append(f"# {key} =" if is_idle else f"{key} = {toml_value(value)}")
    return "\n".join(lines).lstrip() + "\n"


def _table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise ValueError(f"the key {quoted(key)} appears twice")
        table[key] = value
    return table


def toml_value(value: Any) -> str:
    """JSON is TOML, but for how it escapes a character past the first 65,536."""
    text = json.dumps(value, ensure_ascii=False)
    return re.sub(r"[^ -~]", lambda match: f"\\U{ord(match[0]):08x}", text)

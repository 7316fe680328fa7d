"""Settings as text: TOML and JSON files, `key=value` overrides, and commented TOML."""

import functools
import json
import re
import textwrap
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from levelsmith.core.errors import InputError, quoted
from levelsmith.core.files import PathLike, read_text
from levelsmith.core.settings import SettingsModel, allowed_range, with_value

_LARGEST_FILE = 2**20
_LINE_WIDTH = 88


def read_settings(path: PathLike) -> dict[str, Any]:
    """The nested values of a `.json` file, or of a TOML file by any other name."""
    text = read_text(path, _LARGEST_FILE)
    is_json = Path(path).suffix.lower() == ".json"
    try:
        values = json.loads(text, object_pairs_hook=_table) if is_json else tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid {'JSON' if is_json else 'TOML'}: {error}") from None
    if not isinstance(values, dict):
        raise InputError(f"{path} holds {quoted(values)}; settings are one JSON object")
    return values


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


def commented_toml(settings: SettingsModel) -> str:
    """Every setting with its meaning and limits. One that has no value is commented out."""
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
        lines.append(f"# {key} =" if value is None else f"{key} = {_toml(value)}")
    return "\n".join(lines).lstrip() + "\n"


def _table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise ValueError(f"the key {quoted(key)} appears twice")
        table[key] = value
    return table


def _toml(value: Any) -> str:
    """JSON is TOML, but for how it escapes a character past the first 65,536."""
    text = json.dumps(value, ensure_ascii=False)
    return re.sub(r"[^ -~]", lambda match: f"\\U{ord(match[0]):08x}", text)

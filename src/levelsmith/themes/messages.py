"""Messages about a mistake in a theme. Each names the file, then the key, then the cause."""

import re
from collections.abc import Sequence
from typing import Any

from pydantic import ValidationError

from levelsmith.core.errors import InputError, quoted, suggestion
from levelsmith.themes.sources import Source, source_of
from levelsmith.themes.tables import MistakeError

# Pydantic speaks of Python's types, and a theme's author knows TOML's.
_WANTED = {
    "tuple_type": "a list, in [brackets]",
    "dict_type": "a table",
    "model_type": "a table",
    "string_type": "text, in quotes",
    "bool_type": "true or false",
    "bool_parsing": "true or false",
    "int_type": "a whole number",
    "int_parsing": "a whole number",
    "int_from_float": "a whole number",
    "float_type": "a number",
    "float_parsing": "a number",
}


def refusal(sources: Sequence[Source], keys: Sequence[str | int], cause: str) -> InputError:
    path = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in keys)
    return InputError(f"{source_of(sources, keys)}: {path.removeprefix('.')}: {cause}")


def explained(error: ValidationError, sources: Sequence[Source]) -> InputError:
    """Only the first problem is told, since a bad role or colour spoils all that uses it."""
    problem = error.errors()[0]
    keys = [key for key in problem["loc"] if key != "[key]"]
    cause = problem.get("ctx", {}).get("error")
    if isinstance(cause, MistakeError):
        keys += cause.where
    if problem["type"] == "missing" and isinstance(keys[-1], int):
        return refusal(sources, keys[:-1], f"{quoted(problem['input'])} has too few values")
    if problem["type"] == "missing" and len(keys) == 1:
        return refusal(sources, keys, 'it is missing; write it, or begin with extends = "crypt"')
    return refusal(sources, keys, str(cause) if cause else _cause_of(problem))


def _cause_of(problem: Any) -> str:
    kind, value = problem["type"], problem["input"]
    if kind == "missing":
        return "it is missing"
    if kind == "literal_error":
        choices = re.findall("'(.*?)'", problem["ctx"]["expected"])
        return f"it cannot be {quoted(value)}; {suggestion(str(value), choices)}"
    if kind == "too_short" and not value:
        return "it must not be empty"
    if kind == "too_long":
        return f"it has {len(value)} values, and may have {problem['ctx']['max_length']}"
    if kind in _WANTED:
        return f"it is {quoted(value)}; it must be {_WANTED[kind]}"
    return f"it is {quoted(value)}; {problem['msg'].replace('Input should', 'it must')}"

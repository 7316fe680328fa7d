"""Validating the objects of a level file, with messages that name the place of a bad value."""

from typing import Annotated, Any, TypeVar

from pydantic import Field, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from levelsmith.core.errors import InputError, quoted, suggestion
from levelsmith.puzzle.settings import LARGEST_GRID

Record = TypeVar("Record")

FARTHEST = 1_000_000

Side = Annotated[int, Field(strict=True, ge=1, le=LARGEST_GRID)]
Coordinate = Annotated[int, Field(strict=True, ge=-FARTHEST, le=FARTHEST)]


def validated(adapter: TypeAdapter[Record], value: Any, strict: bool | None = None) -> Record:
    """The value as the adapter's type, or an `InputError` about its first fault."""
    try:
        return adapter.validate_python(value, strict=strict)
    except ValidationError as error:
        if strict is None and all(map(_may_spell_a_number, error.errors())):
            return validated(adapter, value, strict=False)
        # A misspelt key also shows as a missing one, and the misspelling is the better clue.
        fault = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        raise InputError(_describe(adapter, fault)) from None


def _may_spell_a_number(fault: ErrorDetails) -> bool:
    """As "7" and 7.0 do. Lax validation from the start would also take true for 1."""
    return fault["type"] in ("int_type", "float_type") and isinstance(fault["input"], str | float)


def _describe(adapter: TypeAdapter[Any], fault: ErrorDetails) -> str:
    if fault["type"] == "extra_forbidden":
        *inside, key = fault["loc"]
        advice = suggestion(str(key), _keys_at(adapter, inside))
        return f"{_path(inside)} has an unknown key {quoted(key)}; {advice}"
    place = _path(list(fault["loc"]))
    if fault["type"] == "missing":
        return f"{place} is missing"
    if fault["type"] == "too_short":
        return f"{place} is empty"
    reason = fault["msg"].removeprefix("Value error, ").replace("Input should", "it must")
    if fault["type"] == "dict_type":
        keys = _keys_at(adapter, list(fault["loc"]))
        reason = "it must be a JSON object" + f", with the keys {', '.join(keys)}" * bool(keys)
    return f"{place} is {quoted(fault['input'])}; {reason.partition(', unable to parse')[0]}"


def _path(steps: list[int | str]) -> str:
    path = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps)
    return path.removeprefix(".") or "it"


def _keys_at(adapter: TypeAdapter[Any], steps: list[int | str]) -> list[str]:
    node = schema = adapter.json_schema()
    for step in steps:
        node = node["items"] if isinstance(step, int) else node["properties"][step]
        if "$ref" in node:
            node = schema["$defs"][node["$ref"].rpartition("/")[2]]
    return list(node.get("properties", ()))

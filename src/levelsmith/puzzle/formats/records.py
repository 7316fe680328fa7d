"""Validating the objects of a level file, with messages that name the place of a bad value."""

from typing import Annotated, Any, TypeVar

from pydantic import Field, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from levelsmith.core.errors import InputError, quoted, suggestion
from levelsmith.puzzle.settings import LARGEST_GRID

Record = TypeVar("Record")

# A loose piece may lie this many cells from the board's corner.
FARTHEST = 1_000_000

BoardSide = Annotated[int, Field(strict=True, ge=1, le=LARGEST_GRID)]
Coordinate = Annotated[int, Field(strict=True, ge=-FARTHEST, le=FARTHEST)]


def validated(adapter: TypeAdapter[Record], value: Any, strict: bool | None = None) -> Record:
    """The value as the adapter's type, or an `InputError` about its first fault."""
    try:
        return adapter.validate_python(value, strict=strict)
    except ValidationError as error:
        if strict is None and all(map(_may_spell_a_number, error.errors())):
            return validated(adapter, value, strict=False)
        # A misspelt key also shows as a missing one, and the misspelling is the better clue.
        detail = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        raise InputError(_describe(adapter, detail)) from None


def _may_spell_a_number(detail: ErrorDetails) -> bool:
    """Whether a value was refused only for its type, and might be a number, as "7" and 7.0 are.

    Only such values get a second, lax try, since lax validation would also take true for 1.
    """
    return detail["type"] in ("int_type", "float_type") and isinstance(detail["input"], str | float)


def _describe(adapter: TypeAdapter[Any], detail: ErrorDetails) -> str:
    """One of Pydantic's errors, as a sentence that names the bad value's place in the level."""
    if detail["type"] == "extra_forbidden":
        *inside, key = detail["loc"]
        advice = suggestion(str(key), _keys_at(adapter, inside))
        return f"{_path(inside)} has an unknown key {quoted(key)}; {advice}"
    place = _path(list(detail["loc"]))
    if detail["type"] == "missing":
        return f"{place} is missing"
    if detail["type"] == "too_short":
        return f"{place} is empty"
    reason = detail["msg"].removeprefix("Value error, ").replace("Input should", "it must")
    if detail["type"] == "dict_type":
        keys = _keys_at(adapter, list(detail["loc"]))
        reason = "it must be a JSON object"
        if keys:
            reason += f", with the keys {', '.join(keys)}"
    return f"{place} is {quoted(detail['input'])}; {reason.partition(', unable to parse')[0]}"


def _path(steps: list[int | str]) -> str:
    """The path to a value as a user would write it, such as "pieces[0].cells"."""
    path = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps)
    return path.removeprefix(".") or "it"


def _keys_at(adapter: TypeAdapter[Any], steps: list[int | str]) -> list[str]:
    """The keys that the object at a path may have."""
    node = schema = adapter.json_schema()
    for step in steps:
        node = node["items"] if isinstance(step, int) else node["properties"][step]
        if "$ref" in node:
            node = schema["$defs"][node["$ref"].rpartition("/")[2]]
    return list(node.get("properties", ()))

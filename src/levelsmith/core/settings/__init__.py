"""Settings models, and the short messages that a bad value gets."""

import difflib
from collections.abc import Iterator, Mapping
from typing import Any, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)
from pydantic.fields import FieldInfo

from levelsmith.core.errors import InputError, quoted, suggestion

_MOST_PROBLEMS = 5
_DEEPEST_KEY = 16


class SettingsModel(BaseModel):
    """A frozen group of settings. An unknown key is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _nest_dotted_keys(cls, values: Any) -> Any:
        if isinstance(values, Mapping) and any("." in str(key) for key in values):
            nested = {key: value for key, value in values.items() if "." not in str(key)}
            for key in values.keys() - nested.keys():
                nested = with_value(nested, str(key).split("."), values[key])
            return nested
        return values

    @field_validator("*", mode="before")
    @classmethod
    def _refuse_true_as_one(cls, value: Any, info: ValidationInfo) -> Any:
        annotation = cls.model_fields[str(info.field_name)].annotation
        if isinstance(value, bool) and annotation not in (bool, bool | None):
            raise ValueError("it is not a switch")
        return value

    @classmethod
    def parse(cls, values: Self | Mapping[str, Any] | None) -> Self:
        """Validate nested values, raising an `InputError` that names each bad one."""
        try:
            return cls.model_validate({} if values is None else values)
        except ValidationError as error:
            problems = [_describe(cls, problem) for problem in error.errors()[:_MOST_PROBLEMS]]
            raise InputError("\n".join(dict.fromkeys(problems))) from None

    def overruled(self) -> tuple[str, ...]:
        """The names of the settings to which the others leave nothing to decide."""
        return ()

    @classmethod
    def fields(cls) -> Iterator[tuple[str, FieldInfo]]:
        """Every single setting, in nested groups too, by its dotted name."""
        for name, field in cls.model_fields.items():
            group = field.annotation
            if isinstance(group, type) and issubclass(group, SettingsModel):
                yield from ((f"{name}.{inner}", leaf) for inner, leaf in group.fields())
            else:
                yield name, field


def with_value(values: Any, path: list[str], value: Any) -> Any:
    """A copy of nested values, with the one at `path` set."""
    if not path:
        return value
    if len(path) > _DEEPEST_KEY:
        raise InputError(f"there is no setting {quoted('.'.join(path))}")
    group = values if isinstance(values, dict) else {}
    return {**group, path[0]: with_value(group.get(path[0]), path[1:], value)}


def limits(field: FieldInfo) -> tuple[float, ...]:
    """A setting's least and greatest values, or nothing if it has no such limits."""
    ends = [
        getattr(rule, end) for end in ("ge", "le") for rule in field.metadata if hasattr(rule, end)
    ]
    return tuple(ends) if len(ends) == 2 else ()


def allowed_range(field: FieldInfo) -> str:
    """A setting's limits in words, or nothing if it has none."""
    return "from {:,} to {:,}".format(*limits(field)) if limits(field) else ""


def _advice_on(unknown: str, known: list[str]) -> str:
    """The setting that was likely meant, or else what the nearest group that exists holds."""
    *groups, key = unknown.split(".")
    same_key = [name for name in known if name.endswith(f".{key}")]
    similar = difflib.get_close_matches(unknown.lower(), known, n=1)
    if likely := same_key if len(same_key) == 1 else similar:
        return f"did you mean {likely[0]}?"
    prefix = "".join(f"{group}." for group in groups)
    while not (inside := [name for name in known if name.startswith(prefix)]):
        groups.pop()
        prefix = "".join(f"{group}." for group in groups)
    members = dict.fromkeys(name.removeprefix(prefix).split(".")[0] for name in inside)
    advice = suggestion(unknown.removeprefix(prefix), members)
    return f"in {prefix[:-1]}, {advice}" if prefix else advice


def _describe(model: type[SettingsModel], problem: Any) -> str:
    fields = dict(model.fields())
    name = ".".join(part for part in problem["loc"] if isinstance(part, str))
    value = problem["input"]
    if problem["type"] == "extra_forbidden":
        while isinstance(value, dict) and value:
            key, value = next(iter(value.items()))
            name += f".{key}"
        return f"there is no setting {quoted(name)}; {_advice_on(name, list(fields))}"
    if problem["type"] == "missing":
        return f"{name} is missing"
    if problem["type"] == "model_type":
        inside = [known for known in fields if known.startswith(name)]
        subject = f"{name or 'settings'} is {quoted(value)}"
        return f"{subject}; it must be a group of keys, such as {inside[-1]}"
    reason = problem["msg"].removeprefix("Value error, ").replace("Input should", "it must")
    if name not in fields:
        return str(reason)
    if problem["type"] == "string_pattern_mismatch" and (form := fields[name].description):
        reason = f"write it {form[0].lower()}{form[1:].rstrip('.')}"
    if limits := allowed_range(fields[name]):
        kind = "a number" if fields[name].annotation is float else "a whole number"
        reason = f"it must be {kind} {limits}"
    return f"{name} is {quoted(value)}; {reason}"

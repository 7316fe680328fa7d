"""What every table of a theme's files has in common, and the names by which one refers to another.

A field of the type `MaterialName` or `PropName` is checked against what the theme defines, and a
mistake in it is reported with its file, line and key.
"""

import difflib
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Self, get_args

from pydantic import AfterValidator, ValidationInfo, model_validator

from levelsmith.core.errors import quoted, suggestion
from levelsmith.core.settings import SettingsModel
from levelsmith.voxel.colors import as_hex
from levelsmith.voxel.materials import Kind

# The names that a theme defines, by what they name, such as "material". It is validation's context.
Names = Mapping[str, Collection[str]]

_NAME = re.compile(r"[a-z][a-z0-9_]{0,39}")
_HEX_COLOR = re.compile(r"#([0-9a-fA-F]{3}){1,2}")


class MistakeError(ValueError):
    """A mistake that lies deeper than the table which found it, under the keys `where`."""

    def __init__(self, problem: str, *where: str | int) -> None:
        super().__init__(problem)
        self.where = where

    @property
    def cause(self) -> str:
        return str(self)


class _UnknownNameError(MistakeError):
    """Advice takes a search of all the names, so only a mistake that is told gets it."""

    def __init__(self, noun: str, name: str, known: Collection[str]) -> None:
        super().__init__(f"there is no {noun} {quoted(name)}")
        self._name, self._known = name, known

    @property
    def cause(self) -> str:
        advice = suggestion(self._name, self._known) if self._known else "the theme defines none"
        return f"{self}; {advice}"


class MistakesError(ValueError):
    """All the mistakes that one check found."""

    def __init__(self, mistakes: list[MistakeError]) -> None:
        super().__init__(mistakes[0])
        self.mistakes = mistakes


@dataclass(frozen=True)
class UnknownKey:
    """It takes the place of such a key's value, so that the message can name the right keys."""

    key: str
    known: list[str]

    @property
    def meant(self) -> str | None:
        return next(iter(difflib.get_close_matches(self.key.lower(), self.known, n=1)), None)


class Table(SettingsModel):
    """A table in a theme's file."""

    @model_validator(mode="before")
    @classmethod
    def _nest_dotted_keys(cls, values: Any) -> Any:
        """TOML has done so already. A key that still has a dot was quoted, and is unknown."""
        return values

    @model_validator(mode="before")
    @classmethod
    def _mark_unknown_keys(cls, values: Any) -> Any:
        if not isinstance(values, Mapping):
            return values
        known = [field.alias or name for name, field in cls.model_fields.items()]
        return {key: values[key] if key in known else UnknownKey(key, known) for key in values}

    @model_validator(mode="after")
    def _refuse_mistakes(self) -> Self:
        if found := list(self.mistakes()):
            raise MistakesError(found)
        return self

    def mistakes(self) -> Iterator[MistakeError]:
        """What is wrong between its values, each of which is sound alone."""
        yield from ()


def known_name(noun: str, name: str, info: ValidationInfo) -> str:
    """The name, if it is among those that the theme defines for the noun."""
    if info.context is not None and name not in info.context[noun]:
        raise _UnknownNameError(noun, name, info.context[noun])
    return name


def name_of(noun: str) -> AfterValidator:
    """`known_name` as an annotation."""
    return AfterValidator(lambda name, info: known_name(noun, name, info))


def material_of(kind: str) -> AfterValidator:
    """For the name of a material that must be of a kind. Another might bar the way."""

    def check(name: str, info: ValidationInfo) -> str:
        table = info.context["material"][name] if info.context else {"kind": kind}
        table = dict(table) if isinstance(table, dict | Table) else {"kind": kind}
        # A kind that does not exist is that material's own mistake.
        if (found := table.get("kind", "solid")) != kind and found in get_args(Kind):
            raise ValueError(f'it needs a material of the kind "{kind}", and {name} is "{found}"')
        return name

    return AfterValidator(check)


def _new_name(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise ValueError("a name is up to 40 small letters, digits and _, and starts with a letter")
    return name


def hex_color(color: str) -> str:
    if not _HEX_COLOR.fullmatch(color):
        raise ValueError(f'{quoted(color)} is not a colour; write it as "#rrggbb"')
    return as_hex(color)


NewName = Annotated[str, AfterValidator(_new_name)]
HexColor = Annotated[str, AfterValidator(hex_color)]
MaterialName = Annotated[str, name_of("material")]
SolidName = Annotated[MaterialName, material_of("solid")]
PropName = Annotated[str, name_of("prop")]

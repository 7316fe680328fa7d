"""What every table of a theme's files has in common, and the names by which one refers to another.

A field of the type `MaterialName` or `PropName` is checked against what the theme defines, and a
mistake in it is reported with its file and key.
"""

import re
from collections.abc import Collection, Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, ValidationInfo, model_validator

from levelsmith.core.errors import quoted, suggestion
from levelsmith.core.settings import SettingsModel
from levelsmith.voxel.colors import as_hex

# The names that a theme defines, by what they name, such as "material". It is validation's context.
Names = Mapping[str, Collection[str]]

_NAME = re.compile(r"[a-z][a-z0-9_]{0,39}")
_HEX_COLOR = re.compile(r"#([0-9a-fA-F]{3}){1,2}")


class MistakeError(ValueError):
    """A mistake that lies deeper than the table which found it, under the keys `where`."""

    def __init__(self, problem: str, *where: str | int) -> None:
        super().__init__(problem)
        self.where = where


class Table(SettingsModel):
    """A table in a theme's file."""

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, values: Any) -> Any:
        if isinstance(values, Mapping):
            known = [field.alias or name for name, field in cls.model_fields.items()]
            for key in values:
                if key not in known:
                    raise MistakeError(f"there is no such key; {suggestion(key, known)}", key)
        return values


def known_name(noun: str, name: str, info: ValidationInfo) -> str:
    """The name, if it is among those that the theme defines for the noun."""
    if info.context is not None and name not in (known := info.context[noun]):
        advice = suggestion(name, known) if known else "the theme defines none"
        raise ValueError(f"there is no {noun} {quoted(name)}; {advice}")
    return name


def name_of(noun: str) -> AfterValidator:
    """`known_name` as an annotation."""
    return AfterValidator(lambda name, info: known_name(noun, name, info))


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
PropName = Annotated[str, name_of("prop")]

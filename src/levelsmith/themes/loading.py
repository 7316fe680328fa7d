"""Loading a theme, with a message for each mistake that names its file and its key."""

import functools
import hashlib
import json
from collections.abc import Sequence
from typing import Any

from pydantic import ValidationError

from levelsmith.core.errors import InputError, quoted
from levelsmith.core.files import PathLike
from levelsmith.themes.definition import Definition, names_in
from levelsmith.themes.sources import (
    Source,
    built_in_themes,
    merged,
    read_sources,
    source_of,
    theme_file,
)
from levelsmith.themes.tables import MistakeError
from levelsmith.themes.theme import Theme

__all__ = ["built_in_themes", "load_theme"]


def load_theme(theme: PathLike | Theme = "crypt") -> Theme:
    """A built-in theme by its name, or a theme of one's own by its folder or file."""
    if isinstance(theme, Theme):
        return theme
    if isinstance(theme, str) and theme in built_in_themes():
        return _built_in(theme)
    return _theme_from(read_sources(theme_file(theme)))


@functools.cache
def _built_in(name: str) -> Theme:
    return _theme_from(read_sources(theme_file(name)))


def _theme_from(sources: Sequence[Source]) -> Theme:
    values = merged(sources)
    try:
        definition = Definition.model_validate(values, context=names_in(values))
    except ValidationError as error:
        raise InputError(_message(error.errors()[0], sources)) from None
    digest = hashlib.blake2b(json.dumps(values).encode(), digest_size=8).hexdigest()
    return Theme(definition, digest)


def _message(problem: Any, sources: Sequence[Source]) -> str:
    keys = [key for key in problem["loc"] if key != "[key]"]
    cause = problem.get("ctx", {}).get("error")
    if isinstance(cause, MistakeError):
        keys += cause.where
    reason = str(cause) if cause else f"it is {quoted(problem['input'])}; {problem['msg']}"
    return f"{source_of(sources, keys)}: {'.'.join(map(str, keys))}: {reason}"

"""Loading a theme from its files."""

import functools
import hashlib
import json
import math
from pathlib import Path
from typing import Any, get_args

from pydantic import ValidationError

from levelsmith.core.files import PathLike
from levelsmith.themes.definition import Definition, names_in
from levelsmith.themes.messages import explained, refusal
from levelsmith.themes.props.gates import GATE_SIZE, ITEM_COLORS, GateStyle
from levelsmith.themes.sources import Source, built_in_themes, merged, read_sources, theme_file
from levelsmith.themes.theme import Theme
from levelsmith.voxel.materials import MOST_MATERIALS


def load_theme(theme: PathLike | Theme = "crypt") -> Theme:
    """A built-in theme by its name, or a theme of one's own by its folder or file.

    One's own files are read at every call, and give the same object until one of them is edited.
    """
    if isinstance(theme, Theme):
        return theme
    if isinstance(theme, str) and theme in built_in_themes():
        return _built_in(theme)
    return _checked_theme(tuple(read_sources(theme_file(theme))))


def with_kinds(theme: Theme, kinds: dict[str, dict[str, Any]], origin: str) -> Theme:
    """The theme with more kinds of room, each as its table. Messages blame `origin`."""
    values = dict(theme.definition) | {"roles": dict(theme.roles), "kinds": theme.kinds | kinds}
    try:
        definition = Definition.model_validate(values, context=names_in(values))
    except ValidationError as error:
        raise explained(error, [Source(Path(origin), {})]) from None
    added = [definition.kinds[name].model_dump(mode="json") for name in kinds]
    return Theme(definition, _digest_of([theme.digest, added]))


def _digest_of(values: object) -> str:
    return hashlib.blake2b(json.dumps(values).encode(), digest_size=8).hexdigest()


@functools.cache
def _built_in(name: str) -> Theme:
    return _theme_from(tuple(read_sources(theme_file(name))))


def _theme_from(sources: tuple[Source, ...]) -> Theme:
    values = merged(sources)
    try:
        definition = Definition.model_validate(values, context=names_in(values))
    except ValidationError as error:
        raise explained(error, sources) from None
    # Where the parent lies is no part of what the theme says.
    said = {key: value for key, value in values.items() if key != "extends"}
    return Theme(definition, _digest_of(said))


@functools.lru_cache(16)
def _checked_theme(sources: tuple[Source, ...]) -> Theme:
    """Some mistakes show only in a finished sculpture. They must not wait for a seed to find it."""
    theme = _theme_from(sources)
    if len(theme.materials) >= MOST_MATERIALS:
        problem = f"with those of its props it has {len(theme.materials)}"
        raise refusal(sources, ["materials"], f"{problem}; a theme may have {MOST_MATERIALS - 1}")
    for name, prop in theme.props.items():
        if not prop.pieces:
            raise refusal(sources, ["props", name, "shapes"], "they leave nothing within its size")
        if any(color in ITEM_COLORS for color in prop.colors):
            raise refusal(sources, ["props", name], "only a gate has the colours of an item")
    for style in get_args(GateStyle):
        if len(theme.gate("#000000", style).pieces) < math.prod(GATE_SIZE):
            problem = "they must put something in each of the nine cells, or the gate has a hole"
            raise refusal(sources, ["gates", style, "shapes"], problem)
    return theme

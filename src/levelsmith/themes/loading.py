"""Loading a theme from its files."""

import functools
import hashlib
import itertools
import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from levelsmith.core.files import PathLike
from levelsmith.themes.checks import mistakes_in
from levelsmith.themes.definition import Definition, names_in, sound_part
from levelsmith.themes.messages import explained, located
from levelsmith.themes.mistakes import refusal
from levelsmith.themes.sources import Source, built_in_themes, merged, read_sources, theme_file
from levelsmith.themes.tables import MistakeError
from levelsmith.themes.theme import Theme
from levelsmith.voxel.materials import MOST_MATERIALS, Material, Palette
from levelsmith.voxel.own_textures import own_texture

_MOST_NAMES = 1000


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
        raise refusal(located(explained(error, values), [Source(Path(origin), {})])) from None
    added = [definition.kinds[name].model_dump(mode="json") for name in kinds]
    return Theme(definition, _digest_of([theme.digest, added]))


def _digest_of(values: object) -> str:
    text = json.dumps(values, default=lambda file: file.digest)
    return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()


@functools.cache
def _built_in(name: str) -> Theme:
    """The tests have made the slow checks."""
    return _theme_from(tuple(read_sources(theme_file(name))), lambda definition: ())


@functools.lru_cache(16)
def _checked_theme(sources: tuple[Source, ...]) -> Theme:
    """No mistake may wait for a seed or an export to find it."""
    theme = _theme_from(sources, mistakes_in)
    if len(theme.materials) >= MOST_MATERIALS:
        problem = f"with those of its props it has {len(theme.materials)}"
        problem += f"; a theme may have {MOST_MATERIALS - 1}"
        raise refusal(located([MistakeError(problem, "materials")], sources))
    try:
        theme.building.check(Palette(theme.materials))
    except MistakeError as mistake:
        found = MistakeError(mistake.cause, "way_in", *mistake.where)
        raise refusal(located([found], sources)) from None
    return theme


def _theme_from(
    sources: tuple[Source, ...], check: Callable[[Definition], Iterable[MistakeError]]
) -> Theme:
    values = merged(sources)
    mistakes = [mistake for source in sources for mistake in source.mistakes]
    for group, tables in values.items():
        if isinstance(tables, dict) and len(tables) > _MOST_NAMES:
            problem = f"it has {len(tables):,} names, and may have {_MOST_NAMES:,}"
            raise refusal(mistakes + located([MistakeError(problem, group)], sources))
    try:
        definition = Definition.model_validate(values, context=names_in(values))
    except ValidationError as error:
        sound = sound_part(values)
        found = itertools.chain(explained(error, values), sound.mistakes(), check(sound))
        raise refusal(mistakes + located(found, sources)) from None
    if mistakes := mistakes + located(check(definition), sources):
        raise refusal(mistakes)
    # Where the parent lies is no part of what the theme says.
    said = {key: value for key, value in values.items() if key != "extends"}
    # An image counts by its pixels, since its compressed bytes differ from one zlib to another.
    said["materials"] = {
        name: values["materials"][name] | _pixels_of(table.material(name))
        for name, table in definition.materials.items()
    }
    return Theme(definition, _digest_of(said))


def _pixels_of(material: Material) -> dict[str, Any]:
    if not material.texture:
        return {}
    image = own_texture(material)
    return {"texture": [image.size, hashlib.blake2b(image.tobytes()).hexdigest()]}

"""Settings as a tomb takes them: from a file or from values, and with its plugins' materials."""

import functools
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from pydantic import Field, create_model

from levelsmith.core.files import PathLike, user_path
from levelsmith.core.settings.files import read_settings, with_overrides
from levelsmith.core.settings.versions import as_of_version
from levelsmith.pyramid.materials import BUILT_IN, MaterialSettings, material_settings
from levelsmith.pyramid.plugins import Plugin, load_kit
from levelsmith.pyramid.settings import GENERATOR_VERSION, Settings
from levelsmith.voxel.materials import Material


def settings_model(plugins: Iterable[Plugin] = ()) -> type[Settings]:
    """`Settings`, with a group under `materials` for each material that the plugins add."""
    names = {material.name for material in BUILT_IN}
    added = tuple(each for each in load_kit(plugins).materials if each.name not in names)
    return _with_materials(added) if added else Settings


@functools.lru_cache(maxsize=32)
def _with_materials(added: tuple[Material, ...]) -> type[Settings]:
    group = material_settings(added, base=MaterialSettings)
    materials = (group, Field(default_factory=group.model_construct))
    return create_model(
        "Settings", __base__=Settings, __doc__=Settings.__doc__, materials=materials
    )


def current_settings(
    settings: Settings | Mapping[str, Any] | None, plugins: Iterable[Plugin] = ()
) -> Settings:
    """Validate settings, and report those that another generator version saved."""
    model = settings_model(plugins)
    if isinstance(settings, Settings) and type(settings) is not model:
        settings = settings.model_dump(exclude_unset=True)
    return as_of_version(model.parse(settings), GENERATOR_VERSION, "tomb")


def load_settings(
    path: PathLike | None = None, overrides: Iterable[str] = (), plugins: Iterable[Plugin] = ()
) -> Settings:
    """The settings of a TOML or JSON file, if any, with each `group.key=value` applied."""
    values = {} if path is None else read_settings(path)
    terrain = values.get("terrain")
    if path and isinstance(terrain, dict) and isinstance(image := terrain.get("heightmap"), str):
        # A file names its heightmap from its own folder, wherever the command is run.
        terrain["heightmap"] = Path(path).parent / user_path(image) if image else None
    return current_settings(with_overrides(values, overrides), plugins)

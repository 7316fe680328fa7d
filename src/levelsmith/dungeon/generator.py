"""The dungeon's description, and the batches and search that come with it."""

from collections.abc import Iterable
from typing import Any

from levelsmith.core.files import PathLike
from levelsmith.core.settings.files import read_settings, with_overrides
from levelsmith.dungeon.proof import check
from levelsmith.dungeon.settings import GENERATOR_VERSION, Settings
from levelsmith.dungeon.world import create_world
from levelsmith.quest import generators
from levelsmith.voxel.region import Region


def _settings_model(plugins: Iterable[Any] = ()) -> type[Settings]:
    return Settings


def load_settings(
    path: PathLike | None = None, overrides: Iterable[str] = (), plugins: Iterable[Any] = ()
) -> Settings:
    """The settings of a TOML or JSON file, if any, with each `key=value` applied."""
    return Settings.parse(with_overrides({} if path is None else read_settings(path), overrides))


def _measures(plugins: Iterable[Any] = ()) -> dict[str, generators.Measure]:
    return {"route_length": generators.ROUTE_LENGTH}


def _holds_a_whole_dungeon(region: Region) -> bool:
    return "flow" in region.about and "quest" in region.about


GENERATOR = generators.Generator(
    name="dungeon",
    noun="dungeon",
    version=GENERATOR_VERSION,
    settings_model=_settings_model,
    load_settings=load_settings,
    create_world=create_world,
    check=check,
    has_made=_holds_a_whole_dungeon,
    measures=_measures,
)

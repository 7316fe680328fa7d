"""Settings as a dungeon takes them: from a file or from values, with the files that they name."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from levelsmith.core.errors import InputError
from levelsmith.core.files import PathLike, user_path
from levelsmith.core.settings.files import read_settings, with_overrides
from levelsmith.core.settings.versions import as_of_version
from levelsmith.dungeon.settings import FOR_DRAWN_FLOWS, GENERATOR_VERSION, Settings
from levelsmith.themes import built_in_themes


def settings_model(plugins: Iterable[Any] = ()) -> type[Settings]:
    """Plugins add no settings to a dungeon."""
    return Settings


def current_settings(settings: Settings | Mapping[str, Any] | None) -> Settings:
    """Validate settings, and report those that another generator version saved."""
    return as_of_version(Settings.parse(settings), GENERATOR_VERSION, "dungeon")


def load_settings(
    path: PathLike | None = None, overrides: Iterable[str] = (), plugins: Iterable[Any] = ()
) -> Settings:
    """The settings of a TOML or JSON file, if any, with each `key=value` applied."""
    values: dict[str, Any] = {}
    if path is not None:
        values = read_settings(path)
        # A file names its theme and its flow from its own folder, wherever the command is run.
        values |= _paths_from(user_path(path).parent, values)
    typed = with_overrides({}, overrides)
    settings = current_settings(values | typed)
    if settings.flow is not None and (idle := [name for name in FOR_DRAWN_FLOWS if name in typed]):
        raise InputError(
            f"{idle[0]} is for a drawn flow, and {settings.flow} takes its place; "
            f"leave out {idle[0]} or the flow"
        )
    return settings


def with_absolute_paths(settings: Settings) -> Settings:
    return settings.model_copy(update=_paths_from(Path.cwd(), vars(settings)))


def as_recorded(settings: Settings) -> dict[str, Any]:
    """The settings as outputs hold them. A shipped level must not name its maker's folders."""
    values = settings.model_dump(mode="json")
    return values | {name: Path(values[name]).name for name in ("theme", "flow") if values[name]}


def _paths_from(folder: Path, values: Mapping[str, Any]) -> dict[str, str]:
    """Those of the values that are paths, as they count from a folder."""
    paths = {name: values.get(name) for name in ("theme", "flow")}
    if paths["theme"] in built_in_themes():
        del paths["theme"]
    # Joining drops a leading "./", by which a folder is told from a built-in theme of its name.
    return {
        name: str((folder / user_path(path)).absolute())
        for name, path in paths.items()
        if path and isinstance(path, str)
    }

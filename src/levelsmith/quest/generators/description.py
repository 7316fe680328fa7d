"""The description of a generator: all that the command line and the studio know of it."""

import functools
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Concatenate, ParamSpec, TypeVar

from levelsmith.core.files import PathLike
from levelsmith.core.settings import SettingsModel
from levelsmith.quest.generators.batches import Blueprint
from levelsmith.quest.generators.measures import Measure, Subject
from levelsmith.quest.proof.verdict import Verdict
from levelsmith.quest.world import LevelWorld
from levelsmith.voxel.region import Region

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Plugins = Sequence[Any]


def _unchanged(settings: SettingsModel) -> SettingsModel:
    return settings


@dataclass(frozen=True)
class Generator:
    """A generator of voxel levels. It is sent to workers, so each of its parts must pickle."""

    name: str
    """As the command line has it, such as "pyramid"."""
    noun: str
    """The word for one of its levels, such as "tomb"."""
    version: int
    """It rises whenever a seed would give another level than it did."""
    settings_model: Callable[[Plugins], type[SettingsModel]]
    """The model of its settings, to which plugins may add."""
    load_settings: Callable[[PathLike | None, Iterable[str], Plugins], SettingsModel]
    """Takes a file or None, overrides such as `group.key=value`, and the plugins."""
    create_world: Callable[..., LevelWorld]
    """Is called as `create_world(seed, settings, plugins=plugins)`."""
    check: Callable[[Any], Verdict]
    """Proves a world, a region that holds a whole level, or the survey of such a region."""
    has_made: Callable[[Region], bool]
    """Whether a region holds one of its levels whole, so that `check` can prove it."""
    measures: Callable[[Plugins], Mapping[str, Measure]]
    """What a search can ask of a level made with these plugins, by name and cheapest first."""

    blueprint_type: type[Blueprint] = Blueprint
    """A subclass can carry the files that its settings name."""
    subject_type: type[Subject] = Subject
    """A subclass can hold what several of its measures share."""
    with_absolute_paths: Callable[[Any], SettingsModel] = _unchanged
    """The same settings, in a form that names the same files from any folder."""

    def bind(
        self, function: Callable[Concatenate["Generator", Arguments], Result]
    ) -> Callable[Arguments, Result]:
        """`search`, `check_seeds` or `measure` for this generator, to offer under its own name."""
        bound = functools.partial(function, self)
        bound.__doc__ = function.__doc__
        return bound

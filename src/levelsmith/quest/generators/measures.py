"""Measures: named counts of what a level holds, each taken with as little work as it needs."""

import enum
import functools
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from levelsmith.core.errors import InputError, quoted, suggestion
from levelsmith.quest.proof.survey import Survey
from levelsmith.quest.routes import route
from levelsmith.quest.world import LevelWorld
from levelsmith.voxel.box import Cell
from levelsmith.voxel.region import Region
from levelsmith.voxel.world import checked_box

if TYPE_CHECKING:
    from levelsmith.quest.generators.description import Generator


class Needs(enum.IntEnum):
    """How much of a level must be made before a measure can be taken."""

    LAYOUT = enum.auto()
    """Its outline, and no voxel. A search that names no measure reports these."""
    DETAIL = enum.auto()
    """More of its plan, and still no voxel."""
    VOXELS = enum.auto()
    """Its voxels, which may be painted a part at a time."""
    WHOLE = enum.auto()
    """All of its voxels at once."""


class Measure(NamedTuple):
    take: Callable[[Any], float]
    """Its value for the generator's `Subject`."""
    needs: Needs = Needs.LAYOUT
    seeds_per_task: int = 32
    """How many levels it measures in about a tenth of a second, so that a task is worth sending."""


class Subject:
    """A level that is being measured. Each stage of it is made when a measure first asks for it."""

    def __init__(self, make_world: Callable[[], LevelWorld], needs: Needs) -> None:
        self._make_world = make_world
        self.needs = needs
        """The most that any of the measures to be taken needs."""

    @functools.cached_property
    def world(self) -> LevelWorld:
        return self._make_world()

    @functools.cached_property
    def region(self) -> Region:
        """The whole level. All the measures that read it share this one painting."""
        try:
            box = checked_box(*self.world.whole_box)
        except InputError:
            raise InputError(
                f"this level has {self.world.whole_box.volume:,} voxels, too many to hold whole, "
                "so its route cannot be measured; ask for other measures or a smaller level"
            ) from None
        return self.world.region(*box)

    @functools.cached_property
    def survey(self) -> Survey:
        return Survey(self.region)

    @functools.cached_property
    def route(self) -> list[Cell]:
        return route(self.survey)


def _route_length(level: Subject) -> int:
    """A level that cannot be won has no route, and measures 0."""
    return max(len(level.route) - 1, 0)


ROUTE_LENGTH = Measure(_route_length, Needs.WHOLE, seeds_per_task=2)


def chosen_measures(names: str | Iterable[str], known: Mapping[str, Measure]) -> dict[str, Measure]:
    """The named measures, cheapest first. An unknown name is refused."""
    wanted = [names] if isinstance(names, str) else list(names)
    for name in wanted:
        if name not in known:
            # Part of a name, as in `halls` or `route`, is too short to count as a near spelling.
            stem = str(name).lower().removesuffix("s")
            containing = [each for each in known if stem in each]
            meant = containing[0] if len(containing) == 1 else str(name)
            raise InputError(f"there is no measure {quoted(name)}; {suggestion(meant, known)}")
    return {name: each for name, each in known.items() if name in wanted}


def most_needed(measures: Iterable[Measure]) -> Needs:
    return max((each.needs for each in measures), default=Needs.LAYOUT)


def measure(
    generator: "Generator",
    world: LevelWorld,
    names: str | Iterable[str] | None = None,
    plugins: Sequence[Any] = (),
) -> dict[str, float]:
    """The named measures of a world, or all of them. `plugins` are those that it was made with."""
    return measure_among(generator.measures(plugins), generator.subject_type, world, names)


def measure_among(
    known: Mapping[str, Measure],
    subject_type: type[Subject],
    world: LevelWorld,
    names: str | Iterable[str] | None,
) -> dict[str, float]:
    """`measure`, for a world whose measures depend on more than its plugins."""
    chosen = known if names is None else chosen_measures(names, known)
    level = subject_type(lambda: world, most_needed(chosen.values()))
    return {name: each.take(level) for name, each in chosen.items()}

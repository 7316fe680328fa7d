"""The dungeon's description, and the batches and search that come with it."""

from collections.abc import Iterable

from levelsmith.core.errors import InputError, quoted
from levelsmith.dungeon.blueprint import DungeonBlueprint
from levelsmith.dungeon.configuration import load_settings, settings_model, with_absolute_paths
from levelsmith.dungeon.measures import DungeonSubject, measures_for, measures_in
from levelsmith.dungeon.proof import check
from levelsmith.dungeon.settings import GENERATOR_VERSION
from levelsmith.dungeon.world import DungeonWorld, create_world
from levelsmith.quest import generators
from levelsmith.quest.generators.measures import measure_among
from levelsmith.voxel.region import Region


def _holds_a_whole_dungeon(region: Region) -> bool:
    return "flow" in region.about and "quest" in region.about


GENERATOR = generators.Generator(
    name="dungeon",
    noun="dungeon",
    version=GENERATOR_VERSION,
    settings_model=settings_model,
    load_settings=load_settings,
    create_world=create_world,
    check=check,
    has_made=_holds_a_whole_dungeon,
    measures=measures_for,
    blueprint_type=DungeonBlueprint,
    subject_type=DungeonSubject,
    with_absolute_paths=with_absolute_paths,
)

Match = generators.match_type(GENERATOR)
check_seeds = GENERATOR.bind(generators.check_seeds)
search = GENERATOR.bind(generators.search)


def measure(world: DungeonWorld, names: str | Iterable[str] | None = None) -> dict[str, float]:
    """The named measures of a world, or all of them."""
    if not isinstance(world, DungeonWorld):
        raise InputError(f"{quoted(world)} is no world; dungeon.create_world makes one of a seed")
    return measure_among(measures_in(world.theme), DungeonSubject, world, names)

"""The pyramid's description, and the batches and search that come with it."""

from collections.abc import Iterable

from levelsmith.core.errors import InputError, quoted
from levelsmith.core.files import user_path
from levelsmith.pyramid.blueprint import TombBlueprint
from levelsmith.pyramid.configuration import load_settings, settings_model
from levelsmith.pyramid.measures import TombSubject, measures_for
from levelsmith.pyramid.proof import check
from levelsmith.pyramid.proof.outline import outline_of
from levelsmith.pyramid.settings import GENERATOR_VERSION, Settings
from levelsmith.pyramid.world import PyramidWorld, create_world
from levelsmith.quest import generators
from levelsmith.voxel.region import Region


def _holds_a_whole_tomb(region: Region) -> bool:
    try:
        outline_of(region)
    except InputError:
        return False
    return "quest" in region.about


def _with_absolute_paths(settings: Settings) -> Settings:
    if not settings.terrain.heightmap:
        return settings
    heightmap = str(user_path(settings.terrain.heightmap).absolute())
    terrain = settings.terrain.model_copy(update={"heightmap": heightmap})
    return settings.model_copy(update={"terrain": terrain})


GENERATOR = generators.Generator(
    name="pyramid",
    noun="tomb",
    version=GENERATOR_VERSION,
    settings_model=settings_model,
    load_settings=load_settings,
    create_world=create_world,
    check=check,
    has_made=_holds_a_whole_tomb,
    measures=measures_for,
    blueprint_type=TombBlueprint,
    subject_type=TombSubject,
    with_absolute_paths=_with_absolute_paths,
)

Match = generators.match_type(GENERATOR)
check_seeds = GENERATOR.bind(generators.check_seeds)
search = GENERATOR.bind(generators.search)


def measure(world: PyramidWorld, names: str | Iterable[str] | None = None) -> dict[str, float]:
    """The named measures of a world, or all of them."""
    if not isinstance(world, PyramidWorld):
        raise InputError(f"{quoted(world)} is no world; pyramid.create_world makes one of a seed")
    # Of all that plugins add, only their kinds of room have measures.
    return generators.measure(GENERATOR, world, names, plugins=world.monument.kit.room_kinds)

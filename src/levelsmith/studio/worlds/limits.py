"""How large a tomb the studio takes on."""

import bisect
from collections.abc import Callable

from levelsmith.core.errors import InputError
from levelsmith.core.settings import limits
from levelsmith.pyramid import PyramidWorld, Settings, create_world, load_settings
from levelsmith.pyramid.settings import Shape
from levelsmith.studio.worlds.spec import TombSpec

LARGEST_TOMB = 100_000_000
MOST_MAZE_CELLS = 300_000

_LOWEST, _TALLEST = map(int, limits(Shape.model_fields["height"]))
# The ground decides how far the outside works reach, so a tomb may have more voxels than a slightly
# taller one. This many heights under the one that a search finds are each tried too.
_UNEVEN_HEIGHTS = 12


def maze_cells(world: PyramidWorld) -> int:
    """The cells of all its floors, which decide the time and memory that even one batch takes."""
    return sum((2 * world.plan.grid_radius(y) + 1) ** 2 for y in world.plan.floors)


def refuse_if_too_large_to_stream(world: PyramidWorld) -> None:
    if (cells := maze_cells(world)) > MOST_MAZE_CELLS:
        raise InputError(
            f"shape.height is {world.settings.shape.height}, which makes {cells:,} maze cells; the "
            f"studio serves up to {MOST_MAZE_CELLS:,}. Lower it or shape.half_width, or stream "
            "the tomb from Python"
        )


def refuse_if_too_large_to_hold(world: PyramidWorld) -> None:
    if (volume := world.whole_box.volume) > LARGEST_TOMB:
        raise InputError(
            f"shape.height is {world.settings.shape.height}, which makes {volume:,} voxels; "
            f"the studio works on up to {LARGEST_TOMB:,} at once. Lower it or "
            "shape.half_width, stream chunks, or use the command line"
        )


def heights_that_fit(spec: TombSpec, create: Callable[[TombSpec], PyramidWorld]) -> range:
    """The values of `shape.height` at which the studio holds this tomb whole."""

    def at_height(height: int) -> TombSpec:
        return spec.model_copy(update={"set": (*spec.set, f"shape.height={height}")})

    def settings_at(height: int) -> Settings:
        return load_settings(None, at_height(height).set)

    # Other settings only ever ask for more height, and size only ever for less.
    allowed = range(_LOWEST, _TALLEST)
    lowest = _LOWEST + bisect.bisect(allowed, False, key=lambda at: _passes(settings_at, at))
    terrain = create(at_height(lowest)).terrain

    def check_size(height: int) -> None:
        world = create_world(spec.seed, settings_at(height), terrain)
        refuse_if_too_large_to_stream(world)
        refuse_if_too_large_to_hold(world)

    def is_too_tall(height: int) -> bool:
        return not _passes(check_size, height)

    check_size(lowest)
    end = lowest + bisect.bisect(range(lowest, _TALLEST + 1), False, key=is_too_tall)
    nearly = range(max(lowest, end - _UNEVEN_HEIGHTS), end)
    return range(lowest, next(filter(is_too_tall, nearly), end))


def _passes(check: Callable[[int], object], height: int) -> bool:
    try:
        check(height)
    except InputError:
        return False
    return True

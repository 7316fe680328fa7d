"""How large a tomb the studio takes on, and the ranges of the settings that depend on others."""

import bisect
from collections.abc import Callable

from levelsmith.core.errors import InputError
from levelsmith.core.settings import limits
from levelsmith.pyramid import PyramidWorld
from levelsmith.pyramid.seals import Seals
from levelsmith.pyramid.settings import Shape
from levelsmith.studio.worlds.host import MOST_VOXELS, MOST_WEIGHT

# Takes a setting's value, and raises an `InputError` if that will not do.
Check = Callable[[int], object]

_LOWEST, _TALLEST = map(int, limits(Shape.model_fields["height"]))
_, _MOST_SEALS = map(int, limits(Seals.model_fields["count"]))
# The ground decides how far the outside works reach, so a tomb may have more voxels than a slightly
# taller one. This many heights under the one that a search finds are each tried too.
_UNEVEN_HEIGHTS = 12


def maze_cells(world: PyramidWorld) -> int:
    """The cells of all its floors, which decide the time and memory that even one batch takes."""
    return sum((2 * world.plan.grid_radius(y) + 1) ** 2 for y in world.plan.floors)


def refuse_if_too_large_to_stream(world: PyramidWorld) -> None:
    if (cells := maze_cells(world)) > MOST_WEIGHT:
        raise InputError(
            f"shape.height is {world.settings.shape.height}, which makes {cells:,} maze cells; the "
            f"studio serves up to {MOST_WEIGHT:,}. Lower it or shape.half_width, or stream "
            "the tomb from Python"
        )


def refuse_if_too_large_to_hold(world: PyramidWorld) -> None:
    if (volume := world.whole_box.volume) > MOST_VOXELS:
        raise InputError(
            f"shape.height is {world.settings.shape.height}, which makes {volume:,} voxels; "
            f"the studio works on up to {MOST_VOXELS:,} at once. Lower it or "
            "shape.half_width, stream chunks, or use the generate command"
        )


def lowest_height(check_settings: Check) -> int:
    """The other settings only ever ask for more height, so a bisection finds the least."""
    return _first_to_pass(check_settings, range(_LOWEST, _TALLEST))


def heights_that_fit(lowest: int, check_size: Check, check_seals: Check) -> range:
    """Size only ever asks for less height, and seals only ever for more."""
    check_size(lowest)
    end = _first_to_fail(check_size, range(lowest, _TALLEST + 1))
    just_under = range(max(lowest, end - _UNEVEN_HEIGHTS), end)
    end = next((height for height in just_under if not _passes(check_size, height)), end)
    check_seals(end - 1)
    return range(_first_to_pass(check_seals, range(lowest, end)), end)


def seal_counts_that_fit(check_count: Check) -> range:
    check_count(0)
    return range(_first_to_fail(check_count, range(_MOST_SEALS + 1)))


def _first_to_pass(check: Check, values: range) -> int:
    return values.start + bisect.bisect(values, False, key=lambda value: _passes(check, value))


def _first_to_fail(check: Check, values: range) -> int:
    return values.start + bisect.bisect(values, False, key=lambda value: not _passes(check, value))


def _passes(check: Check, value: int) -> bool:
    try:
        check(value)
    except InputError:
        return False
    return True

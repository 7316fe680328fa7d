"""Which levels of an earlier generator version this one still makes, and grades, alike.

Version 2 changed the grades of levels that have several solutions, or pieces that turn. Only the
`difficulty` setting lets a grade shape a level.
"""

from levelsmith.puzzle.level import Level, Origin
from levelsmith.puzzle.settings import GENERATOR_VERSION


def is_made_alike(origin: Origin) -> bool:
    """Whether this version makes the same pieces from the origin as its own version did."""
    if origin.generator_version == 1:
        return origin.settings.difficulty is None or origin.settings.moves == "slide"
    return origin.generator_version == GENERATOR_VERSION


def is_graded_alike(level: Level) -> bool:
    """Whether this version gives the level the same grade as the version that graded it."""
    if level.graded_by == 1:
        return level.moves == "slide" and level.origin is not None and level.origin.settings.steered
    return level.graded_by == GENERATOR_VERSION

"""The nine phases, and the features that they hold: short functions that each draw one part."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, get_args

from levelsmith.core.errors import InputError, quoted, suggestion
from levelsmith.core.plugins import GeneratorPart
from levelsmith.pyramid.floors.layout import Floor
from levelsmith.pyramid.settings import Settings
from levelsmith.pyramid.site import Site
from levelsmith.voxel.painting.painter import Painter

Phase = Literal[
    "mass", "interior", "river", "entrance", "seal", "liner", "fluids", "lights", "dressing"
]
PHASES: tuple[Phase, ...] = get_args(Phase)

Toggle = Callable[[Settings], bool]


@dataclass(frozen=True)
class Feature(GeneratorPart):
    phase: Phase
    draw: Callable[[Any, Painter], None]
    on_site: bool
    """Whether it is drawn once, from the `Site`."""
    on_floors: bool
    """Whether it is drawn for each `Floor`."""
    when: Toggle | None = None
    """Whether it is drawn. If not, its space is still reserved, so that nothing else moves."""
    salt: str | None = None
    """What its draws are keyed by, so that no other feature can shift them.

    By default it is the function's name. Give the old name to rename one and keep its draws.
    """

    @property
    def name(self) -> str:
        return self.draw.__name__ if self.salt is None else self.salt


def feature(
    phase: Phase, when: Toggle | None = None, *, salt: str | None = None
) -> Callable[[Callable[[Site, Painter], None]], Feature]:
    """Make a feature of a function that draws once for the whole monument."""
    _check(phase)
    return lambda draw: Feature(phase, draw, on_site=True, on_floors=False, when=when, salt=salt)


def floor_feature(
    phase: Phase, when: Toggle | None = None, *, salt: str | None = None
) -> Callable[[Callable[[Floor, Painter], None]], Feature]:
    """Make a feature of a function that draws for each floor."""
    _check(phase)
    return lambda draw: Feature(phase, draw, on_site=False, on_floors=True, when=when, salt=salt)


def _check(phase: object) -> None:
    if callable(phase):
        raise InputError('a feature needs its phase, as in @feature("dressing")')
    if phase not in PHASES:
        raise InputError(f"there is no phase {quoted(phase)}; {suggestion(str(phase), PHASES)}")

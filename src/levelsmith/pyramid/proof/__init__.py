"""The proof of a tomb: the rules of every quest, and some of the pyramid's own."""

import functools

from levelsmith.core.errors import InputError, quoted
from levelsmith.pyramid.proof.outline import outline_of
from levelsmith.pyramid.proof.rules import TOMB_RULES, is_inside
from levelsmith.pyramid.proof.shell import shell_is_whole
from levelsmith.pyramid.world import PyramidWorld
from levelsmith.quest import Survey, Verdict
from levelsmith.quest.proof import verdict_on
from levelsmith.voxel.region import Region


def check(tomb: PyramidWorld | Region | Survey) -> Verdict:
    """Prove a world, or a region that holds a whole tomb, such as one that was edited or loaded."""
    if isinstance(tomb, PyramidWorld):
        tomb = tomb.whole()
    if not isinstance(tomb, Region | Survey):
        raise InputError(f"{quoted(tomb)} is no world or region; voxel.load reads a saved one")
    outline = outline_of(tomb if isinstance(tomb, Region) else tomb.region)
    survey = Survey(tomb) if isinstance(tomb, Region) else tomb
    failures = [failure for rule in TOMB_RULES for failure in rule(survey, outline)]
    failures += shell_is_whole(survey.region, outline)
    return verdict_on(survey, failures, functools.partial(is_inside, outline))


def require_playable(tomb: PyramidWorld | Region | Survey) -> None:
    """Raise an `UnplayableError` that lists the failures, if the tomb has any."""
    check(tomb).require()

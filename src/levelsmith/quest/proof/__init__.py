"""The proof that a level can be played. It reads the finished voxels, never a layout."""

from collections.abc import Callable, Iterable, Iterator

from levelsmith.quest.definition import Quest
from levelsmith.quest.proof import rules
from levelsmith.quest.proof.search.budget import BUDGET, OutOfBudgetError
from levelsmith.quest.proof.skips import cannot_be_skipped
from levelsmith.quest.proof.soundness import SOUNDNESS
from levelsmith.quest.proof.survey import Survey
from levelsmith.quest.proof.verdict import Failure, Verdict
from levelsmith.voxel.box import Cell
from levelsmith.voxel.region import Region

__all__ = ["BUDGET", "check", "verdict_on"]


def check(region: Region, quest: Quest | None = None, *, budget: int = BUDGET) -> Verdict:
    """Prove a region's own quest, or another, by the rules that hold for every level."""
    return verdict_on(Survey(region, quest, budget))


def verdict_on(
    survey: Survey,
    further: Iterable[Failure] = (),
    is_in_level: Callable[[Cell], bool] = lambda cell: True,
) -> Verdict:
    """With the failures of a generator's own rules. To be stranded outside the level is no loss."""
    failures = [*_of_play(survey, is_in_level), *further]
    failures += [failure for rule in SOUNDNESS for failure in rule(survey.region)]
    # A generator's rule may find again what a general one has found.
    distinct = {(each.rule, each.place, each.cell): each for each in reversed(failures)}
    seed = str(survey.region.about.get("seed", ""))
    return Verdict(seed, len(survey.places), tuple(reversed(distinct.values())))


def _of_play(survey: Survey, is_in_level: Callable[[Cell], bool]) -> Iterator[Failure]:
    if not len(survey.moves.indices):
        yield Failure("unwinnable", "the start", survey.quest.start, "a body cannot stand there")
        return
    yield from rules.gates_fill_doorways(survey)
    try:
        yield from rules.can_be_won(survey)
        yield from rules.cannot_be_lost(survey, is_in_level)
        yield from rules.is_complete(survey)
        yield from cannot_be_skipped(survey)
    except OutOfBudgetError:
        problem = "its keys and doors allow too many plays to search, so it is not proved"
        yield Failure("unknown", "the quest", survey.quest.start, problem)

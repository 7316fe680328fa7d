"""Checking a build: a map that someone made in Minecraft, Luanti or MagicaVoxel.

Unlike a generated level it has no ground round it and promises nothing, so it is first placed on a
site, and what would be a generator's fault, such as loose water, is only noted.
"""

from collections.abc import Iterator

from levelsmith.quest.body import Body
from levelsmith.quest.builds.ends import check_cells_of, chosen_start, landing_of
from levelsmith.quest.builds.notes import notes_on
from levelsmith.quest.builds.pits import pits_of
from levelsmith.quest.builds.report import Report
from levelsmith.quest.builds.site import Ground, Site
from levelsmith.quest.definition import Quest
from levelsmith.quest.proof import BUDGET, verdict_on
from levelsmith.quest.proof.survey import Survey
from levelsmith.quest.proof.verdict import Failure, Verdict
from levelsmith.voxel.box import Cell
from levelsmith.voxel.region import Region

__all__ = ["Ground", "Report", "check_build", "is_build"]


def is_build(region: Region) -> bool:
    """Whether it came from another tool's file, directly or by way of an `.npz`."""
    source = region.about.get("source")
    return isinstance(source, dict) and "format" in source and "quest" not in region.about


def check_build(
    build: Region,
    quest: Quest | None = None,
    *,
    start: Cell | None = None,
    goal: Cell | None = None,
    body: Body | None = None,
    ground: Ground = "auto",
    budget: int = BUDGET,
) -> Report:
    """Prove a quest in a build, or else a walk from `start` to `goal` for `body`.

    Without a start, one is chosen. Without a goal, the player must always get back to the start.
    """
    site = Site(build, quest.body if quest else body or Body(), ground)
    has_goal, start_in_words = quest is not None or goal is not None, ""
    if quest is None:
        if start is None:
            start, start_in_words = chosen_start(site)
        quest = Quest(start, goal or landing_of(site, start) or start, body=site.body)
    check_cells_of(quest, site)
    survey = Survey(site.region, quest, budget)
    failures = tuple(_failures_of_play(survey, site) if has_goal else pits_of(survey, site))

    reached = survey.moves.indices
    if quest.gates and not any(failure.rule == "unknown" for failure in failures):
        reached = reached[survey.reached_cells()]
    is_reached = site.are_among(site.floor, reached)
    is_entered = site.are_among(site.indoor_floor, reached)
    return Report(
        site,
        survey,
        Verdict("", 0, failures),
        has_goal,
        start_in_words,
        reached=int(is_reached.sum()),
        reached_indoors=int(is_entered.sum()),
        notes=tuple(notes_on(survey, site, site.indoor_floor[~is_entered])),
    )


def _failures_of_play(survey: Survey, site: Site) -> Iterator[Failure]:
    is_solid = site.region.palette.table(lambda material: material.kind == "solid")
    for gate in survey.quest.gates:
        if not is_solid[site.region.part(gate.box).voxels].any():
            yield Failure("gate", gate.id, gate.lo, "nothing solid is there, so it shuts no way")
    for failure in verdict_on(survey, is_in_level=site.is_within).failures:
        if failure.rule != "fluid":
            yield failure

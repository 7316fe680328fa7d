"""Plays as walks: the cells that a player passes from one step to the next."""

from collections.abc import Sequence

from levelsmith.quest.proof.plays import Step, play_into
from levelsmith.quest.proof.search.budget import OutOfBudgetError
from levelsmith.quest.proof.survey import Survey
from levelsmith.voxel.box import Cell


def winning_play(survey: Survey) -> tuple[Step, ...] | None:
    """A shortest play that reaches the goal with no secret. None if no such play is found."""
    try:
        search, goal = survey.search.without_secrets, survey.map.goal
        if goal is None or goal not in search.reached:
            return None
        return play_into(search, goal)
    except OutOfBudgetError:
        return None


def route(survey: Survey) -> list[Cell]:
    """A walk from the start to the goal that fetches what it needs; none if it cannot be won.

    It makes no detour for veins, of which a player takes whichever lie on the way.
    """
    if (play := winning_play(survey)) is None:
        return []
    veins = {pickup.id for pickup in survey.quest.pickups if pickup.source == "vein"}
    return walk_of(survey, [step for step in play if step.id not in veins], survey.quest.goal)


def walk_of(survey: Survey, play: Sequence[Step], end: Cell | None = None) -> list[Cell]:
    """The cells from the start through each step, and on to `end` if one can walk there.

    Between two pickups it is a shortest walk, by any gate that the play has opened by the second.
    """
    numbers = {gate.id: number for number, gate in enumerate(survey.quest.gates)}
    shut = set(numbers.values())
    cells = survey.moves.cells([0]) if len(survey.moves.indices) else [survey.quest.start]

    def walk_to(cell: Cell) -> None:
        cells.extend(survey.moves.with_shut(shut).path(cells[-1], cell)[1:])

    for step in play:
        if step.action == "open":
            shut.discard(numbers[step.id])
        if step.action in ("take", "jump") or (end is None and step is play[-1]):
            walk_to(step.cell)
            cells.extend([step.landing] if step.landing else [])
    if end is not None:
        walk_to(end)
    return cells

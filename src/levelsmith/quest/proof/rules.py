"""The rules of a playable level. Each gives its failures, with a shortest play for each."""

import itertools
from collections.abc import Callable, Iterator

from levelsmith.quest.places import name_of, whereabouts
from levelsmith.quest.proof.plays import Step, play_ending_in, play_into
from levelsmith.quest.proof.search import Act, Search
from levelsmith.quest.proof.survey import Survey
from levelsmith.quest.proof.verdict import MOST_OF_A_RULE, Failure
from levelsmith.quest.proof.zone_map import Passage
from levelsmith.voxel.box import Cell
from levelsmith.voxel.promises import Gate, Pickup


def can_be_won(survey: Survey) -> Iterator[Failure]:
    """Some play reaches the goal, and needs no secret to do so."""
    quest, goal, search = survey.quest, survey.map.goal, survey.search.without_secrets
    if goal not in search.reached:
        reason, play = _Obstacles(survey, search).before(quest.goal)
        yield Failure("unwinnable", "the goal", quest.goal, f"it cannot be reached{reason}", play)


def cannot_be_lost(survey: Survey, counts: Callable[[Cell], bool]) -> Iterator[Failure]:
    """The goal can still be reached after any play. Only a loss at a cell that `counts` is one."""
    if survey.map.goal not in survey.search.without_secrets.reached:
        return
    search, failures = survey.search, []
    losing = ((state, act) for state, act in search.losing_acts() if counts(_cell_of(act)))
    for state, act in itertools.islice(losing, MOST_OF_A_RULE):
        cell, play = _cell_of(act), play_ending_in(search, state, act)
        place = whereabouts(cell, survey.places)
        failures.append(Failure("trap", place, cell, "the goal can no longer be reached", play))
    yield from sorted(failures, key=lambda failure: len(failure.play))


def _cell_of(act: Act) -> Cell:
    match act:
        case Passage(arrives=cell) | Gate(lo=cell) | Pickup(position=cell):
            return cell


def is_complete(survey: Survey) -> Iterator[Failure]:
    """Every place and every pickup is reached in some play."""
    wanted = [(name_of(place), place.position) for place in survey.places]
    wanted += [(f"the {each.item} ({each.id})", each.position) for each in survey.quest.pickups]
    obstacles = _Obstacles(survey, survey.search)
    for name, cell in wanted:
        if survey.zone_at(cell) not in survey.search.reached:
            reason, play = obstacles.before(cell)
            yield Failure("unreached", name, cell, f"it cannot be reached{reason}", play)


def barred_passage(search: Search, zone: int) -> Passage:
    """The first passage that no play takes on the way to a zone that none reaches."""
    return next(each for each in search.zones.usual_way_to(zone) if each.end not in search.reached)


class _Obstacles:
    """Says what stands between the start and a cell that no play reaches."""

    def __init__(self, survey: Survey, search: Search) -> None:
        self._survey, self._search = survey, search
        self._explained: dict[Passage, tuple[str, tuple[Step, ...]]] = {}

    def before(self, cell: Cell) -> tuple[str, tuple[Step, ...]]:
        """The end of a sentence, and a play that leads up to the obstacle."""
        if (zone := self._survey.zone_at(cell)) is None:
            return " from the start, even with every gate open", ()
        barred = barred_passage(self._search, zone)
        if barred not in self._explained:
            # Of several gates in one doorway, a secret is the surest to have stayed shut.
            gate = max(barred.gates, key=lambda gate: gate.is_secret)
            play = play_into(self._search, barred.start)
            self._explained[barred] = f": {self._why_shut(gate)}", play
        return self._explained[barred]

    def _why_shut(self, gate: Gate) -> str:
        if gate.is_secret:
            return f"the only way is through {gate.id}, and no win may depend on a secret"
        needs = f"{gate.id} needs {gate.count} {gate.needs}"
        if not any(pickup.item == gate.needs for pickup in self._survey.quest.pickups):
            return f"{needs}, which no pickup gives"
        return f"{needs}, and no play comes to it with {'one' if gate.count == 1 else 'so much'}"


def gates_fill_doorways(survey: Survey) -> Iterator[Failure]:
    """The walk takes opening a gate only to add ways, which is not so if one can stand on it."""
    for number, cell in survey.walk.atop_gates.items():
        gate = survey.quest.gates[number]
        problem = f"it fills no upright doorway, since one can stand on it at {cell}"
        yield Failure("gate", gate.id, gate.lo, problem)

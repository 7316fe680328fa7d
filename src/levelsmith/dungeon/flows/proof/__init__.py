"""The proof of a flow: the quest's own search, with its findings told in rooms, keys and links."""

from collections.abc import Sequence
from typing import NoReturn

from levelsmith.core.errors import InputError
from levelsmith.dungeon.flows.definition import Flow
from levelsmith.dungeon.flows.proof.chart import Chart
from levelsmith.quest.proof.plays import Step, play_ending_in, play_into
from levelsmith.quest.proof.rules import barred_passage
from levelsmith.quest.proof.search import Search
from levelsmith.quest.proof.search.budget import BUDGET, Budget, OutOfBudgetError
from levelsmith.quest.proof.search.choices import Choices
from levelsmith.quest.proof.search.deeds import Deeds
from levelsmith.quest.proof.skips import skips_of

# The proof of the voxels has more to search, and must not run out where this one did not.
_BUDGET = BUDGET // 2
_MOST_STEPS_TOLD = 16


def prove(flow: Flow) -> None:
    """Raise an `InputError`, with a play that shows the fault, unless the flow is sound."""
    chart = Chart(flow)
    _check_joined(chart)
    deeds = Deeds(chart.map)
    try:
        search = Search(deeds, Choices(deeds), Budget(_BUDGET))
        _check_can_be_won(chart, search)
        _check_cannot_be_lost(chart, search)
        _check_complete(chart, search)
        _check_cannot_be_skipped(chart, search)
    except OutOfBudgetError:
        raise InputError(
            "the flow allows too many plays to prove; leave fewer doors for small keys, secrets "
            "and drops with no way back open to a player at one time"
        ) from None


def _check_joined(chart: Chart) -> None:
    flow, joined = chart.flow, chart.map.ways_from(chart.map.start)
    for name in (flow.goal, *flow.numbers):
        if chart.zone_of[flow.numbers[name]] not in joined:
            fault = "the flow cannot be won" if name == flow.goal else f"no play enters {name}"
            raise InputError(f"{fault}: no links lead from {flow.start} to {name}")


def _check_can_be_won(chart: Chart, search: Search) -> None:
    goal = chart.zone_of[chart.flow.numbers[chart.flow.goal]]
    if goal not in search.without_secrets.reached:
        fault = "the flow cannot be won" + " without a secret" * (goal in search.reached)
        _refuse_as_barred(chart, search.without_secrets, goal, fault)


def _check_cannot_be_lost(chart: Chart, search: Search) -> None:
    for state, act in search.losing_acts():
        outcome = f"now {chart.flow.goal} cannot be reached"
        if search.without_secrets is not search:
            outcome += " by any way that is not secret"
        _refuse(chart, "the flow can be lost", play_ending_in(search, state, act), outcome)


def _check_complete(chart: Chart, search: Search) -> None:
    for room, zone in zip(chart.flow.rooms, chart.zone_of, strict=False):
        if zone not in search.reached:
            _refuse_as_barred(chart, search, zone, f"no play enters {room.name}")


def _check_cannot_be_skipped(chart: Chart, search: Search) -> None:
    for skip in skips_of(search):
        link = chart.link_at(skip.cell)
        fault = f"a secret leads past the lock on {link}"
        outcome = f"now you are behind that lock without using {link.needs}"
        _refuse(chart, fault, skip.play, outcome)


def _refuse_as_barred(chart: Chart, search: Search, zone: int, fault: str) -> NoReturn:
    barred = barred_passage(search, zone)
    link = chart.link_at(barred.leaves)
    if barred.is_secret:
        reason = f"{link} is secret, and no win may depend on a secret"
    else:
        rooms = [
            room.name for room in chart.flow.rooms for each in room.holds if each.item == link.needs
        ]
        amount, them = (f"{link.count} of ", "so many") if link.count > 1 else ("", "it")
        reason = (
            f"{link} needs {amount}{link.needs} (in {_some_of(rooms)}), "
            f"and no play comes there with {them}"
        )
    _refuse(chart, fault, play_into(search, barred.start), reason)


def _refuse(chart: Chart, fault: str, play: Sequence[Step], outcome: str) -> NoReturn:
    steps = [_told(chart, step) for step in play if step.action != "walk"]
    if (untold := len(steps) - _MOST_STEPS_TOLD) > 1:
        steps[:untold] = [f"play {untold} steps"]
    lines = [f"start in {chart.flow.start}", *steps, outcome]
    raise InputError("\n  ".join([f"{fault}:", *lines]))


def _told(chart: Chart, step: Step) -> str:
    if step.action == "take":
        return f"take {step.item} in {chart.room_at(step.cell)}"
    link = chart.link_at(step.cell)
    if step.action == "drop":
        return f"go one way from {link.from_} to {link.to}"
    if not step.item:
        return f"find the secret between {link.from_} and {link.to}"
    return f"{'spend' if link.consumes else 'use'} {step.item} on {link}"


def _some_of(rooms: list[str]) -> str:
    names = list(dict.fromkeys(rooms))
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")

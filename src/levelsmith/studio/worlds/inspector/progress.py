"""The winning play, step by step along its route, with what lies open after each step."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.quest import Survey
from levelsmith.quest.routes import winning_play
from levelsmith.voxel.box import Box, Cell
from levelsmith.voxel.storeys import Storey, storeys_in
from levelsmith.voxel.walking.moves import cells_at

NEVER, NO_GROUND = 0xFFFE, 0xFFFF
"""In place of a step: the winning play leaves this shut; no one can stand near here."""

# Walls, pools and furniture go with ground that is this near.
_REACH = 4

StepNumbers = NDArray[np.uint16]


class RouteStep(NamedTuple):
    action: str
    """`start`, `take`, `open` or `arrive`."""
    move: int
    """Where on the route it is done."""
    id: str = ""


def progress_of(survey: Survey, route: Sequence[Cell]) -> dict[str, Any] | None:
    """There is none for a level that cannot be won.

    Each of the `places` has the first `step` after which one can walk there. Each of the `storeys`
    has the same for every column between the corners `lo` and `hi`, which are (x, z).
    """
    if not route:
        return None
    deeds = sorted([*_takings(survey, route), *_openings(survey, route)], key=lambda it: it.move)
    steps = [RouteStep("start", 0), *deeds, RouteStep("arrive", len(route) - 1)]
    opens = _first_steps(survey, steps)
    numbers = [survey.moves.number(place.position) for place in survey.places]
    return {
        "steps": [step._asdict() for step in steps],
        "places": [
            {"position": place.position, "step": int(opens[number])}
            for place, number in zip(survey.places, numbers, strict=True)
            if number is not None and opens[number] != NEVER
        ],
        "lo": survey.moves.box.lo[::2],
        "hi": survey.moves.box.hi[::2],
        "storeys": [
            {"name": storey.name, "bottom": storey.bottom, "runs": _runs(plan)}
            for storey, plan in _plans(survey, opens)
        ],
    }


def _takings(survey: Survey, route: Sequence[Cell]) -> Iterator[RouteStep]:
    """The route makes no detour for veins, so they are no steps."""
    veins = {pickup.id for pickup in survey.quest.pickups if pickup.source == "vein"}
    move = 0
    for step in winning_play(survey) or ():
        if step.action == "take" and step.id not in veins and step.cell in route[move:]:
            move = route.index(step.cell, move)
            yield RouteStep("take", move, step.id)


def _openings(survey: Survey, route: Sequence[Cell]) -> Iterator[RouteStep]:
    """A gate is opened when the route first comes to it."""
    moves, gates_of = survey.moves, defaultdict(list)
    starts, crossings, gates = moves.through_gates.T
    ends = moves.ends[crossings]
    for start, end, gate in zip(moves.cells(starts), moves.cells(ends), gates, strict=True):
        gates_of[start, end].append(survey.quest.gates[gate].id)
    opened = set()
    for move, stride in enumerate(itertools.pairwise(route)):
        for gate in gates_of.get(stride, ()):
            if gate not in opened:
                opened.add(gate)
                yield RouteStep("open", move, gate)


def _first_steps(survey: Survey, steps: Sequence[RouteStep]) -> StepNumbers:
    """For each of the survey's cells, the first step after which one can walk there."""
    opens = np.full(len(survey.moves.indices), NEVER, np.uint16)
    opened: set[str] = set()
    reached: set[int] = set()
    for number, step in enumerate(steps):
        if step.action == "open":
            opened.add(step.id)
        elif step.action != "start":
            continue
        zones = survey.map.ways_from(
            survey.map.start, lambda passage: all(gate.id in opened for gate in passage.gates)
        )
        opens[survey.cells_in(zones.keys() - reached)] = number
        reached.update(zones)
    return opens


def _plans(survey: Survey, opens: StepNumbers) -> Iterator[tuple[Storey, StepNumbers]]:
    """Each storey from above, indexed [z, x]. A level with no storeys counts as one."""
    box = survey.moves.box
    storeys = storeys_in(survey.region.about) or [Storey("", "", 0, box.lo[1], box.lo[1])]
    x, y, z = cells_at(box, survey.moves.indices).T
    storey_of = (np.searchsorted([each.bottom for each in storeys], y) - 1).clip(0)
    rooms = [
        (place, survey.moves.number(place.position))
        for place in survey.places
        if place.kind == "room" and {"lo", "hi"} <= place.data.keys()
    ]
    for number, storey in enumerate(storeys):
        here = np.flatnonzero(storey_of == number)
        # Of the cells in one column, the one nearest the slab is what a map shows.
        here = here[np.argsort(np.abs(y[here] - storey.slab - 1), kind="stable")]
        columns = (z[here] - box.lo[2]) * box.shape[2] + x[here] - box.lo[0]
        columns, nearest = np.unique(columns, return_index=True)
        plan = np.full(box.shape[1:], NO_GROUND, np.uint16)
        plan.flat[columns] = opens[here[nearest]]
        plan = _spread(plan)
        # The middle of a wide pool or chasm is far from any ground, and goes with its room.
        for room, cell in rooms:
            if cell is not None and storey_of[cell] == number:
                part = plan[Box(room.lo, room.hi).slices(box.lo)[1:]]
                part[part == NO_GROUND] = opens[cell]
        yield storey, plan


def _spread(plan: StepNumbers) -> StepNumbers:
    for _ in range(_REACH):
        padded = np.pad(plan, 1, constant_values=NO_GROUND)
        across = np.minimum.reduce([padded[:, :-2], padded[:, 1:-1], padded[:, 2:]])
        earliest_beside = np.minimum.reduce([across[:-2], across[1:-1], across[2:]])
        plan = np.where(plan == NO_GROUND, earliest_beside, plan)
    return plan


def _runs(plan: StepNumbers) -> list[list[int]]:
    """Row after row, as pairs of a step and how many columns in a row have it."""
    steps = plan.ravel()
    firsts = np.flatnonzero(np.r_[True, steps[1:] != steps[:-1]])
    pairs: list[list[int]] = np.c_[steps[firsts], np.diff(firsts, append=len(steps))].tolist()
    return pairs

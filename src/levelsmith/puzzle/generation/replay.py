"""Making a generated level again from what it stores, whole or cell by cell."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from levelsmith.core.errors import InputError
from levelsmith.puzzle.generation.candidates import Candidates, run_steps
from levelsmith.puzzle.generation.signatures import UNFIT
from levelsmith.puzzle.generation.steering import check_steerable, make_candidates
from levelsmith.puzzle.generation.versions import is_made_alike
from levelsmith.puzzle.level import WHOLE, Level, Origin, check_one_level
from levelsmith.puzzle.pack import Pack
from levelsmith.puzzle.parts import PIECE
from levelsmith.puzzle.settings import GENERATOR_VERSION

LAST_CANDIDATE = 2**53 - 1


class Placement(NamedTuple):
    """One event of generation: in step 1, 2, 3 or 4, a piece gets some quarters of a cell."""

    step: int
    piece: int
    x: int
    y: int
    quarters: int


def remake(level: Level | Origin) -> Level:
    """The level that a stored seed, candidate and settings make. Stored pieces play no part."""
    origin, made = _replay(level)
    [again] = Pack(origin.seed, origin.settings, np.array([made.first]), made.parts, made.grades)
    # The grade was just given by this version, so a graded level must name this version.
    return again if again.grade else replace(again, origin=origin)


def placement_order(level: Level | Origin) -> list[Placement]:
    """How a generated level was built, event by event.

    Steps 1 to 3 place whole cells. Each event of step 4 takes quarters from the piece that held the
    cell, and takes all four if steering moved the cell.
    """
    origin, made = _replay(level)
    settings = origin.settings
    started = settings.blocks * (2 if settings.starts_with_pairs else 1)
    step_ends = (started, int(made.placed_by_step_two[0]))
    grown = run_steps(origin.seed, settings, range(made.first, made.first + 1))
    rows = made.parts[0].tolist()
    placements, moved = [], []
    for slot, (x, y, grower, _) in enumerate(grown.parts[0, : settings.area].tolist()):
        step = 1 + sum(slot >= end for end in step_ends)
        placements.append(Placement(step, grower, x, y, WHOLE))
        if rows[slot][PIECE] != grower:
            moved.append(Placement(4, rows[slot][PIECE], x, y, WHOLE))
    cuts = [Placement(4, piece, x, y, held) for x, y, piece, held in rows[settings.area :] if held]
    return placements + moved + cuts


def _replay(level: Level | Origin) -> tuple[Origin, Candidates]:
    if not isinstance(level, Origin):
        check_one_level(level)
    origin = level.origin if isinstance(level, Level) else level
    if origin is None:
        raise InputError("the level stores no seed, so it cannot be made again")
    if not is_made_alike(origin):
        raise InputError(
            f"the level comes from generator version {origin.generator_version}, "
            f"and this is version {GENERATOR_VERSION}, so it cannot be made again"
        )
    if origin.settings.steered:
        check_steerable(origin.settings)
    number = origin.candidate
    if not 0 <= number <= LAST_CANDIDATE:
        raise InputError(f"candidate is {number}; it must be from 0 to {LAST_CANDIDATE:,}")
    made = make_candidates(origin.seed, origin.settings, range(number, number + 1))
    if made.signatures[0] == UNFIT:
        shortfall = "does not meet" if origin.settings.steered else "has too few cuts for"
        raise InputError(f"candidate {number} {shortfall} its settings, so it is no level")
    return origin, made

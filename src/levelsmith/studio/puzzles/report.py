"""All that the editor says of a level, found within a bounded search."""

import contextlib
import json
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Literal

from pydantic import BaseModel, Field

from levelsmith import puzzle
from levelsmith.core.errors import InputError
from levelsmith.export.puzzles.text import level_lines
from levelsmith.puzzle import Level
from levelsmith.puzzle.checks import Fault, cover_faults, cover_problems, piece_faults
from levelsmith.puzzle.solver.answers import in_solved_position
from levelsmith.puzzle.solver.board import board_of, parts_of
from levelsmith.puzzle.solver.search import Search
from levelsmith.studio.puzzles import limits
from levelsmith.studio.puzzles.requests import Part

_UNKNOWN_CLAIM = re.compile(r"whether [a-z ]+ is unknown")
_NAMED_PIECE = re.compile(r"piece (\d+)")
_NAMED_CELL = re.compile(r"cell \((\d+), (\d+)\)")


class Outcome(BaseModel):
    problems: list[str] = Field(description="What keeps the level from passing `puzzle check`.")
    undecided: list[str] = Field(
        description="Those of the problems that are claims neither proved nor disproved."
    )
    notes: list[str] = Field(description="What else was left open, or why nothing solves it.")


class Mark(BaseModel):
    text: str = Field(description="One of the problems or notes.")
    pieces: list[int] = Field(description="The indices of the pieces that it is about, from 0.")
    cells: list[Part]


class Report(Outcome):
    marks: list[Mark] = Field(default=[], description="Where the problems and notes point.")
    status: Literal["solved", "unsolvable", "unknown"] = "unknown"
    solutions: int = Field(default=0, description="The tilings found. All of them if `complete`.")
    distinct: int = Field(default=0, description="Those that are no turn of another.")
    complete: bool = False
    grade: dict[str, Any] | None = None
    code: str | None = None
    solution: dict[str, Any] | None = Field(
        default=None, description="The level solved, if its pieces do not lie so already."
    )


def outcomes_of(levels: Iterable[Level]) -> list[Outcome]:
    """The outcomes of as many of the levels as there is time for, and of one at least."""
    deadline, outcomes = limits.Deadline(limits.SECONDS_TO_CHECK), []
    with contextlib.suppress(limits.OutOfTimeError):
        for level in levels:
            outcomes.append(_outcome_of(level))
            deadline(len(outcomes))
    return outcomes


def _outcome_of(level: Level) -> Outcome:
    unchecked = []
    try:
        if level.origin:
            limits.check_settings(level.origin.settings)
    except InputError:
        level = replace(level, origin=None)
        unchecked.append("its seed was not checked: the studio makes no level so large")
    if level.grade and not limits.can_grade(level):
        level = replace(level, grade=None)
        unchecked.append("its grade was not checked: the studio grades no level so large")
    verdict = puzzle.check(level, limits.steps_for(level))
    unknown = list(filter(_UNKNOWN_CLAIM.match, verdict.problems))
    return Outcome(
        problems=verdict.problems + unchecked, undecided=unknown + unchecked, notes=verdict.notes
    )


def report_on(level: Level) -> Report:
    marks = [_mark_of_fault(fault) for fault in piece_faults(level) + cover_faults(level)]
    report = Report(**dict(_outcome_of(level)), marks=marks)
    with contextlib.suppress(InputError):
        report.code = puzzle.to_code(level)
    try:
        _add_solutions(report, level, limits.steps_for(level))
    except InputError as error:
        report.notes.append(str(error))
    return report


def _mark_of_fault(fault: Fault) -> Mark:
    held: Counter[tuple[int, int]] = Counter()
    for x, y, side in fault.quarters:
        held[x, y] |= 1 << side
    cells = [Part(x=x, y=y, quarters=quarters) for (x, y), quarters in sorted(held.items())]
    return Mark(text=fault.sentence, pieces=fault.pieces, cells=cells)


def _mark_of_reason(reason: str) -> Mark:
    """The solver gives its reason as a sentence alone, in which pieces count from 1."""
    pieces = [int(number) - 1 for number in _NAMED_PIECE.findall(reason)]
    cells = [Part(x=int(x), y=int(y)) for x, y in _NAMED_CELL.findall(reason)]
    return Mark(text=reason, pieces=pieces, cells=cells)


def _add_solutions(report: Report, level: Level, budget: int) -> None:
    lies_solved = not cover_problems(level)
    if lies_solved:
        report.status, report.solutions, report.distinct = "solved", 1, 1
    answer = puzzle.solve(level, budget=budget)
    if answer.solution is None:
        report.complete = answer.status == "unsolvable"
        report.status = "solved" if lies_solved else answer.status
        report.notes.append(str(answer.reason))
        mark = _mark_of_reason(str(answer.reason))
        if mark.pieces or mark.cells:
            report.marks.append(mark)
        return
    report.status = "solved"
    if not lies_solved:
        report.solution = json.loads(b"".join(level_lines([answer.solution], b"")))
    if limits.can_grade(level):
        with contextlib.suppress(puzzle.OutOfBudgetError):
            report.grade = puzzle.grade(level, budget)._asdict()
    search = Search(board_of(level), parts_of(level))
    with contextlib.suppress(limits.OutOfTimeError):
        search.run(budget, limits.Deadline(limits.SECONDS_TO_SOLVE))
    report.solutions, report.distinct = max(search.solutions, 1), max(search.distinct, 1)
    report.complete = search.finished


def laid_out(levels: list[Level]) -> list[Level]:
    """The levels in solved position, for writers that would search with no limit of ours."""
    deadline = limits.Deadline(limits.SECONDS_TO_MAKE)
    solved = []
    for number, level in enumerate(levels, 1):
        with limits.naming(f"level {number}"):
            solved.append(_solved(level, deadline) if cover_problems(level) else level)
    return solved


def _solved(level: Level, deadline: limits.Deadline) -> Level:
    try:
        deadline(0)
    except limits.OutOfTimeError:
        raise InputError("solving the pack takes too long; use the command line") from None
    return in_solved_position(level, limits.steps_for(level))

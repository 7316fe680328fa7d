"""All that the editor says of a level, found within a bounded search."""

import contextlib
import json
from dataclasses import replace
from typing import Any, Literal

from pydantic import BaseModel, Field

from levelsmith import puzzle
from levelsmith.core.errors import InputError
from levelsmith.export.puzzle_text import level_lines
from levelsmith.puzzle import Level
from levelsmith.puzzle.checks import cover_problems
from levelsmith.puzzle.solver.answers import in_solved_position
from levelsmith.puzzle.solver.board import board_of, parts_of
from levelsmith.puzzle.solver.search import Search
from levelsmith.studio import puzzle_limits as limits


class Report(BaseModel):
    problems: list[str] = Field(description="What `puzzle check` finds wrong.")
    notes: list[str] = Field(description="What could not be decided, or why nothing solves it.")
    status: Literal["solved", "unsolvable", "unknown"] = "unknown"
    solutions: int = Field(default=0, description="The tilings found. All of them if `complete`.")
    distinct: int = Field(default=0, description="Those that are no turn of another.")
    complete: bool = False
    grade: dict[str, Any] | None = None
    code: str | None = None
    solution: dict[str, Any] | None = Field(
        default=None, description="The level solved, if its pieces do not lie so already."
    )


def report_on(level: Level) -> Report:
    notes = []
    try:
        if level.origin:
            limits.check_settings(level.origin.settings)
    except InputError:
        level = replace(level, origin=None)
        notes.append("its seed was not checked: the studio makes no level so large")
    if level.grade and not limits.can_grade(level):
        level = replace(level, grade=None)
        notes.append("its grade was not checked: the studio grades no level so large")
    budget = limits.steps_for(level)
    verdict = puzzle.check(level, budget)
    report = Report(problems=verdict.problems, notes=notes + verdict.notes)
    with contextlib.suppress(InputError):
        report.code = puzzle.to_code(level)
    try:
        _add_solutions(report, level, budget)
    except InputError as error:
        report.notes.append(str(error))
    return report


def _add_solutions(report: Report, level: Level, budget: int) -> None:
    lies_solved = not cover_problems(level)
    if lies_solved:
        report.status, report.solutions, report.distinct = "solved", 1, 1
    answer = puzzle.solve(level, budget=budget)
    if answer.solution is None:
        report.complete = answer.status == "unsolvable"
        report.status = "solved" if lies_solved else answer.status
        report.notes.append(str(answer.reason))
        return
    report.status = "solved"
    if not lies_solved:
        report.solution = json.loads(b"".join(level_lines([answer.solution], b"")))
    if limits.can_grade(level):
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

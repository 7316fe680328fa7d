"""Verifying with the solver what a level says of itself: that it is unique, and its grade."""

from collections.abc import Iterator

from levelsmith.core.errors import InputError
from levelsmith.puzzle.level import Grade, Level
from levelsmith.puzzle.solver.answers import OutOfBudgetError
from levelsmith.puzzle.solver.grading import grade
from levelsmith.puzzle.solver.uniqueness import is_unique


def doubts(level: Level, budget: int | None, with_grade: bool) -> Iterator[tuple[bool, str]]:
    """For each claim of a solved level that is not proved: whether it is false, and a sentence."""
    if level.unique or (level.origin and level.origin.settings.steered):
        try:
            unique = is_unique(level, budget)
            if unique is None:
                yield False, f"whether it is unique is unknown: {budget:,} steps were too few"
            elif not unique:
                yield True, "it claims to be unique, but has more than one solution"
        except InputError as error:
            yield False, f"whether it is unique is unknown: {error}"
    if level.grade and with_grade:
        try:
            if (actual := grade(level, budget)) != level.grade:
                yield True, _difference(level.grade, actual)
        except OutOfBudgetError:
            yield False, f"whether its grade is right is unknown: {budget:,} steps were too few"
        except InputError as error:
            yield False, f"whether its grade is right is unknown: {error}"


def _difference(stored: Grade, actual: Grade) -> str:
    fields = zip(Grade._fields, stored, actual, strict=True)
    wrong = [f"{name} is {right}, not {said}" for name, said, right in fields if said != right]
    return f"its stored grade is wrong: {'; '.join(wrong)}"

"""Verifying with the solver what a level says of itself: that it is unique, and its grade."""

from collections.abc import Iterator

from levelsmith.core.errors import InputError
from levelsmith.puzzle.level import Grade, Level
from levelsmith.puzzle.solver.answers import OutOfBudgetError
from levelsmith.puzzle.solver.grading import grade
from levelsmith.puzzle.solver.uniqueness import is_unique


def unproved_claims(level: Level, budget: int | None, with_grade: bool) -> Iterator[str]:
    """A sentence for each claim of a solved level that is false, or that could not be decided."""
    if level.unique or (level.origin and level.origin.settings.steered):
        try:
            unique = is_unique(level, budget)
            if unique is None:
                yield _out_of_steps("it is unique", budget)
            elif not unique:
                yield "it claims to be unique, but has more than one solution"
        except InputError as error:
            yield _out_of_reach("it is unique", error, "unique")
    if level.grade and with_grade:
        try:
            if (actual := grade(level, budget)) != level.grade:
                yield _difference(level.grade, actual)
        except OutOfBudgetError:
            yield _out_of_steps("its grade is right", budget)
        except InputError as error:
            yield _out_of_reach("its grade is right", error, "grade")


def _out_of_steps(claim: str, budget: int | None) -> str:
    return (
        f"whether {claim} is unknown: {budget:,} steps were too few; "
        "to decide it, run puzzle check with a larger --budget"
    )


def _out_of_reach(claim: str, limit: InputError, key: str) -> str:
    return (
        f"whether {claim} is unknown: {limit}; "
        f'no budget can decide it, so make the level smaller or remove its "{key}"'
    )


def _difference(stored: Grade, actual: Grade) -> str:
    fields = zip(Grade._fields, stored, actual, strict=True)
    wrong = [f"{name} is {right}, not {said}" for name, said, right in fields if said != right]
    return f"its stored grade is wrong: {'; '.join(wrong)}"

"""The verdict on a stored level: pieces whole, cover exact, and what it says of itself true."""

from typing import NamedTuple

from levelsmith.core.errors import InputError, quoted
from levelsmith.puzzle.checks import cover_problems, piece_problems
from levelsmith.puzzle.claims import unproved_claims
from levelsmith.puzzle.generation.replay import remake
from levelsmith.puzzle.generation.versions import is_graded_alike, is_made_alike
from levelsmith.puzzle.level import Cell, Level, Origin, check_one_level
from levelsmith.puzzle.settings import GENERATOR_VERSION
from levelsmith.puzzle.solver.answers import DEFAULT_BUDGET
from levelsmith.puzzle.solver.search import checked_limit


class Verdict(NamedTuple):
    """What is wrong or unproved in a level, and notes on what another version made of it."""

    problems: list[str]
    notes: list[str]

    @property
    def ok(self) -> bool:
        """Whether nothing is wrong, and nothing undecided."""
        return not self.problems

    def __bool__(self) -> bool:
        return self.ok


def check(level: Level, budget: int | None = DEFAULT_BUDGET) -> Verdict:
    """Check a level as it is stored. Colours and the order of pieces and cells are free.

    A claim that the solver cannot decide within `budget` steps is a problem, as a false one is.
    """
    check_one_level(level)
    checked_limit("budget", budget)
    verdict = Verdict(piece_problems(level) + cover_problems(level), [])
    origin = level.origin
    solved = not verdict.problems
    if origin and not is_made_alike(origin):
        verdict.notes.append(_unchecked("seed", origin.generator_version))
    elif origin:
        try:
            _check_origin(level, origin)
        except InputError as error:
            verdict.problems.append(str(error))
    if level.grade and not is_graded_alike(level):
        verdict.notes.append(_unchecked("grade", level.graded_by))
    if solved:
        verdict.problems.extend(unproved_claims(level, budget, with_grade=is_graded_alike(level)))
    return verdict


def _unchecked(subject: str, version: int) -> str:
    return (
        f"its {subject} was not checked: it comes from generator version {version}, "
        f"and this is version {GENERATOR_VERSION}"
    )


def _check_origin(level: Level, origin: Origin) -> None:
    """Raise `InputError` if the origin makes another level."""
    settings, board = origin.settings, origin.settings.silhouette
    claims = {
        "board": (f"{board.width}x{board.height}", f"{level.width}x{level.height}"),
        "number of pieces": (settings.blocks, len(level.pieces)),
        "move rule": (settings.moves, level.moves),
    }
    problems = [
        f"its {name} is {actual}, but its settings say {claimed}"
        for name, (claimed, actual) in claims.items()
        if claimed != actual
    ]
    if problems:
        raise InputError("; ".join(problems))
    if _layout(remake(origin)) != _layout(level):
        source = f"seed {quoted(origin.seed)}, candidate {origin.candidate}"
        raise InputError(f"its pieces are not those that {source} makes")


def _layout(level: Level) -> list[list[Cell]]:
    return sorted(sorted(piece.cells) for piece in level.pieces)

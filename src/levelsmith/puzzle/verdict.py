"""The verdict on a stored level: pieces whole, cover exact, and what it says of itself true."""

from typing import NamedTuple

from levelsmith.core.errors import InputError, quoted
from levelsmith.puzzle.checks import cover_problems, piece_problems
from levelsmith.puzzle.level import Cell, Level, Origin
from levelsmith.puzzle.replay import remake
from levelsmith.puzzle.settings import GENERATOR_VERSION


class Verdict(NamedTuple):
    """What is wrong with a level, and what could not be checked."""

    problems: list[str]
    notes: list[str]

    @property
    def ok(self) -> bool:
        """Whether nothing is wrong."""
        return not self.problems

    def __bool__(self) -> bool:
        return self.ok


def check(level: Level) -> Verdict:
    """Check a level as it is stored. Colours and the order of pieces and cells are free."""
    verdict = Verdict(piece_problems(level) + cover_problems(level), [])
    origin = level.origin
    if origin and origin.generator_version != GENERATOR_VERSION:
        verdict.notes.append(
            f"its seed was not checked: it comes from generator version "
            f"{origin.generator_version}, and this is version {GENERATOR_VERSION}"
        )
    elif origin:
        verdict.problems.extend(_false_claims(level, origin))
    return verdict


def _false_claims(level: Level, origin: Origin) -> list[str]:
    settings = origin.settings
    claims = {
        "board": (f"{settings.grid}x{settings.grid}", f"{level.width}x{level.height}"),
        "number of pieces": (settings.blocks, len(level.pieces)),
        "move rule": (settings.moves, level.moves),
    }
    problems = [
        f"its {name} is {actual}, but its settings say {claimed}"
        for name, (claimed, actual) in claims.items()
        if claimed != actual
    ]
    if problems:
        return problems
    try:
        same = _layout(remake(origin)) == _layout(level)
    except InputError as error:
        return [str(error)]
    source = f"seed {quoted(origin.seed)}, candidate {origin.candidate}"
    return [] if same else [f"its pieces are not those that {source} makes"]


def _layout(level: Level) -> list[list[Cell]]:
    return sorted(sorted(piece.cells) for piece in level.pieces)

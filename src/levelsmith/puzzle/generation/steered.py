"""Candidates for any settings: the four steps, steered where the settings ask for that."""

from levelsmith.core.randomness import decision_key, seed_key
from levelsmith.puzzle.generation.candidates import Candidates, run_steps
from levelsmith.puzzle.generation.signatures import UNFIT, signature_of
from levelsmith.puzzle.generation.steering import Steering
from levelsmith.puzzle.level import Grade
from levelsmith.puzzle.settings import Settings


def make_candidates(seed: str, settings: Settings, numbers: range) -> Candidates:
    """Some consecutive candidates. Each depends on the seed, the settings and its number alone."""
    made = run_steps(seed, settings, numbers)
    if not settings.steered:
        return made
    made.signatures.fill(UNFIT)
    grades: list[Grade | None] = [None] * len(numbers)
    for index, number in enumerate(numbers):
        key = decision_key(seed_key(seed), "puzzle.steer", number)
        if steered := Steering(settings, key, made.parts[index]).run():
            draft, grade = steered
            made.parts[index, : len(draft.parts)] = draft.parts
            made.cuts[index], grades[index] = len(draft.cuts), grade
            if settings.difficulty in (None, grade.band):
                made.signatures[index] = signature_of(draft.parts, settings.moves)
    return made._replace(grades=tuple(grades))

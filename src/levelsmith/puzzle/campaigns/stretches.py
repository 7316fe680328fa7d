"""Filling a stretch: some levels of one recipe, each of which has a score to aim at.

Candidates go into a pool, and each place takes the one nearest to its aim. The longer no place is
filled, the further from its aim a level may be. A stretch depends on no other, so any number of
workers give the same levels.
"""

import contextlib
import functools
import itertools
from collections.abc import Callable, Generator, Sequence, Set
from dataclasses import dataclass, replace

import numpy as np

from levelsmith.core.errors import InputError
from levelsmith.core.jobs import Workers, run_jobs
from levelsmith.puzzle.campaigns.piece_counts import PieceCounts
from levelsmith.puzzle.campaigns.recipes import SCORE_PER_PIECE, Find, Recipe
from levelsmith.puzzle.level import Difficulty, Level, Rule
from levelsmith.puzzle.solver.grading import band_of

# Places share a pool, so a long stretch wastes fewer candidates. It is also one worker's task.
LONGEST_STRETCH = 100
# After this many misses, a stretch stops guessing how many pieces a score takes, and seeks that.
_MISSES_OF_GUESSING = 48
# A stretch gives up when this many candidates in a row fill no place.
_PATIENCE = 500
# A chapter's stretch gives up sooner if so many candidates all miss its range by this much.
_FIRST_PATIENCE, _HOPELESS_GAP = 72, 1.0
# Each miss widens a stretch's tolerance by this share.
_WIDENING_PER_MISS = 0.6
# Each candidate corrects the guess of how many pieces a score takes by this share of its error.
_LEARNING_RATE = 0.3
# Each place of a campaign has this many candidate numbers to itself.
_NUMBERS_PER_PLACE = 100_000


@dataclass(frozen=True)
class Stretch:
    recipe: Recipe
    aims: tuple[float, ...]
    # No score may lie outside these two.
    lowest: float
    highest: float
    # This names the levels in a refusal, and the next says what to do about it.
    subject: str
    advice: str
    # A level this near to an aim is taken at once.
    tolerance: float = 0.3
    chapter: str | None = None
    teaches: Rule | None = None
    # This turns a level into one that shows the rule, or into None if it cannot show it.
    adapt: Callable[[Level], Level | None] | None = None

    @property
    def band(self) -> Difficulty | None:
        """The band of all its scores, if they lie in one."""
        band = band_of(self.lowest)
        return band if band == band_of(self.highest) else None


def filled(
    stretches: Sequence[Stretch], seed: str, first_place: int, taken: Set[int], workers: Workers
) -> Generator[list[Level], None, None]:
    """Each stretch's levels. No two have one signature, and none has one that is `taken`."""
    lengths = (len(stretch.aims) for stretch in stretches)
    tasks = list(zip(stretches, itertools.accumulate(lengths, initial=first_place), strict=False))
    seen = set(taken)
    work = functools.partial(_fill, seed, frozenset(taken))
    with contextlib.closing(run_jobs(work, tasks, workers)) as results:
        for (stretch, place), finds in zip(tasks, results, strict=True):
            repeats = [index for index, find in enumerate(finds) if find.signature in seen]
            seen.update(find.signature for find in finds)
            if repeats:
                rest = replace(stretch, aims=tuple(stretch.aims[index] for index in repeats))
                others = _fill(seed, seen, (rest, place + len(finds) - 1))
                seen.update(find.signature for find in others)
                for index, find in zip(repeats, others, strict=True):
                    finds[index] = find
            yield [
                replace(find.level, chapter=stretch.chapter, teaches=stretch.teaches)
                for find in _in_order(finds, stretch.aims)
            ]


def _in_order(finds: list[Find], aims: Sequence[float]) -> list[Find]:
    """The finds arranged so that a higher aim never has a lower score."""
    rising = sorted(finds, key=lambda find: find.score)
    return [rising[rank] for rank in np.argsort(np.argsort(aims, stable=True))]


def _fill(seed: str, taken: Set[int], task: tuple[Stretch, int]) -> list[Find]:
    """A find for each aim of a stretch that starts at some place."""
    stretch, place = task
    recipe, unmet = stretch.recipe, list(stretch.aims)
    chosen: list[Find] = []
    pool: list[Find] = []
    met: set[int] = set()
    scores: list[float] = []
    misses, excess = 0, 0.0
    counts, is_seeking = PieceCounts(recipe, stretch.lowest, stretch.highest), False
    for number in itertools.count(place * _NUMBERS_PER_PLACE):
        aim = unmet[number % len(unmet)]
        is_seeking |= misses == _MISSES_OF_GUESSING
        pieces = counts.next_for(aim) if is_seeking else recipe.pieces_for(aim - excess)
        attempt = recipe.attempt(seed, number, pieces, stretch.band if is_seeking else None)
        counts.note(pieces, attempt)
        if attempt.score is not None:
            scores.append(attempt.score)
        if find := attempt.find:
            expected = pieces * SCORE_PER_PIECE[recipe.moves] + excess
            excess += _LEARNING_RATE * (find.score - expected)
            find = _usable(find, stretch)
            if find and find.signature not in taken and find.signature not in met:
                met.add(find.signature)
                pool.append(find)
        else:
            # Too many pieces are the usual reason why a candidate is no level.
            excess += _LEARNING_RATE
        misses += 1
        while pool and unmet:
            gaps = np.abs(np.subtract.outer([each.score for each in pool], unmet))
            nearest, served = divmod(int(gaps.argmin()), len(unmet))
            if gaps[nearest, served] > stretch.tolerance * (1 + _WIDENING_PER_MISS * misses):
                break
            chosen.append(pool.pop(nearest))
            del unmet[served]
            misses //= 2
        if not unmet:
            return _in_order(chosen, stretch.aims)
        if misses == _FIRST_PATIENCE and stretch.chapter and scores:
            _check_near_range(scores, stretch)
        if misses == _PATIENCE:
            break
    raise InputError(f"found no new {stretch.subject} in {_PATIENCE} candidates; {stretch.advice}")


def _check_near_range(scores: list[float], stretch: Stretch) -> None:
    if max(stretch.lowest - max(scores), min(scores) - stretch.highest) > _HOPELESS_GAP:
        raise InputError(
            f"found no {stretch.subject}: scores is [{stretch.lowest:g}, {stretch.highest:g}], but "
            f"this board gave [{min(scores):g}, {max(scores):g}]; move it to another chapter"
        )


def _usable(find: Find, stretch: Stretch) -> Find | None:
    if not stretch.lowest <= find.score <= stretch.highest:
        return None
    if stretch.adapt is None:
        return find
    level = stretch.adapt(find.level)
    return Find(level, find.score, stretch.recipe.signature(level)) if level else None

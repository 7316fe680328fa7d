"""A short look at whether a board gives levels of each band, before a campaign is begun on it.

The candidates have a seed of their own, and the look ends after so much work and not so much time.
So a board gets the same answer with every seed and on every machine.
"""

from collections.abc import Iterable

from levelsmith.core.errors import InputError
from levelsmith.puzzle.boards.silhouette import Silhouette
from levelsmith.puzzle.campaigns.piece_counts import PieceCounts
from levelsmith.puzzle.campaigns.recipes import Attempt, Recipe
from levelsmith.puzzle.generation.islands import island_trouble
from levelsmith.puzzle.settings import Difficulty
from levelsmith.puzzle.solver.grading import BAND_SCORES

_SEED = "survey"
# The search for a band ends after this much work, or after less if the islands explain a failure.
_MOST_WORK, _MOST_WORK_ON_ISLANDS = 500_000, 150_000
# Once a score has missed the band by no more than the first, it gets so many times the work.
_NEAR_MISS, _MORE_FOR_A_NEAR_MISS = 0.5, 5


def check_bands(recipe: Recipe, bands: Iterable[Difficulty]) -> None:
    """Refuse a board on which no level is found for one of the bands."""
    board = Silhouette.of(recipe.board)
    trouble = island_trouble(board, recipe.moves)
    attempts: list[tuple[int, Attempt]] = []
    for band in bands:
        if _is_reached(recipe, band, attempts, _MOST_WORK_ON_ISLANDS if trouble else _MOST_WORK):
            continue
        scores = [attempt.score for _, attempt in attempts if attempt.score is not None]
        if trouble or not scores:
            kind = f"{band} level" if scores else "level"
            cause = trouble or "try other moves, or a wider board in one part"
            raise InputError(f"found no {kind} with one solution on {board.name}: {cause}")
        raise InputError(f"found no {band} level on {board.name}: {_miss(recipe, band, scores)}")


def _is_reached(
    recipe: Recipe, band: Difficulty, attempts: list[tuple[int, Attempt]], most_work: int
) -> bool:
    """Whether some score lies in a band. Each new attempt joins `attempts`, with its pieces."""
    lowest, highest = BAND_SCORES[band]
    counts = PieceCounts(recipe, lowest, highest)
    for pieces, attempt in attempts:
        counts.note(pieces, attempt)
    work = 0
    while counts.gap != 0:
        is_near = counts.gap is not None and counts.gap <= _NEAR_MISS
        if work >= most_work * (_MORE_FOR_A_NEAR_MISS if is_near else 1):
            return False
        pieces = counts.next_for(lowest)
        attempt = recipe.attempt(_SEED, len(attempts), pieces, band)
        counts.note(pieces, attempt)
        attempts.append((pieces, attempt))
        work += attempt.work
    return True


def _miss(recipe: Recipe, band: Difficulty, scores: list[float]) -> str:
    """How the scores missed a band, and what to change."""
    lowest, highest = BAND_SCORES[band]
    found = f"its levels scored from {min(scores):.2f} to {max(scores):.2f}"
    if min(scores) >= highest:
        return f"{found}, and {band} ends at {highest:g}; try a board of fewer parts"
    turns = ", or moves that turn" if recipe.moves == "slide" else ""
    return f"{found}, and {band} starts at {lowest:g}; try a wider board{turns}"

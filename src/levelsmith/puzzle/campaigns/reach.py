"""How low and how high a recipe's scores go, judged from a few candidates.

The candidates have a seed of their own, so whether a plan is accepted never depends on the user's.
"""

import functools
import math
from collections.abc import Iterator

from levelsmith.puzzle.boards.silhouette import Silhouette
from levelsmith.puzzle.campaigns.recipes import SCORE_PER_PIECE, Recipe

_SEED = "reach"
# A score is within reach if this many candidates of a sample get to it.
_WITNESSES = 2
# A sample is smaller where candidates take long, which is where they have high scores.
_SAMPLE, _DEAR_SAMPLE, _DEAR_FROM_SCORE = 32, 4, 15
# A sample ends early if this much work has given no level at all.
_MOST_WORK_IN_VAIN = 50_000
# No more pieces are tried than are expected to give this score, since few such levels are proved.
_HIGHEST_TRIED = 20
# A high score is first sought with enough pieces for this much more, which soon shows it.
_OVERSHOOT = 2
_CELLS_PER_PIECE_OF_CROWDED_BOARD = 2


def lowest_score(recipe: Recipe, enough: float = -math.inf) -> float | None:
    """The lowest score within reach, or the first that is low `enough`. None if no level came."""
    for pieces in range(recipe.fewest, recipe.most + 1)[:3]:
        score = _best((-score for score in _sample(recipe, pieces)), -enough)
        if score is not None:
            return -score
    return None


def highest_score(recipe: Recipe, enough: float = math.inf) -> float | None:
    """The highest score within reach, or the first that is high `enough`. None if no level came."""
    crowded = Silhouette.of(recipe.board).area // _CELLS_PER_PIECE_OF_CROWDED_BOARD
    most = max(recipe.fewest, min(recipe.pieces_for(_HIGHEST_TRIED), crowded))
    likeliest = min(most, recipe.pieces_for(min(enough + _OVERSHOOT, _HIGHEST_TRIED)))
    best = _best(_sample(recipe, likeliest), enough)
    if best is not None and (best >= enough or likeliest == most):
        return best
    for pieces in range(most, recipe.fewest - 1, -1):
        if (score := _best(_sample(recipe, pieces), enough)) is not None:
            return max(score, best or 0)
    return None


def _sample(recipe: Recipe, pieces: int) -> Iterator[float]:
    is_dear = pieces * SCORE_PER_PIECE[recipe.moves] > _DEAR_FROM_SCORE
    in_vain: float = 0
    for number in range(_DEAR_SAMPLE if is_dear else _SAMPLE):
        score, work = _outcome(recipe, number, pieces)
        if score is not None:
            in_vain = -math.inf
            yield score
        in_vain += work
        if in_vain > _MOST_WORK_IN_VAIN and number + 1 >= _DEAR_SAMPLE:
            return


@functools.lru_cache(maxsize=1024)
def _outcome(recipe: Recipe, number: int, pieces: int) -> tuple[float | None, int]:
    """A candidate's score and work. A refusal reads the same samples again, for its message."""
    attempt = recipe.attempt(_SEED, number, pieces)
    return attempt.score, attempt.work


def _best(values: Iterator[float], enough: float) -> float | None:
    """The highest value that has its witnesses. The reading stops once that is high enough."""
    best: list[float] = []
    for value in values:
        best = sorted([*best, value])[-_WITNESSES:]
        if len(best) == _WITNESSES and best[0] >= enough:
            break
    return best[0] if len(best) == _WITNESSES else None

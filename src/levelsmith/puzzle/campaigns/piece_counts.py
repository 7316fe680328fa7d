"""Seeking the numbers of pieces that give a range of scores, where a guess has failed.

On a thin or broken board some numbers give no level at all, and they may lie anywhere among those
that do. So every number gets a share of the work, and one whose scores came near gets more.
"""

from levelsmith.puzzle.campaigns.recipes import Attempt, Recipe

# A number that has given no level counts as missing the range by the first, and none by more than
# the second.
_GAP_OF_NO_LEVEL, _WIDEST_GAP = 1.0, 2.0
# A number's share is divided by the square of one more than this times its gap.
_STEEPNESS = 3


class PieceCounts:
    """Remembers what each number of pieces has cost, and how near its scores came to a range."""

    def __init__(self, recipe: Recipe, lowest: float, highest: float) -> None:
        self._recipe, self._lowest, self._highest = recipe, lowest, highest
        self._work = dict.fromkeys(range(recipe.fewest, recipe.most + 1), 0)
        self._gaps: dict[int, float] = {}
        self._attempts = dict.fromkeys(self._work, 0)

    @property
    def gap(self) -> float | None:
        """How far the nearest score so far lay outside the range, or None if there was none."""
        return min(self._gaps.values(), default=None)

    def note(self, pieces: int, attempt: Attempt) -> None:
        self._attempts[pieces] += 1
        self._work[pieces] += attempt.work
        if attempt.score is not None:
            gap = max(self._lowest - attempt.score, attempt.score - self._highest, 0)
            self._gaps[pieces] = min(gap, self._gaps.get(pieces, gap))

    def next_for(self, score: float) -> int:
        """The number that is furthest behind its share of the work."""
        likeliest = self._recipe.pieces_for(score)
        usual_work = (sum(self._work.values()) + 1) / (sum(self._attempts.values()) + 1)

        def lead(pieces: int) -> float:
            # Many pieces can cost a hundred times as much as few. So work counts as well as
            # candidates, and a number that is far from the likeliest starts late.
            had = self._attempts[pieces] + self._work[pieces] / usual_work + abs(pieces - likeliest)
            gap = min(self._gaps.get(pieces, _GAP_OF_NO_LEVEL), _WIDEST_GAP)
            return had * (1 + _STEEPNESS * gap) ** 2

        return min(self._work, key=lead)

"""A recipe is a board and its rules. It makes graded levels, of more pieces for a higher score."""

import functools
import itertools
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from levelsmith.core.errors import InputError
from levelsmith.core.randomness import below, decision_key, seed_key
from levelsmith.puzzle.boards.silhouette import Silhouette
from levelsmith.puzzle.generation.signatures import UNFIT, level_signature, signature_of
from levelsmith.puzzle.generation.steering import check_steerable, make_candidates
from levelsmith.puzzle.level import Level
from levelsmith.puzzle.pack import Pack
from levelsmith.puzzle.sets.levels import puzzle_signature, set_candidate
from levelsmith.puzzle.sets.shapes import shapes_of_set
from levelsmith.puzzle.sets.tilings import problem_of
from levelsmith.puzzle.settings import Difficulty, Moves, Settings

# One more piece adds about this much to a score.
SCORE_PER_PIECE = {"slide": 0.75, "rotate": 1.2, "flip": 1.4}
# A level has the fewest cuts that make it unique, or one of this many larger numbers.
_LARGER_CUT_COUNTS = 3
_PIECES_PER_CUT = 4
# Even a candidate that is never searched counts as this much work.
_LEAST_WORK = 500
# A set's candidates ask for these bands in turn. One with a band takes givens until it is in it.
_SET_BANDS: tuple[Difficulty | None, ...] = (None, "medium", None, "easy")


class Find(NamedTuple):
    """A level that is unique and graded."""

    level: Level
    score: float
    signature: int


class Attempt(NamedTuple):
    """What one candidate gave."""

    find: Find | None = None
    score: float | None = None
    """A candidate that missed the band asked for has a score, but is no find."""
    work: int = _LEAST_WORK
    """What it cost, in the units of `Search.work`."""


@dataclass(frozen=True)
class Recipe:
    """Pieces that are grown on a board, from the fewest to the most."""

    board: str
    moves: Moves
    triangles: bool
    fewest: int
    most: int
    # This is called after each candidate. It may raise, to stop a search that takes too long.
    on_attempt: Callable[[], None] | None = field(default=None, compare=False, kw_only=True)

    def fitted(self) -> "Recipe":
        """The recipe with only the numbers of pieces that its board allows."""
        counts = range(self.fewest, self.most + 1)
        fewest = self._first_allowed(counts)
        return replace(self, fewest=fewest, most=self._first_allowed(counts[::-1]))

    def _first_allowed(self, counts: range) -> int:
        problems = []
        for pieces in counts:
            try:
                check_steerable(_settings(self, pieces, None, None))
            except InputError as error:
                problems.append(error)
            else:
                return pieces
        raise problems[0]

    def bare(self) -> Level:
        """The board and the moves, without pieces."""
        board = Silhouette.of(self.board)
        return Level(board.width, board.height, (), board.blocked, self.moves)

    def pieces_for(self, score: float) -> int:
        """The number of pieces that is likeliest to give a score."""
        return min(max(round(score / SCORE_PER_PIECE[self.moves]), self.fewest), self.most)

    def attempt(
        self, seed: str, number: int, pieces: int, band: Difficulty | None = None
    ) -> Attempt:
        """What a numbered candidate gives. With a `band`, it is steered there, by any cuts."""
        attempt = self._attempt(seed, number, pieces, band)
        if self.on_attempt:
            self.on_attempt()
        return attempt

    def _attempt(self, seed: str, number: int, pieces: int, band: Difficulty | None) -> Attempt:
        cuts = None if band else self._cuts(seed, number, pieces)
        try:
            settings = _settings(self, pieces, cuts, band)
        except InputError:
            # A thin board rules out some numbers of pieces in the middle of its range.
            return Attempt()
        made = make_candidates(seed, settings, range(number, number + 1))
        [grade], work = made.grades, _LEAST_WORK + made.work
        if grade is None or made.signatures[0] == UNFIT:
            return Attempt(None, grade.score if grade else None, work)
        [level] = Pack(seed, settings, np.array([number]), made.parts, made.grades)
        find = Find(level, grade.score, signature_of(made.parts[0], "flip"))
        return Attempt(find, grade.score, work)

    @staticmethod
    def signature(level: Level) -> int:
        """A number that is the same for levels of the same pieces, however turned or mirrored."""
        return level_signature(level)

    def _cuts(self, seed: str, number: int, pieces: int) -> int | None:
        """Most levels need only one cut, and would look alike if they were given no more."""
        key = decision_key(seed_key(seed), "puzzle.campaign.cuts", number)
        extra = int(below(key, _LARGER_CUT_COUNTS + 1))
        if not (self.triangles and extra):
            return None
        cuts = max(1, pieces // _PIECES_PER_CUT) + extra
        return min(cuts, pieces - 1, Silhouette.of(self.board).cuttable)


@dataclass(frozen=True)
class SetRecipe(Recipe):
    """A recipe whose pieces come from a fixed set. Its scores vary with the givens."""

    piece_set: str
    spares: int

    def fitted(self) -> "SetRecipe":
        """The recipe with as many pieces as its board takes, and then its spares."""
        sizes = sorted(map(len, shapes_of_set(self.piece_set)))
        area = Silhouette.of(self.board).area
        needed = 1 + sum(total < area for total in itertools.accumulate(sizes[:-1]))
        if needed + self.spares > len(sizes):
            raise InputError(
                f"spares is {self.spares}, but it takes {needed} of the set's {len(sizes)} pieces"
            )
        problem_of(self._settings(needed + self.spares, None))
        return replace(self, fewest=needed + self.spares, most=needed + self.spares)

    def _attempt(self, seed: str, number: int, pieces: int, band: Difficulty | None) -> Attempt:
        band = band or _SET_BANDS[number % len(_SET_BANDS)]
        level, fits = set_candidate(seed, self._settings(pieces, band), number)
        if not (level and level.grade and fits):
            return Attempt()
        return Attempt(Find(level, level.grade.score, self.signature(level)), level.grade.score)

    @staticmethod
    def signature(level: Level) -> int:
        """A number that is the same for levels that leave the same pieces for the same space."""
        return puzzle_signature(level)

    def _settings(self, pieces: int, band: Difficulty | None) -> Settings:
        common = {"board": self.board, "moves": self.moves, "pieces": self.piece_set}
        return Settings.parse({**common, "blocks": pieces, "unique": True, "difficulty": band})


@functools.lru_cache(maxsize=1024)
def _settings(recipe: Recipe, pieces: int, cuts: int | None, band: Difficulty | None) -> Settings:
    board = Silhouette.of(recipe.board)
    is_square = board.width == board.height > 1 and not board.blocked
    return Settings.parse(
        {
            **({"grid": board.width} if is_square else {"board": recipe.board}),
            "blocks": pieces,
            "triangles": recipe.triangles,
            "cuts": cuts,
            "moves": recipe.moves,
            "unique": True,
            "difficulty": band,
            "balanced": True,
        }
    )

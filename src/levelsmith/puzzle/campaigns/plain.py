"""A campaign without a plan: scores rise evenly through each band, on boards that only grow."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Annotated

import numpy as np
from pydantic import Field

from levelsmith.core.errors import InputError
from levelsmith.core.settings import SettingsModel
from levelsmith.puzzle.boards.silhouette import Silhouette
from levelsmith.puzzle.campaigns.plans import MOST_CELLS, MOST_LEVELS
from levelsmith.puzzle.campaigns.reach import highest_score, lowest_score
from levelsmith.puzzle.campaigns.recipes import SCORE_PER_PIECE, Recipe
from levelsmith.puzzle.campaigns.stretches import LONGEST_STRETCH, Stretch
from levelsmith.puzzle.campaigns.survey import check_bands
from levelsmith.puzzle.generation.generator import BoardLike, board_text
from levelsmith.puzzle.level import Level
from levelsmith.puzzle.settings import BANDS, IN_ANY_CASE, Moves
from levelsmith.puzzle.solver.grading import HARD_FROM, MEDIUM_FROM, band_of

USUAL_COUNT = 100
_SMALLEST_GRID, _USUAL_LARGEST_GRID, _LARGEST_GRIDS = 4, 6, range(5, 11)
_FEWEST_CELLS = 20
# Five pieces that turn are seldom easy.
_FEWEST_PIECES = {"slide": 5, "rotate": 3, "flip": 3}
# On a board that the user gives, levels may have at least this many pieces if they fit.
_PIECES_FOR_HARD = 12
_MOST_EASY_PIECES = 8

# Every ten levels are shared among the bands like this. Even the first three cover all the bands.
_TEN_LEVELS = (0, 1, 2, 1, 0, 2, 1, 0, 2, 1)
# So the bands begin and end this far through a campaign.
_BAND_PROGRESS = (0, 0.3, 0.7, 1)
_FIRST_SCORE, _LAST_SCORE_RANGE = 2.3, (7.0, 11.0)
# Scores have two decimals.
_SCORE_STEP = 0.01
_TOLERANCE = 0.16
# Levels that are added to a pack rise by at least this much.
_LEAST_ADDED_RISE = 1.5


class Request(SettingsModel):
    """What a campaign without a plan is asked for."""

    count: int = Field(ge=1, le=MOST_LEVELS, description="Levels in the campaign.")
    moves: Annotated[Moves, IN_ANY_CASE] = Field(description="What a player may do with a piece.")
    largest_grid: int = Field(
        ge=_LARGEST_GRIDS[0], le=_LARGEST_GRIDS[-1], description="The side of the largest board."
    )
    board: str | None = Field(description="The one board of every level.")


def plain_request(
    count: int | None,
    moves: Moves | None,
    largest_grid: int | None,
    board: BoardLike | None,
    kept: Sequence[Level],
) -> Request:
    """The request, in which whatever is left out follows the last level that is kept."""
    if board is not None and largest_grid is not None:
        raise InputError("give a board or a largest grid, not both")
    if kept and board is None and largest_grid is None:
        last = Silhouette(kept[-1].width, kept[-1].height, kept[-1].blocked)
        if last.width == last.height and not last.blocked:
            widest = max(level.width for level in kept)
            largest_grid = min(max(widest, _LARGEST_GRIDS[0]), _LARGEST_GRIDS[-1])
        elif _FEWEST_CELLS <= last.area <= MOST_CELLS:
            board = last.text
    return Request.parse(
        {
            "count": len(kept) + USUAL_COUNT if count is None else count,
            "moves": (kept[-1].moves if kept else "slide") if moves is None else moves,
            "largest_grid": _USUAL_LARGEST_GRID if largest_grid is None else largest_grid,
            "board": None if board is None else board_text(board),
        }
    )


def plain_stretches(request: Request, kept: Sequence[Level]) -> list[Stretch]:
    """The stretches of the levels that follow the kept ones. Sorting puts those in order."""
    recipes = _recipes(request)
    if request.board and request.count - len(kept) >= len(BANDS):
        # Hard comes first, since it is the band that boards lack most often.
        check_bands(recipes[0], ["hard"] if kept else BANDS[::-1])
    band_scores = _band_scores(recipes)
    if kept:
        reached = kept[-1].grade.score if kept[-1].grade else 0
        start = min(reached, band_scores[-1] - _LEAST_ADDED_RISE)
        aims = np.linspace(max(start, band_scores[0]), band_scores[-1], request.count - len(kept))
    else:
        aims = _aims(request.count, band_scores)
    # A larger board has more to offer, so it takes a larger share. Each has scores of its own, so
    # that sorting by score never puts a smaller board after a larger.
    shares = np.cumsum(np.arange(len(recipes)) + 2)
    handovers = np.interp(shares[:-1] / shares[-1], _BAND_PROGRESS, band_scores).round(2).tolist()
    edges = sorted({0, MEDIUM_FROM, HARD_FROM, *handovers, math.inf})
    stretches: list[Stretch] = []
    for low, high in itertools.pairwise(edges):
        recipe = recipes[sum(low >= handover for handover in handovers)]
        stretches += _dealt(recipe, aims[(low <= aims) & (aims < high)].tolist(), low, high)
    return stretches


def _aims(count: int, band_scores: list[float]) -> np.ndarray:
    """Scores at even steps through each band."""
    bands = list(itertools.islice(itertools.cycle(_TEN_LEVELS), count))
    easy, medium, hard = (bands.count(band) for band in range(len(BANDS)))
    first, medium_from, hard_from, last = band_scores
    return np.concatenate(
        [
            np.linspace(first, medium_from, easy, endpoint=False),
            np.linspace(medium_from, hard_from, 2 * medium + 1)[1::2],
            np.linspace(last, hard_from, hard, endpoint=False)[::-1],
        ]
    )


def _dealt(recipe: Recipe, aims: list[float], low: float, high: float) -> Iterator[Stretch]:
    """The aims dealt out like cards, so that each stretch has a use for any score among them."""
    subject = f"{band_of(low)} level"
    advice = "ask for fewer, or try other moves, or a larger board in one part"
    hands = math.ceil(len(aims) / LONGEST_STRETCH)
    highest = high - _SCORE_STEP / 2
    for hand in range(hands):
        yield Stretch(recipe, tuple(aims[hand::hands]), low, highest, subject, advice, _TOLERANCE)


def _band_scores(recipes: list[Recipe]) -> list[float]:
    """The scores at which the bands begin, and the score at which the campaign ends."""
    least, most = _LAST_SCORE_RANGE
    wanted = min(most, recipes[-1].most * SCORE_PER_PIECE[recipes[-1].moves])
    last = max(least, min(wanted, highest_score(recipes[-1], wanted) or least))
    first = max(_FIRST_SCORE, lowest_score(recipes[0], _FIRST_SCORE) or _FIRST_SCORE)
    return [min(first, (_FIRST_SCORE + MEDIUM_FROM) / 2), MEDIUM_FROM, HARD_FROM, last]


def _recipes(request: Request) -> list[Recipe]:
    """A recipe for each board, from the smallest to the largest."""
    moves, fewest = request.moves, _FEWEST_PIECES[request.moves]
    if request.board is None:
        return [
            Recipe(f"{grid}x{grid}", moves, True, fewest, min(2 * grid, 3 * grid - 6))
            for grid in range(_SMALLEST_GRID, request.largest_grid + 1)
        ]
    area = Silhouette.of(request.board).area
    if not _FEWEST_CELLS <= area <= MOST_CELLS:
        raise InputError(
            f"the board has {area:,} cells; a campaign needs from {_FEWEST_CELLS} to {MOST_CELLS}"
        )
    most = min(area // 2, max(_PIECES_FOR_HARD, math.isqrt(5 * area // 2)))
    try:
        Recipe(request.board, moves, True, fewest, _MOST_EASY_PIECES).fitted()
    except InputError as error:
        raise InputError(f"the board allows no easy level: {error}") from None
    return [Recipe(request.board, moves, True, fewest, most).fitted()]

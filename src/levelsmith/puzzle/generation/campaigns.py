"""A campaign: unique, balanced levels from all three bands, in order of rising grade.

A *ladder* lists boards and numbers of blocks, from the fewest blocks to the most. Each band takes
its levels in turn from some of the ladder's *rungs*.
"""

import contextlib
import functools
import itertools
import math
from collections.abc import Callable, Generator
from typing import Annotated

import numpy as np
from pydantic import Field

from levelsmith.core.errors import InputError
from levelsmith.core.jobs import Workers, run_jobs
from levelsmith.core.seeds import Seed, fresh_seed, seed_text
from levelsmith.core.settings import SettingsModel
from levelsmith.puzzle.boards.silhouette import Silhouette
from levelsmith.puzzle.generation.generator import BoardLike, board_text
from levelsmith.puzzle.generation.signatures import UNFIT, signature_of
from levelsmith.puzzle.generation.steering import check_steerable, make_candidates
from levelsmith.puzzle.generation.stream import workers_for
from levelsmith.puzzle.level import Level
from levelsmith.puzzle.pack import Pack
from levelsmith.puzzle.settings import BANDS, IN_ANY_CASE, Difficulty, Moves, Settings

SMALLEST_GRID, FEWEST_BLOCKS = 4, 5
FEWEST_CELLS, MOST_CELLS = 20, 150

# Every ten levels are shared among the bands like this. Even the first three cover all the bands.
_TEN_LEVELS = (0, 1, 2, 1, 0, 2, 1, 0, 2, 1)
_MOST_BLOCKS = {"easy": 8, "medium": 10}
# Pieces that may turn are about as hard as this many more pieces that only slide.
_BLOCKS_THAT_TURNS_ARE_WORTH = 2
# A campaign gives up when this many candidates in a row are not new levels.
_PATIENCE = 500
_USUAL_LARGEST_GRID = 6
# On a board that the user gives, the ladder reaches at least this many blocks if they fit.
_BLOCKS_FOR_HARD = 12

# A rung is a number of blocks, and the setting that gives their board.
Rung = tuple[int, dict[str, int | str]]


class Request(SettingsModel):
    """What a campaign is asked for."""

    count: int = Field(ge=1, le=10_000, description="Levels in the campaign.")
    moves: Annotated[Moves, IN_ANY_CASE] = Field(
        default="slide", description="What a player may do with a piece."
    )
    largest_grid: int = Field(ge=5, le=10, description="The side of the largest board.")
    board: str | None = Field(default=None, description="The one board of every level.")


def campaign(
    count: int,
    *,
    seed: Seed | None = None,
    moves: Moves = "slide",
    largest_grid: int | None = None,
    board: BoardLike | None = None,
    workers: Workers | None = 1,
    on_progress: Callable[[int], None] | None = None,
) -> list[Level]:
    """Make `count` levels of rising difficulty, each with one solution.

    No two have the same pieces, however those are turned or mirrored. The boards are squares of up
    to `largest_grid` (6) a side, or else all are `board`. The defaults keep to the Unity game's
    limits.
    """
    request = _request(count, moves, largest_grid, board)
    text = fresh_seed() if seed is None else seed_text(seed)
    rungs = [_rungs(request, band) for band in BANDS]
    workers = workers_for(workers, request.count * rungs[-1][0].area, steered=True)
    quotas = [0] * len(BANDS)
    for band in itertools.islice(itertools.cycle(_TEN_LEVELS), request.count):
        quotas[band] += 1
    levels: list[Level] = []
    seen: set[int] = set()
    for band_rungs, quota in zip(rungs, quotas, strict=True):
        with contextlib.closing(_new_levels(text, band_rungs, seen, workers)) as made:
            for level in itertools.islice(made, quota):
                levels.append(level)
                if on_progress:
                    on_progress(len(levels))
    return sorted(levels, key=lambda level: (level.grade and level.grade.score, level.width))


def campaign_boards(
    count: int, moves: Moves, largest_grid: int | None, board: BoardLike | None
) -> list[Level]:
    """Each board that a campaign may use, as a level without pieces."""
    request = _request(count, moves, largest_grid, board)
    return list(dict.fromkeys(Level.bare(rung) for band in BANDS for rung in _rungs(request, band)))


def _request(
    count: int, moves: Moves, largest_grid: int | None, board: BoardLike | None
) -> Request:
    if board is not None and largest_grid is not None:
        raise InputError("give a board or a largest grid, not both")
    return Request.parse(
        {
            "count": count,
            "moves": moves,
            "largest_grid": _USUAL_LARGEST_GRID if largest_grid is None else largest_grid,
            "board": None if board is None else board_text(board),
        }
    )


def _rungs(request: Request, band: Difficulty) -> list[Settings]:
    """The settings that a band's levels take in turn, from a ladder of ever more blocks."""
    ladder = _board_ladder(request.board) if request.board else _grid_ladder(request.largest_grid)
    if band == "hard":
        # These are taken from the top down, so that a short campaign reaches the largest grid too.
        chosen = ladder[len(ladder) // 2 :][::-1]
    else:
        # How many pieces a band suits depends on the moves, and hardly on the grid.
        most = _MOST_BLOCKS[band]
        if request.moves != "slide":
            most -= _BLOCKS_THAT_TURNS_ARE_WORTH
        fewest = FEWEST_BLOCKS if band == "easy" else most - 3
        chosen = [(blocks, board) for blocks, board in ladder if fewest <= blocks <= most]
    common = {"triangles": True, "moves": request.moves, "unique": True, "balanced": True}
    rungs = []
    problem = ""
    for blocks, board in chosen:
        try:
            settings = Settings.parse({**board, "blocks": blocks, "difficulty": band, **common})
            check_steerable(settings)
            rungs.append(settings)
        except InputError as error:
            problem = str(error)
    if not rungs:
        raise InputError(f"the board allows no {band} level: {problem}")
    return rungs


def _grid_ladder(largest: int) -> list[Rung]:
    """The rungs of square boards, each with the numbers of blocks that suit its size."""
    sizes = []
    for grid in range(SMALLEST_GRID, largest + 1):
        fewest = max(FEWEST_BLOCKS, grid**2 // 7)
        most = min(2 * grid, 3 * grid - 6)
        sizes += [(blocks, grid) for blocks in range(fewest, most + 1)]
    return [(blocks, {"grid": grid}) for blocks, grid in sorted(sizes)]


def _board_ladder(board: str) -> list[Rung]:
    """The rungs of one board, whose pieces have two cells or more on average."""
    area = Silhouette.of(board).area
    if not FEWEST_CELLS <= area <= MOST_CELLS:
        raise InputError(
            f"the board has {area:,} cells; a campaign needs from {FEWEST_CELLS} to {MOST_CELLS}"
        )
    most = min(area // 2, max(_BLOCKS_FOR_HARD, math.isqrt(5 * area // 2)))
    return [(blocks, {"board": board}) for blocks in range(FEWEST_BLOCKS, most + 1)]


def _new_levels(
    seed: str, rungs: list[Settings], seen: set[int], workers: Workers
) -> Generator[Level, None, None]:
    """Levels from each rung in turn, without those whose signatures are in `seen`."""
    work = functools.partial(_try_candidate, seed, rungs)
    failures, before = 0, len(seen)
    with contextlib.closing(run_jobs(work, itertools.count(), workers)) as results:
        for level, signature in results:
            if level and signature not in seen:
                seen.add(signature)
                failures = 0
                yield level
            elif (failures := failures + 1) == _PATIENCE:
                fewer = "ask for fewer, or " if len(seen) > before else ""
                raise InputError(
                    f"found no new {rungs[0].difficulty} level in {_PATIENCE} candidates, after "
                    f"{len(seen):,} levels; {fewer}try other moves, or a larger board in one part"
                )


def _try_candidate(seed: str, rungs: list[Settings], turn: int) -> tuple[Level | None, int]:
    """A level and its signature under turns and mirrors, if this turn's candidate is one."""
    settings = rungs[turn % len(rungs)]
    # Bands share rungs, so each takes its own candidate numbers, or they would grow alike.
    number = turn * len(BANDS) + BANDS.index(settings.difficulty)
    made = make_candidates(seed, settings, range(number, number + 1))
    if made.signatures[0] == UNFIT:
        return None, UNFIT
    [level] = Pack(seed, settings, np.array([number]), made.parts, made.grades)
    return level, signature_of(made.parts[0], "flip")

"""Making levels from a seed."""

from collections.abc import Callable

import numpy as np

from levelsmith.core.seeds import Seed, fresh_seed, seed_text
from levelsmith.puzzle.level import Level
from levelsmith.puzzle.pack import Pack
from levelsmith.puzzle.parts import FIELDS
from levelsmith.puzzle.settings import Moves, Settings
from levelsmith.puzzle.stream import Stream, check_count

MOST_CELLS_IN_MEMORY = 2**27


def generate(
    grid: int,
    blocks: int,
    triangles: bool = False,
    *,
    seed: Seed | None = None,
    cuts: int | None = None,
    moves: Moves = "slide",
) -> Level:
    """One level of `blocks` pieces on a square board: the first that `generate_many` gives.

    Without a seed one is drawn, and the level's `origin` holds it. `cuts` asks for an exact
    number of cut cells. An impossible request raises `InputError`.
    """
    return generate_many(grid, blocks, triangles, count=1, seed=seed, cuts=cuts, moves=moves)[0]


def generate_many(
    grid: int,
    blocks: int,
    triangles: bool = False,
    *,
    count: int,
    seed: Seed | None = None,
    cuts: int | None = None,
    moves: Moves = "slide",
    workers: int | None = 1,
) -> Pack:
    """`count` levels, no two with the same pieces under `moves`. A larger count only adds more."""
    stream = generate_stream(
        grid, blocks, triangles, count=count, seed=seed, cuts=cuts, moves=moves, workers=workers
    )
    settings = stream.settings
    check_count(count, settings, MOST_CELLS_IN_MEMORY, " (generate_stream can make more)")
    candidates = np.empty(count, np.int64)
    parts = np.empty((count, settings.area + settings.cut_range[1], FIELDS), np.uint16)
    done = 0
    for batch in stream.batches():
        candidates[done : done + len(batch)] = batch.candidates
        parts[done : done + len(batch)] = batch.parts
        done += len(batch)
    candidates.flags.writeable = parts.flags.writeable = False
    return Pack(stream.seed, settings, candidates, parts)


def generate_stream(
    grid: int,
    blocks: int,
    triangles: bool = False,
    *,
    count: int,
    seed: Seed | None = None,
    cuts: int | None = None,
    moves: Moves = "slide",
    workers: int | None = 1,
    on_progress: Callable[[int], None] | None = None,
) -> Stream:
    """The levels of `generate_many`, made only as they are read or saved."""
    settings = Settings.parse(
        {"grid": grid, "blocks": blocks, "triangles": triangles, "cuts": cuts, "moves": moves}
    )
    text = fresh_seed() if seed is None else seed_text(seed)
    return Stream(text, settings, count, workers, on_progress)

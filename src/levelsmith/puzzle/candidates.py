"""The four steps, run for a range of candidates. Each depends on the seed and its number alone."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelsmith.core.kernels import kernel
from levelsmith.core.randomness import decision_key, mix, seed_key
from levelsmith.puzzle.cuts import cut_cells
from levelsmith.puzzle.growth import TAKEN, grow_pieces, ring_length, start_pieces
from levelsmith.puzzle.parts import FIELDS, NOBODY, Parts, Scratch, spot_count, spot_of
from levelsmith.puzzle.settings import Settings
from levelsmith.puzzle.signatures import UNFIT, Integers, orientations, signature

_DECISIONS = ("puzzle.start", "puzzle.grow", "puzzle.cut")


class Candidates(NamedTuple):
    """Consecutive candidates, one to a row of each array."""

    first: int
    parts: Parts
    signatures: Integers
    cuts: Integers
    placed_by_step_two: Integers


def make_candidates(seed: str, settings: Settings, numbers: range) -> Candidates:
    """Run the four steps for each of some consecutive candidate numbers."""
    count, area, spots = len(numbers), settings.area, spot_count(settings.grid)
    fewest_cuts, most_cuts = settings.cut_range
    key = seed_key(seed)
    made = Candidates(
        numbers.start,
        np.zeros((count, area + most_cuts, FIELDS), np.uint16),
        *np.zeros((3, count), np.int64),
    )
    # Scratch arrays are made here, since every allocation in a kernel adds to its compile time.
    _run_steps(
        *made,
        np.array([decision_key(key, name) for name in _DECISIONS], np.int64),
        _board(settings.grid),
        settings.starts_with_pairs,
        fewest_cuts,
        orientations(settings.moves),
        deck=np.empty(area, np.int32),
        offered=np.full(spots, TAKEN, np.int32),
        ring=np.empty(ring_length(area), np.int32),
        owners=np.full((spots, 4), NOBODY, np.int32),
        reached=np.zeros(spots, np.int32),
        by_piece=np.empty((3, settings.blocks), np.int64),
    )
    return made


@functools.lru_cache(maxsize=16)
def _board(grid: int) -> NDArray[np.int32]:
    y, x = np.divmod(np.arange(grid * grid), grid)
    return np.array(spot_of(x, y), np.int32)


@kernel
def _run_steps(
    first: int,
    levels: Parts,
    signatures: Integers,
    cuts: Integers,
    placed_by_step_two: Integers,
    keys: Integers,
    board: Scratch,
    pairs: bool,
    fewest_cuts: int,
    ways: Integers,
    deck: Scratch,
    offered: Scratch,
    ring: Scratch,
    owners: Scratch,
    reached: Scratch,
    by_piece: Integers,
) -> None:
    area, blocks = len(board), by_piece.shape[1]
    started = 2 * blocks if pairs else blocks
    sizes, hashes, shapes = by_piece[0], by_piece[1], by_piece[2]
    for index in range(len(levels)):
        parts, number = levels[index], first + index
        for cell in range(area):
            deck[cell] = board[cell]
            offered[board[cell]] = 0
        tail = start_pieces(mix(keys[0], number), blocks, pairs, parts, deck, offered, ring)
        placed_by_step_two[index] = grow_pieces(
            mix(keys[1], number), blocks, started, area, tail, parts, offered, ring
        )
        if fewest_cuts:
            cuts[index] = cut_cells(mix(keys[2], number), parts, deck, owners, sizes, reached, ring)
        if cuts[index] < fewest_cuts:
            signatures[index] = UNFIT
        else:
            signatures[index] = signature(parts, area + cuts[index], ways, sizes, hashes, shapes)

"""Running the four steps for a range of candidates.

A *candidate* is one numbered try at a level. It depends on the seed, the settings and its number
alone, so candidates can be made in any order.
"""

from typing import NamedTuple

import numpy as np

from levelsmith.core.kernels import kernel
from levelsmith.core.randomness import decision_key, mix, seed_key
from levelsmith.puzzle.generation.cuts import cut_cells
from levelsmith.puzzle.generation.growth import (
    NO_ROOM,
    TAKEN,
    Layout,
    grow_pieces,
    layout_of,
    ring_length,
    start_pieces,
)
from levelsmith.puzzle.generation.signatures import UNFIT, flat_ways, signature
from levelsmith.puzzle.level import Grade
from levelsmith.puzzle.parts import FIELDS, NOBODY, Integers, Parts, Scratch, spot_count
from levelsmith.puzzle.settings import Settings

_DECISIONS = ("puzzle.start", "puzzle.grow", "puzzle.cut")


class Candidates(NamedTuple):
    """Consecutive candidates, one to a row of each array."""

    first: int
    parts: Parts
    signatures: Integers
    cuts: Integers
    placed_by_step_two: Integers
    grades: tuple[Grade | None, ...] = ()
    """Steered candidates have a grade each, which is None unless they came out unique."""
    work: int = 0
    """What steering them cost, in the units of `Search.work`."""


def run_steps(seed: str, settings: Settings, numbers: range) -> Candidates:
    """Run the four steps for consecutive candidates. Steered ones get their cuts later instead."""
    count, area, spots = len(numbers), settings.area, spot_count(settings.silhouette.height)
    fewest_cuts, most_cuts = settings.cut_range
    key = seed_key(seed)
    parts = np.zeros((count, area + most_cuts, FIELDS), np.uint16)
    signatures, cuts, placed_by_step_two = np.zeros((3, count), np.int64)
    # Scratch arrays are made here, since every allocation in a kernel adds to its compile time.
    _run_steps(
        numbers.start,
        parts,
        signatures,
        cuts,
        placed_by_step_two,
        np.array([decision_key(key, name) for name in _DECISIONS], np.int64),
        layout_of(settings.silhouette),
        settings.starts_with_pairs,
        0 if settings.steered else fewest_cuts,
        flat_ways(settings.moves),
        deck=np.empty(area, np.int32),
        offered=np.full(spots, TAKEN, np.int32),
        ring=np.empty(ring_length(area), np.int32),
        owners=np.full((spots, 4), NOBODY, np.int32),
        reached=np.zeros(spots, np.int32),
        by_piece=np.empty((3, settings.blocks), np.int64),
    )
    return Candidates(numbers.start, parts, signatures, cuts, placed_by_step_two)


@kernel
def _run_steps(
    first: int,
    levels: Parts,
    signatures: Integers,
    cuts: Integers,
    placed_by_step_two: Integers,
    keys: Integers,
    layout: Layout,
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
    area, blocks = len(deck), by_piece.shape[1]
    started = 2 * blocks if pairs else blocks
    sizes, hashes, shapes = by_piece[0], by_piece[1], by_piece[2]
    for index in range(len(levels)):
        parts, number = levels[index], first + index
        key = mix(keys[0], number)
        # If pairs placed at random leave no room, the second attempt uses the board's dominoes.
        for attempt in range(2):
            planned = attempt > 0
            tail = start_pieces(key, blocks, pairs, planned, layout, parts, deck, offered, ring)
            if tail != NO_ROOM:
                break
        placed_by_step_two[index] = grow_pieces(
            mix(keys[1], number), blocks, started, area, tail, parts, offered, ring
        )
        if fewest_cuts:
            cuts[index] = cut_cells(mix(keys[2], number), parts, deck, owners, sizes, reached, ring)
        if cuts[index] < fewest_cuts:
            signatures[index] = UNFIT
        else:
            signatures[index] = signature(parts, area + cuts[index], ways, sizes, hashes, shapes)

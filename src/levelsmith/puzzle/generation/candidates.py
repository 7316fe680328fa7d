"""Running the four steps for a range of candidates.

A *candidate* is one numbered try at a level. It depends on the seed, the settings and its number
alone, so candidates can be made in any order.
"""

from typing import NamedTuple

import numpy as np

from levelsmith.core.kernels import lean_kernel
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
from levelsmith.puzzle.generation.signatures import UNFIT, signatures_of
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
    rivals: tuple[int, ...] = ()
    """How many separate rivals were left in each one that was dear and failed."""


def run_steps(seed: str, settings: Settings, numbers: range) -> Candidates:
    """Run the four steps for consecutive candidates. Steered ones are only grown, and `UNFIT`."""
    count, area, spots = len(numbers), settings.area, spot_count(settings.silhouette.height)
    fewest_cuts, most_cuts = settings.cut_range
    start_key, grow_key, cut_key = (decision_key(seed_key(seed), name) for name in _DECISIONS)
    parts = np.zeros((count, area + most_cuts, FIELDS), np.uint16)
    signatures, cuts, placed_by_step_two = np.zeros((3, count), np.int64)
    # Scratch arrays are made here, since every allocation in a kernel adds to its compile time.
    deck, ring = np.empty(area, np.int32), np.empty(ring_length(area), np.int32)
    _grow_each(
        numbers.start,
        parts,
        placed_by_step_two,
        (start_key, grow_key),
        layout_of(settings.silhouette),
        settings.blocks,
        settings.starts_with_pairs,
        deck,
        offered=np.full(spots, TAKEN, np.int32),
        ring=ring,
    )
    if not settings.steered:
        if fewest_cuts:
            owners, reached = np.full((spots, 4), NOBODY, np.int32), np.zeros(spots, np.int32)
            sizes = np.empty(settings.blocks, np.int64)
            _cut_each(numbers.start, parts, cuts, cut_key, deck, owners, sizes, reached, ring)
        signatures = signatures_of(parts, area + cuts, settings.blocks, settings.moves)
        signatures[cuts < fewest_cuts] = UNFIT
    return Candidates(numbers.start, parts, signatures, cuts, placed_by_step_two)


@lean_kernel
def _grow_each(
    first: int,
    levels: Parts,
    placed_by_step_two: Integers,
    keys: tuple[int, int],
    layout: Layout,
    blocks: int,
    pairs: bool,
    deck: Scratch,
    offered: Scratch,
    ring: Scratch,
) -> None:
    """Steps 1 to 3."""
    start_key, grow_key = keys
    started = 2 * blocks if pairs else blocks
    for index in range(len(levels)):
        parts, number = levels[index], first + index
        key = mix(start_key, number)
        # If pairs placed at random leave no room, the second attempt uses the board's dominoes.
        for attempt in range(2):
            planned = attempt > 0
            tail = start_pieces(key, blocks, pairs, planned, layout, parts, deck, offered, ring)
            if tail != NO_ROOM:
                break
        placed_by_step_two[index] = grow_pieces(
            mix(grow_key, number), blocks, started, len(deck), tail, parts, offered, ring
        )


@lean_kernel
def _cut_each(
    first: int,
    levels: Parts,
    cuts: Integers,
    key: int,
    deck: Scratch,
    owners: Scratch,
    sizes: Integers,
    reached: Scratch,
    queue: Scratch,
) -> None:
    """Step 4."""
    for index in range(len(levels)):
        draw = mix(key, first + index)
        cuts[index] = cut_cells(draw, levels[index], deck, owners, sizes, reached, queue)

"""How well grades rank levels by the effort of a solver that shares no code with them.

Run `python -m benchmarks.grades`.
"""

import itertools
import random
import statistics
from collections import defaultdict

import numpy as np

from benchmarks.solver_peers import listed
from levelsmith import puzzle
from tests.puzzle.problems import PENTOMINOES, TETROMINOES, problem

LEVELS = 1000
RUNS = 40
SEED = "grades"
# The Unity editor's grids and blocks.
SETTINGS = list(itertools.product(range(4, 7), range(5, 13)))
ONE_SETTING = (6, 8)
# Where the moves differ, or levels have several solutions, the model has more to get right.
MIXED_SETTINGS = list(itertools.product((4, 5), (5, 6, 7), ("slide", "rotate", "flip")))
MIXED_LEVELS = 20
SEVERAL_SOLUTIONS = (5, 9)
KNOWN_PUZZLES = {
    "8 dominoes on 4×4": problem(4, 4, "## " * 8, "flip"),
    "32 dominoes on 8×8": problem(8, 8, "## " * 32, "flip"),
    "two sets of tetrominoes on 5×8": problem(8, 5, TETROMINOES * 2, "flip"),
    **{
        f"the pentominoes on {rows}×{60 // rows}": problem(60 // rows, rows, PENTOMINOES, "flip")
        for rows in (6, 5, 4, 3)
    },
}


def mean_effort(level: puzzle.Level, draw: random.Random) -> float:
    """The placements that blind backtracking makes before it wins, averaged over runs.

    A run fills the board by rows or by columns from one corner, trying what fits in random order.
    """
    items, kinds = listed(level)
    sides = items // (level.width * level.height)
    covering = defaultdict(list)
    for number, kind in enumerate(kinds):
        for placement in kind.placements:
            mask = sum(1 << item for item in placement)
            for item in placement:
                covering[item].append((number, mask))
    left, placed = [], 0

    def wins(order: list[int], at: int, filled: int) -> bool:
        nonlocal placed
        while at < items and filled >> order[at] & 1:
            at += 1
        if at == items:
            return True
        fits = [
            (kind, mask)
            for kind, mask in covering[order[at]]
            if left[kind] and ~filled & mask == mask
        ]
        draw.shuffle(fits)
        for kind, mask in fits:
            placed += 1
            left[kind] -= 1
            if wins(order, at, filled | mask):
                return True
            left[kind] += 1
        return False

    board = np.arange(items).reshape(level.height, level.width, sides)
    for run in range(RUNS):
        left[:] = [kind.copies for kind in kinds]
        scan = np.rot90(board if run & 4 else board[::-1], run)
        if not wins(scan.ravel().tolist(), 0, 0):
            raise AssertionError(f"{puzzle.to_code(level)} has no solution")
    return placed / RUNS


def spearman(pairs: list[tuple[float, float]]) -> float:
    """The correlation of ranks, where equal values share their mean rank."""
    ranks = []
    for values in zip(*pairs, strict=True):
        _, which, counts = np.unique(values, return_inverse=True, return_counts=True)
        ranks.append((np.cumsum(counts) - (counts - 1) / 2)[which])
    return float(np.corrcoef(*ranks)[0, 1])


def _scores_and_efforts(
    grid: int, blocks: int, count: int, moves: puzzle.Moves = "slide", unique: bool = True
) -> list[tuple[float, float]]:
    levels = puzzle.generate_many(
        grid, blocks, unique, seed=SEED, count=count, moves=moves, unique=unique
    )
    draw = random.Random(f"{SEED} {grid} {blocks}")
    return [(puzzle.grade(level).score, mean_effort(level, draw)) for level in levels]


def main() -> None:
    shares = map(len, np.array_split(range(LEVELS), len(SETTINGS)))
    groups = [_scores_and_efforts(*each, n) for each, n in zip(SETTINGS, shares, strict=True)]
    within = [spearman(group) for group in groups]
    grid, blocks = ONE_SETTING
    print("Spearman's rank correlation of the grade's score with a randomised solver's effort")
    overall = spearman([pair for group in groups for pair in group])
    print(f"{overall:.2f}  {LEVELS:,} unique levels over {len(SETTINGS)} settings")
    print(
        f"{statistics.median(within):.2f}  the median within each of those settings "
        f"({min(within):.2f} to {max(within):.2f})"
    )
    alone = spearman(_scores_and_efforts(grid, blocks, LEVELS))
    print(f"{alone:.2f}  {LEVELS:,} unique levels of {grid}×{grid} with {blocks} blocks")
    mixed = [
        pair
        for grid, blocks, moves in MIXED_SETTINGS
        for pair in _scores_and_efforts(grid, blocks, MIXED_LEVELS, moves)
    ]
    print(f"{spearman(mixed):.2f}  {len(mixed):,} unique levels under all three move rules")
    grid, blocks = SEVERAL_SOLUTIONS
    plain = spearman(_scores_and_efforts(grid, blocks, LEVELS, unique=False))
    print(f"{plain:.2f}  {LEVELS:,} plain levels of {grid}×{grid} with {blocks} blocks and no cuts")
    campaign = [level.grade.score for level in puzzle.campaign(500, seed=7)]
    print(f"\nScores, and the levels of a default campaign of {len(campaign)} that score more")
    for name, level in KNOWN_PUZZLES.items():
        score = puzzle.grade(level).score
        print(f"{score:5.2f}  {sum(other > score for other in campaign):3}  {name}")


if __name__ == "__main__":
    main()

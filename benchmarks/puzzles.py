"""`generate_many` beside the same four steps in plain Python, until every level's arrays exist."""

from benchmarks import puzzles_plain
from benchmarks.measure import Comparison, best_cpu_seconds
from levelsmith import puzzle

TARGET = 50
REPEATS = 5
# Plain Python makes a share of each pack, since its rate does not depend on the count.
CELLS_FOR_PLAIN_PYTHON = 40_000

# Grid, blocks, triangles and count.
CASES = (
    (6, 8, True, 1_000),
    (6, 8, True, 100_000),
    (6, 8, False, 100_000),
    (5, 7, True, 10_000),
    (13, 29, True, 10_000),
    (64, 300, True, 300),
    (256, 2, True, 20),
    (256, 20_000, True, 20),
)


def run() -> list[Comparison]:
    """One comparison for each case."""
    puzzle.generate(grid=4, blocks=5)
    return [_compare(*case) for case in CASES]


def _compare(grid: int, blocks: int, triangles: bool, count: int) -> Comparison:
    plain_count = max(1, min(count, CELLS_FOR_PLAIN_PYTHON // grid**2))
    seeds = iter(range(2 * REPEATS))
    ours = best_cpu_seconds(
        lambda: puzzle.generate_many(grid, blocks, triangles, seed=next(seeds), count=count),
        REPEATS,
    )
    theirs = best_cpu_seconds(
        lambda: puzzles_plain.generate_many(grid, blocks, triangles, next(seeds), plain_count),
        REPEATS,
    )
    kind = ", triangles" if triangles else ""
    return Comparison(
        work=f"{count:,} puzzles, {grid}×{grid}, {blocks:,} blocks{kind}",
        ours=count / ours,
        peer="plain Python",
        theirs=plain_count / theirs,
        unit="levels/s",
        target=TARGET,
    )

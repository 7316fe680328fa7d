"""A sample of what `python -m tests.puzzle.sweep` checks on thousands of levels."""

import pytest

from levelsmith import puzzle
from tests.puzzle.cross_check import KINDS, MOVES, compare, disagreement, peer_count
from tests.puzzle.problems import PENTOMINOES, problem

SAMPLE = 20


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("moves", MOVES)
def test_xcover_agrees(moves, kind):
    results = [compare((moves, kind, number)) for number in range(SAMPLE)]
    assert [fault for _, fault in results if fault] == []
    assert sum(complete for (_, _, complete), _ in results) > SAMPLE // 2


def assert_counts_and_lists(level, solutions, distinct):
    assert puzzle.count(level)[:3] == (solutions, distinct, True)
    listed = list(puzzle.solutions(level))
    tilings = {frozenset(frozenset(piece.quarters()) for piece in each.pieces) for each in listed}
    assert len(listed) == len(tilings) == solutions
    assert listed[0] == puzzle.solve(level).solution
    assert all(puzzle.check(each).problems == [] for each in listed[:: solutions // 50 + 1])


CROSS = ".#./###/.#. "


@pytest.mark.parametrize("moves", ["rotate", "flip"])
@pytest.mark.parametrize(
    ("width", "height", "pictures"),
    [
        (5, 5, CROSS + "###/#.. ##/##/#. #.#/### ##/#. ###"),
        (7, 3, CROSS + "#.#/### ##/##/#. ##/#. ## #"),
        # Both anchors can lie on one axis, and a whole tiling can be symmetric.
        (5, 3, CROSS + "#.#/### ### # #"),
        (3, 3, CROSS + "# # # #"),
        (5, 5, "###/###/### ##### ### ## ## ## ##"),
        # The search begins at a cell here, and not with the anchor.
        (4, 3, "# ## ###/.#. #.#/###"),
        (3, 3, "###/###/###"),
    ],
)
def test_an_anchor_that_is_its_own_image_loses_no_tiling(width, height, pictures, moves):
    level = problem(width, height, pictures, moves)
    assert_counts_and_lists(level, *peer_count(level)[:2])


@pytest.mark.parametrize(
    ("blocks", "cuts", "seed", "counts"),
    # `peer_count` gave these, in half a minute or more each.
    [(9, 2, 4, (64, 8)), (10, 2, 18, (584, 73)), (11, 2, 12, (32, 4)), (9, None, 10, (208, 26))],
)
def test_a_search_long_enough_to_prune_and_pack_loses_no_tiling(blocks, cuts, seed, counts):
    level = puzzle.generate(7, blocks, bool(cuts), cuts=cuts, seed=seed, moves="flip")
    assert puzzle.count(level).steps > 8000
    assert_counts_and_lists(level, *counts)


def test_the_peer_gives_published_counts():
    assert peer_count(problem(20, 3, PENTOMINOES, "flip")) == (8, 2, True)
    assert peer_count(problem(4, 4, "## " * 8, "flip")) == (36, 9, True)


def test_a_wrong_count_would_show():
    level = problem(4, 4, "## " * 8, "flip")
    assert disagreement(level, (36, 9, True)) is None
    assert disagreement(level, (35, 9, True))
    assert disagreement(level, (36, 8, True))
    assert disagreement(level, (37, 9, False))

"""A sample of what `python -m tests.puzzle_sweep` checks on thousands of levels."""

import pytest

from tests.puzzle.cross_check import KINDS, MOVES, compare, disagreement, peer_count
from tests.puzzle.problems import PENTOMINOES, problem

SAMPLE = 20


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("moves", MOVES)
def test_xcover_agrees(moves, kind):
    results = [compare((moves, kind, number)) for number in range(SAMPLE)]
    assert [fault for _, fault in results if fault] == []
    assert sum(complete for (_, _, complete), _ in results) > SAMPLE // 2


def test_the_peer_gives_published_counts():
    assert peer_count(problem(20, 3, PENTOMINOES, "flip")) == (8, 2, True)
    assert peer_count(problem(4, 4, "## " * 8, "flip")) == (36, 9, True)


def test_a_wrong_count_would_show():
    level = problem(4, 4, "## " * 8, "flip")
    assert disagreement(level, (36, 9, True)) is None
    assert disagreement(level, (35, 9, True))
    assert disagreement(level, (36, 8, True))
    assert disagreement(level, (37, 9, False))

from dataclasses import replace

import pytest

from levelsmith import puzzle
from levelsmith.puzzle import Cell, Level, Piece
from levelsmith.puzzle.checks import cover_faults, piece_faults
from tests.puzzle import oracle


def level_of(*pieces, blocked=()):
    return Level(2, 2, tuple(Piece(tuple(Cell(*c) for c in cells)) for cells in pieces), blocked)


TOP, BOTTOM = [(0, 0), (1, 0)], [(0, 1), (1, 1)]
BROKEN = [
    (level_of(TOP, [(0, 1)]), "cell (1, 1) and 3 more are not covered"),
    (level_of(TOP, [*BOTTOM, (1, 0, 4)]), "south quarter of cell (1, 0) is covered more than once"),
    (level_of([(0, 0), (1, 1)], [(1, 0), (0, 1)]), "piece 1 is not whole"),
    (level_of([(0, 0), (1, 0, 2)], [*BOTTOM, (1, 0, 13)]), "piece 1 is not whole"),
    (level_of(TOP, [*BOTTOM, (2, 1)]), "off the board"),
    (level_of([(0, 0), (1, 0, 13)], [*BOTTOM, (1, 0, 14)]), "covered more than once"),
]


@pytest.mark.parametrize(("level", "problem"), BROKEN)
def test_both_checkers_catch_a_broken_level(level, problem):
    verdict = puzzle.check(level)
    assert not verdict
    assert problem in verdict.problems[0]
    with pytest.raises(AssertionError):
        oracle.assert_guarantees(level, 2, 2, triangles=oracle.cut_count(level) > 0)


def test_a_fault_carries_its_pieces_and_quarters():
    level = level_of([(1, 0)], [(0, 0), (1, 1, 4)], [(1, 1, 13), (0, 1)])
    found = piece_faults(level) + cover_faults(level)
    assert [(fault.pieces, set(fault.quarters)) for fault in found] == [
        ([1], {(1, 1, 2)}),
        ([1, 2], {(1, 1, 2)}),
        ([], {(1, 1, 1)}),
    ]
    assert [fault.sentence for fault in found] == puzzle.check(level).problems


def test_opposite_quarters_touch_only_at_a_point():
    level = Level(1, 1, (Piece((Cell(0, 0, 5),)), Piece((Cell(0, 0, 10),))))
    assert len(puzzle.check(level).problems) == 2


def test_blocked_cells_must_stay_bare():
    assert puzzle.check(level_of(TOP, [(0, 1)], blocked=((1, 1),))).ok
    assert "blocked" in puzzle.check(level_of(TOP, BOTTOM, blocked=((1, 1),))).problems[0]


def test_false_claims_fail():
    level = puzzle.generate(5, 6, True, seed=1)
    other = puzzle.generate(5, 7, True, seed=1)
    for forged, problem in [
        (replace(level, origin=replace(level.origin, seed="2")), "not those that seed '2'"),
        (replace(level, origin=replace(level.origin, candidate=5)), "candidate 5"),
        (replace(level, origin=other.origin), "number of pieces is 6, but its settings say 7"),
        (replace(level, moves="flip"), "move rule is flip"),
    ]:
        [found] = puzzle.check(forged).problems
        assert problem in found


def test_recolouring_and_reordering_are_free():
    level = puzzle.generate(5, 6, True, seed=1)
    pieces = tuple(Piece(piece.cells[::-1], "#000000") for piece in level.pieces[::-1])
    assert puzzle.check(replace(level, pieces=pieces)) == ([], [])


def test_another_generator_version_is_reported_but_passes():
    level = puzzle.generate(5, 6, seed=1)
    verdict = puzzle.check(replace(level, origin=replace(level.origin, generator_version=99)))
    assert verdict.ok
    assert "generator version 99" in verdict.notes[0]

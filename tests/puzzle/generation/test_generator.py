import itertools
import time

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from levelsmith import InputError, puzzle
from levelsmith.core.collector import collector_paused
from tests.puzzle import oracle

MOVES = ["slide", "rotate", "flip"]


@st.composite
def requests(draw):
    grid = draw(st.integers(2, 14))
    blocks = draw(st.integers(1, grid * grid))
    return grid, blocks, grid > 2 and 1 < blocks < grid * grid and draw(st.booleans())


@given(requests(), st.integers())
def test_any_request_keeps_the_guarantees(request_, seed):
    level = puzzle.generate(*request_, seed=seed)
    oracle.assert_guarantees(level, *request_)
    oracle.assert_neighbours_differ(level)
    assert puzzle.check(level).ok


@pytest.mark.parametrize("triangles", [False, True])
def test_the_whole_range_of_the_unity_editor(triangles):
    for grid, blocks in itertools.product(range(4, 7), range(5, 13)):
        for level in puzzle.generate_many(grid, blocks, triangles, seed=1, count=15):
            oracle.assert_guarantees(level, grid, blocks, triangles)


@pytest.mark.parametrize(("grid", "blocks"), [(3, 2), (3, 3), (3, 8), (4, 5), (6, 12), (9, 27)])
def test_tight_boards_always_fit_their_pairs_and_a_cut(grid, blocks):
    for seed in range(100):
        oracle.assert_guarantees(puzzle.generate(grid, blocks, True, seed=seed), grid, blocks, True)


@pytest.mark.parametrize("blocks", [2, 30_000])
def test_the_largest_grid(blocks):
    level = puzzle.generate(256, blocks, True, seed=3)
    oracle.assert_guarantees(level, 256, blocks, True)


@pytest.mark.parametrize("blocks", [2, 30_000, 65_535])
def test_time_for_each_cell_does_not_grow_with_the_grid(blocks):
    @collector_paused()
    def seconds_per_cell(grid, blocks, count):
        start = time.process_time()
        puzzle.generate_many(grid, blocks, True, seed=1, count=count)
        return (time.process_time() - start) / (grid * grid * count)

    puzzle.generate(4, 5)
    count = 1 if blocks == 65_535 else 8
    assert seconds_per_cell(256, blocks, count) < 20 * seconds_per_cell(16, 30, 2000)


@pytest.mark.parametrize("cuts", [1, 3, 12, 18])
def test_cuts_are_exact(cuts):
    for level in puzzle.generate_many(6, 12, True, cuts=cuts, seed=2, count=30):
        assert oracle.cut_count(level) == cuts
        oracle.assert_guarantees(level, 6, 12, True)


def test_default_cuts_grow_with_the_grid():
    counts = [oracle.cut_count(puzzle.generate(n, n + 2, True, seed=1)) for n in (3, 6, 12)]
    assert counts == [1, 4, 16]


def test_neighbours_differ_in_colour_throughout_a_pack():
    for level in puzzle.generate_many(10, 40, True, seed=4, count=40):
        oracle.assert_neighbours_differ(level)


def test_twelve_pieces_have_twelve_colours():
    assert len({piece.color for piece in puzzle.generate(6, 12, seed=1).pieces}) == 12


@pytest.mark.parametrize("moves", MOVES)
@pytest.mark.parametrize(("grid", "blocks", "triangles"), [(4, 6, False), (3, 4, True)])
def test_levels_are_exactly_the_candidates_with_new_pieces(grid, blocks, triangles, moves):
    levels = puzzle.generate_many(grid, blocks, triangles, moves=moves, seed=5, count=100)
    last = levels[-1].origin
    firsts = {}
    for number in range(last.candidate + 1):
        candidate = puzzle.remake(puzzle.Origin("5", last.generator_version, number, last.settings))
        firsts.setdefault(oracle.shapes(candidate, moves), candidate)
    assert list(levels) == list(firsts.values())
    assert last.candidate >= 100, "no candidate was skipped, so the test proves too little"


def test_levels_depend_on_neither_count_nor_workers():
    few = puzzle.generate_many(5, 7, True, seed=7, count=10)
    many = puzzle.generate_many(5, 7, True, seed="7", count=9000)
    shared = puzzle.generate_many(5, 7, True, seed=7, count=9000, workers=2)
    assert few == many[:10] == list(puzzle.generate_stream(5, 7, True, seed=7, count=10))
    assert puzzle.generate(5, 7, True, seed=7) == many[0]
    assert np.array_equal(many.parts, shared.parts)
    assert few != puzzle.generate_many(5, 7, True, seed=8, count=10)


def test_a_pack_is_a_sequence():
    pack = puzzle.generate_many(4, 5, seed=1, count=6)
    levels = list(pack)
    assert [pack[index] for index in range(-6, 6)] == levels * 2
    assert list(pack[::-2]) == levels[::-2]
    assert pack.index(levels[3]) == 3
    with pytest.raises(IndexError):
        pack[6]


def test_a_drawn_seed_is_stored():
    level = puzzle.generate(6, 8, True)
    assert puzzle.generate(6, 8, True, seed=level.origin.seed) == level


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"grid": 1}, "grid is 1; it must be a whole number from 2 to 256"),
        ({"grid": 257}, "grid is 257"),
        ({"grid": 4.5}, "grid is 4.5"),
        ({"blocks": 0}, "blocks is 0"),
        ({"blocks": 17}, "blocks is 17, but a 4x4 grid has 16 cells"),
        ({"grid": 2, "blocks": 2, "triangles": True}, "grid of 3 or more"),
        ({"blocks": 1, "triangles": True}, "from 2 to 15"),
        ({"blocks": 16, "triangles": True}, "from 2 to 15"),
        ({"cuts": 2}, "triangles are off"),
        ({"cuts": 0, "triangles": True}, "from 1 to 12"),
        ({"cuts": 13, "triangles": True}, "from 1 to 12"),
        ({"blocks": 15, "cuts": 12, "triangles": True}, "room for 12 cuts; the most was"),
        ({"moves": "spin"}, "moves is 'spin'"),
        ({"count": 0}, "count is 0"),
        ({"count": 2.0}, "count is 2.0"),
        ({"grid": 256, "count": 5000}, "from 1 to 2,048"),
        ({"workers": 0}, "workers is 0"),
        ({"seed": 1.5}, "seed 1.5"),
        ({"blocks": 12, "count": 1000}, r"found only \d+ of the 1,000 levels"),
        ({"grid": 256, "blocks": 65_536, "count": 2}, "found only 1 of the 2 levels"),
    ],
)
def test_impossible_requests_are_refused_by_name(arguments, message):
    with pytest.raises(InputError, match=message):
        puzzle.generate_many(**{"grid": 4, "blocks": 5, "count": 1, "seed": 1, **arguments})

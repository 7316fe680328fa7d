from dataclasses import replace

import pytest

from levelsmith import InputError, puzzle
from tests.puzzle import oracle

STEPS = {1: (0, -1), 2: (1, 0), 4: (0, 1), 8: (-1, 0)}
OPPOSITE = {1: 4, 2: 8, 4: 1, 8: 2}


def cells_of(held):
    return [(x, y, quarters) for (x, y), quarters in held.items()]


def assert_cut_follows_the_rule(held, receiver, x, y, given):
    [owner] = [piece for piece in held if (x, y) in piece]
    assert owner[x, y] == 15
    assert owner is not held[receiver]
    ahead = given if given in STEPS else OPPOSITE[15 ^ given]
    dx, dy = STEPS[ahead]
    assert owner[x - dx, y - dy] & ahead
    assert held[receiver][x + dx, y + dy] & OPPOSITE[ahead]
    with_one_quarter = oracle.points(cells_of({**owner, (x, y): OPPOSITE[ahead]}))
    assert oracle.is_connected(with_one_quarter) == (given != ahead)
    owner[x, y] ^= given


@pytest.mark.parametrize(("grid", "blocks", "cuts"), [(6, 8, 10), (5, 14, 3), (14, 6, 30)])
def test_playing_back_the_order_follows_the_four_steps(grid, blocks, cuts):
    steps_seen = set()
    for level in puzzle.generate_many(grid, blocks, True, cuts=cuts, seed=9, count=25):
        order = puzzle.placement_order(level)
        steps = [event.step for event in order]
        assert steps == sorted(steps)
        assert steps.count(1) == blocks * (2 if grid * grid >= 3 * blocks else 1)
        for piece in range(blocks):
            assert sum(event[:2] == (2, piece) for event in order) <= grid * grid // blocks
        held = [{} for _ in range(blocks)]
        for step, piece, x, y, quarters in order:
            if step == 4:
                assert_cut_follows_the_rule(held, piece, x, y, quarters)
            elif held[piece]:
                assert any((x + dx, y + dy) in held[piece] for dx, dy in STEPS.values())
            held[piece][x, y] = quarters
        assert [cells_of(piece) for piece in held] == [list(p.cells) for p in level.pieces]
        steps_seen.update(steps)
    assert steps_seen == {1, 2, 3, 4}


def test_a_level_is_made_again_from_its_origin_alone():
    level = puzzle.generate_many(5, 14, True, moves="flip", seed="dune", count=500)[-1]
    assert puzzle.remake(replace(level, pieces=())) == level


def test_remaking_needs_an_origin_of_this_version():
    level = puzzle.generate(4, 5, seed=1)
    with pytest.raises(InputError, match="no seed"):
        puzzle.remake(replace(level, origin=None))
    with pytest.raises(InputError, match="generator version 99"):
        puzzle.placement_order(replace(level.origin, generator_version=99))

import itertools
import re
import signal
import subprocess
import sys
import time
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from levelsmith import InputError, puzzle
from levelsmith.puzzle import Cell, Level, Piece
from levelsmith.puzzle.moves import oriented, shapes_of
from tests.puzzle.problems import PENTOMINOES, problem
from tests.unity_game import GAME_DATA, needs_game_data

DOMINOES = problem(4, 4, "## " * 8, "rotate")
HARD = problem(10, 10, "## " * 50, "rotate")


def tiling(level):
    return frozenset(frozenset(piece.quarters()) for piece in level.pieces)


def assert_solves(solution, level):
    assert puzzle.check(solution).problems == []
    for placed, piece in zip(solution.pieces, level.pieces, strict=True):
        assert shapes_of(placed.cells, "slide") <= shapes_of(piece.cells, level.moves)
        assert placed.color == piece.color


@pytest.mark.parametrize(
    ("level", "solutions", "distinct"),
    [
        (problem(10, 6, PENTOMINOES, "flip"), 9356, 2339),
        (problem(12, 5, PENTOMINOES, "flip"), 4040, 1010),
        (problem(4, 15, PENTOMINOES, "flip"), 1472, 368),
        (problem(3, 20, PENTOMINOES, "flip"), 8, 2),
        (problem(8, 8, PENTOMINOES, "flip", ((3, 3), (3, 4), (4, 3), (4, 4))), 520, 65),
        (problem(4, 4, "## " * 8, "flip"), 36, 9),
        (problem(6, 6, "## " * 18, "flip"), 6728, 930),
        (problem(4, 4, "## " * 8), 1, 1),
    ],
)
def test_published_counts(level, solutions, distinct):
    assert puzzle.count(level)[:3] == (solutions, distinct, True)


@needs_game_data
def test_the_unity_games_counts():
    counts = [puzzle.count_solutions(level) for level in puzzle.load(GAME_DATA)]
    assert counts == [2, 1, 2, 1, 2, 1, 1, 10, 1, 6]


def test_a_limit_caps_the_count():
    assert [puzzle.count_solutions(DOMINOES, limit) for limit in (1, 5, 36, 99)] == [1, 5, 36, 36]
    with pytest.raises(InputError, match="limit is 0"):
        puzzle.count_solutions(DOMINOES, 0)


@given(st.integers(), st.sampled_from(["slide", "rotate", "flip"]), st.booleans(), st.randoms())
def test_listing_counting_and_deciding_agree_wherever_the_pieces_lie(seed, moves, cut, dice):
    level = puzzle.generate(4, 5, cut, seed=seed, moves=moves)
    ways = {"slide": 1, "rotate": 4, "flip": 8}[moves]
    scattered = []
    for piece in dice.sample(level.pieces, 5):
        dx, dy = dice.randint(-999, 999), dice.randint(-999, 999)
        cells = [Cell(x + dx, y + dy, q) for x, y, q in oriented(piece.cells, dice.randrange(ways))]
        scattered.append(replace(piece, cells=tuple(dice.sample(cells, len(cells)))))
    typed = Level(4, 4, tuple(scattered), moves=moves)
    listed, counted = list(puzzle.solutions(typed)), puzzle.count(level)
    assert len(set(map(tiling, listed))) == len(listed) == counted.solutions
    assert tiling(level) in map(tiling, listed)
    assert_solves(listed[-1], typed)
    assert puzzle.grade(typed) == puzzle.grade(level)
    assert puzzle.is_unique(typed) == (counted.distinct == 1)


def test_many_levels_are_decided_as_each_alone():
    pack = puzzle.generate_many(5, 8, True, count=300, seed=1, moves="rotate")
    each = [puzzle.is_unique(level) for level in pack]
    assert set(each) == {True, False}
    assert puzzle.are_unique(pack) == each
    mixed = [*pack[:3], DOMINOES, problem(2, 2, "###"), problem(3, 20, PENTOMINOES, "flip")]
    assert puzzle.are_unique(mixed) == [*each[:3], False, False, False]


def test_a_cell_typed_as_two_halves_is_one_cell():
    halves = Piece((Cell(5, 5, 3), Cell(5, 5, 12)))
    assert puzzle.count_solutions(Level(2, 1, (halves, Piece((Cell(0, 0),))))) == 1


def test_two_inward_triangles_never_share_a_cell():
    pieces = Piece((Cell(0, 0), Cell(1, 0, 13))), Piece((Cell(1, 0, 7), Cell(2, 0, 5)))
    assert puzzle.solve(Level(3, 1, pieces, moves="flip")).status == "unsolvable"


def test_a_part_filled_board_is_continued():
    placed = {3: [(1, 1), (2, 1)], 0: [(0, 0), (0, 1)]}
    kept = {
        frozenset(Piece(tuple(Cell(*c) for c in cells)).quarters()) for cells in placed.values()
    }
    expected = {each for each in map(tiling, puzzle.solutions(DOMINOES)) if kept <= each}
    assert set(map(tiling, puzzle.solutions(DOMINOES, placed))) == expected
    assert puzzle.solve(DOMINOES, placed).solution.pieces[3].cells == (Cell(1, 1), Cell(2, 1))


def test_following_hints_wins_even_after_a_wrong_move():
    level = problem(3, 20, PENTOMINOES, "flip")
    placed, actions = {1: [(1, y) for y in range(1, 6)]}, []
    while (hint := puzzle.hint(level, placed)).action != "none":
        actions.append(hint.action)
        if hint.action == "place":
            placed[hint.piece] = hint.cells
        else:
            del placed[hint.piece]
    assert actions == ["remove"] + ["place"] * 12
    assert_solves(replace(level, pieces=tuple(Piece(placed[n]) for n in range(12))), level)


@pytest.mark.parametrize(
    ("placed", "message"),
    [
        ({0: [(0, 0), (2, 0)]}, "cannot take that shape"),
        ({0: [(3, 0), (4, 0)]}, "off the board"),
        ({0: [(0, 0), (1, 0)], 1: [(1, 0), (1, 1)]}, "piece 2 is placed"),
        ({8: [(0, 0), (1, 0)]}, "no piece at index 8"),
    ],
)
def test_an_impossible_position_is_refused(placed, message):
    with pytest.raises(InputError, match=message):
        puzzle.solve(DOMINOES, placed)


@pytest.mark.parametrize(
    ("level", "reason"),
    [
        (problem(5, 8, "#### " * 11), "the pieces cover 44 cells, and the board has 40"),
        (problem(4, 2, "###/#.. #../###"), 'forbid it: .* mirrored, which needs moves "flip"'),
        (problem(2, 2, "## #/#"), 'forbid it: .* turned, which needs moves "rotate"'),
        (problem(3, 3, "##### #### ", "flip"), "piece 1 fits nowhere"),
        (problem(4, 1, "###", "flip", ((1, 0),)), "piece 1 fits nowhere"),
        (problem(6, 1, "## ##", "flip", ((1, 0), (5, 0))), r"no piece can cover cell \(0, 0\)"),
        (problem(4, 4, "## " * 7, "flip", ((0, 0), (3, 3))), "every way .* leaves a gap"),
    ],
)
def test_no_solution_comes_with_its_reason(level, reason):
    answer = puzzle.solve(level)
    assert (answer.status, answer.solution) == ("unsolvable", None)
    assert re.search(reason, answer.reason)


def test_a_spent_budget_gives_unknown_and_never_a_guess():
    level = problem(3, 20, PENTOMINOES, "flip")
    assert puzzle.solve(level, budget=20)[::3] == ("unknown", 20)
    assert not puzzle.count(level, budget=20).complete
    assert puzzle.is_unique(level, 20) is puzzle.are_unique([level], 20)[0] is None
    assert puzzle.hint(level, budget=20).action == "unknown"
    for attempt in (
        lambda: list(puzzle.solutions(level, budget=20)),
        lambda: puzzle.grade(level, 20),
    ):
        with pytest.raises(puzzle.OutOfBudgetError, match="unknown"):
            attempt()


def test_a_long_search_reports_progress():
    heard = []
    puzzle.count(HARD, budget=500_000, on_progress=heard.append)
    assert len(heard) >= 3
    assert all(a < b for a, b in itertools.pairwise(heard))


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_ctrl_c_stops_an_endless_count():
    program = (
        "from levelsmith import puzzle; from tests.puzzle.solver.test_answers import HARD\n"
        "puzzle.count(HARD, budget=1); print(flush=True); puzzle.count_solutions(HARD)"
    )
    with subprocess.Popen([sys.executable, "-c", program], stdout=-1, stderr=-1) as process:
        process.stdout.readline()
        time.sleep(0.2)
        process.send_signal(signal.SIGINT)
        try:
            assert b"KeyboardInterrupt" in process.communicate(timeout=20)[1]
        finally:
            process.kill()


def test_the_largest_board_is_solved_and_a_larger_refused():
    assert puzzle.solve(problem(24, 24, "###/###/### " * 64)).status == "solved"
    with pytest.raises(InputError, match="up to 576 cells"):
        puzzle.solve(problem(25, 24, "#"))
    with pytest.raises(InputError, match="up to 256"):
        puzzle.solve(problem(20, 20, "# " * 400))


def test_a_level_of_forced_steps_costs_one_try_a_piece():
    assert puzzle.grade(problem(4, 4, "#### " * 4)) == (2.0, "easy", 4, 1, 0)


def test_grades_rise_with_pieces_and_freedom_and_ignore_where_pieces_lie():
    def mean_score(grid, blocks, moves):
        pack = puzzle.generate_many(grid, blocks, True, count=40, seed=2, moves=moves)
        return sum(puzzle.grade(level).score for level in pack) / 40

    assert mean_score(4, 5, "slide") < mean_score(6, 9, "slide") < mean_score(6, 9, "flip")
    level = problem(3, 20, PENTOMINOES, "flip")
    grade = puzzle.grade(level)
    assert (grade.band, grade.choices > 5, grade.deepest > 3) == ("hard", True, True)
    assert puzzle.grade(puzzle.solve(level).solution) == grade
    with pytest.raises(InputError, match="no solution"):
        puzzle.grade(problem(2, 2, "###"))


def test_the_budget_bounds_a_grades_wrong_choices_too():
    level = puzzle.generate(24, 256, seed=1, moves="flip")
    assert puzzle.solve(level, budget=5000).status == "solved"
    with pytest.raises(puzzle.OutOfBudgetError):
        puzzle.grade(level, budget=5000)

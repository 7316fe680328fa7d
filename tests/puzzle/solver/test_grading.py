import pytest

from levelsmith import puzzle
from tests.puzzle.problems import PENTOMINOES, TETROMINOES, problem


def pentominoes(width, height):
    return puzzle.grade(problem(width, height, PENTOMINOES, "flip")).score


def test_known_puzzles_come_in_their_known_order():
    dominoes = puzzle.grade(problem(4, 4, "## " * 8, "rotate"))
    tetrominoes = puzzle.grade(problem(8, 5, TETROMINOES * 2, "flip"))
    assert (dominoes.score, dominoes.band, tetrominoes.band) == (3, "easy", "hard")
    scores = [tetrominoes.score, *(pentominoes(60 // rows, rows) for rows in (6, 5, 4, 3))]
    assert scores == sorted(set(scores))


def test_the_pentominoes_are_harder_than_a_default_campaign():
    assert pentominoes(10, 6) > puzzle.campaign(100, seed=7)[-1].grade.score


def test_a_score_does_not_hang_on_the_solution_that_the_solver_meets_first():
    assert pentominoes(10, 6) == pytest.approx(pentominoes(6, 10), abs=0.3)


def test_a_level_in_which_no_choice_is_wrong_costs_one_try_a_piece():
    assert puzzle.grade(problem(10, 1, "# ## ### ####")).score == 2


def test_a_placement_taken_back_costs_a_try_for_each_way_that_a_shape_can_turn():
    # The large piece has two right placements and two wrong, so 2/3 of one is taken back. The
    # shapes fit in two ways and in four. That makes 2 + 2/3 * 3 tries.
    assert puzzle.grade(problem(4, 2, "###/##. ##/#.", "rotate")).score == 2


def test_a_small_budget_gives_the_same_grade_or_none():
    level = problem(8, 5, TETROMINOES * 2, "flip")
    grades = set()
    for budget in (2**power for power in range(20)):
        try:
            grades.add(puzzle.grade(level, budget))
        except puzzle.OutOfBudgetError:
            grades.add(None)
    assert grades == {None, puzzle.grade(level)}

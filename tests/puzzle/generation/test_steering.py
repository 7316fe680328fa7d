import itertools
import json
from dataclasses import replace

import pytest

import levelsmith
from levelsmith import InputError, puzzle
from levelsmith.puzzle import Cell, Piece
from levelsmith.puzzle.generation.signatures import UNFIT
from levelsmith.puzzle.generation.steering import make_candidates
from levelsmith.puzzle.settings import Settings
from tests.puzzle import oracle

MOVES = ["slide", "rotate", "flip"]


def uncut(level, place, owner):
    """The level with a cut cell given back whole to its owner."""
    pieces = []
    for number, piece in enumerate(level.pieces):
        cells = [cell for cell in piece.cells if cell[:2] != place]
        pieces.append(Piece(tuple(cells + [Cell(*place)] * (number == owner))))
    return replace(level, pieces=tuple(pieces))


@pytest.mark.parametrize("moves", MOVES)
def test_the_whole_range_of_the_unity_editor(moves):
    for grid, blocks in itertools.product(range(4, 7), range(5, 13)):
        level = puzzle.generate(grid, blocks, True, unique=True, moves=moves, seed=1)
        oracle.assert_guarantees(level, grid, blocks, True)
        assert puzzle.count(level).distinct == 1
        assert (level.unique, level.grade) == (True, puzzle.grade(level))


@pytest.mark.parametrize("moves", MOVES)
def test_ten_by_ten_with_twenty_blocks(moves):
    level = puzzle.generate(10, 20, True, unique=True, moves=moves, seed=1)
    oracle.assert_guarantees(level, 10, 20, True)
    assert puzzle.count(level).distinct == 1


@pytest.mark.parametrize("moves", MOVES)
@pytest.mark.parametrize(
    ("rows", "blocks", "triangles"),
    [
        (["####"] * 4, 5, False),
        (["####"] * 4, 7, True),
        (["####.##", "####.##", "###...."], 5, True),
    ],
)
def test_another_solver_finds_one_solution_too(rows, blocks, triangles, moves):
    request = {"board": "/".join(rows), "moves": moves, "seed": 2, "count": 6}
    for level in puzzle.generate_many(None, blocks, triangles, unique=True, **request):
        oracle.assert_guarantees(level, rows, blocks, triangles)
        assert oracle.is_unique(level)
    assert not all(map(oracle.is_unique, puzzle.generate_many(None, blocks, False, **request)))


def test_the_last_cut_is_needed_and_cuts_are_few():
    levels = puzzle.generate_many(6, 12, True, unique=True, seed=3, count=20)
    for level in levels:
        *before, last = puzzle.placement_order(level)
        owner = [event.piece for event in before if event[2:4] == last[2:4]][-1]
        assert oracle.cut_count(level) == 1 or not puzzle.is_unique(uncut(level, last[2:4], owner))
    # Cut blindly, even twelve cuts leave one level in eight with several solutions.
    assert sum(map(oracle.cut_count, levels)) < 5 * len(levels)


@pytest.mark.parametrize("cuts", [2, 14])
def test_cuts_stay_exact(cuts):
    for level in puzzle.generate_many(6, 12, True, unique=True, cuts=cuts, seed=4, count=8):
        assert oracle.cut_count(level) == cuts
        assert puzzle.is_unique(level)
        oracle.assert_guarantees(level, 6, 12, True)


@pytest.mark.parametrize("band", ["easy", "medium", "hard"])
def test_a_band_is_met(band):
    for level in puzzle.generate_many(6, 9, True, difficulty=band, seed=5, count=8):
        assert puzzle.grade(level).band == band
        assert puzzle.is_unique(level)
        oracle.assert_guarantees(level, 6, 9, True)


@pytest.mark.parametrize("triangles", [False, True])
def test_steered_levels_are_made_again_and_played_back(triangles):
    moved = 0
    for level in puzzle.generate_many(5, 7, triangles, balanced=True, seed=6, count=8):
        assert puzzle.remake(level.origin) == level
        owners = {}
        for step, piece, x, y, quarters in puzzle.placement_order(level):
            owners |= dict.fromkeys(oracle.points([(x, y, quarters)]), piece)
            moved += (step, quarters) == (4, 15)
        assert owners == {
            point: n for n, piece in enumerate(level.pieces) for point in oracle.points(piece.cells)
        }
    assert moved


def test_levels_depend_on_neither_count_nor_workers():
    request = {"difficulty": "medium", "seed": 7}
    many = puzzle.generate_many(5, 8, True, count=30, **request)
    assert puzzle.generate_many(5, 8, True, count=3, **request) == many[:3]
    assert puzzle.generate_many(5, 8, True, count=30, workers=2, **request) == many


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"blocks": 11, "triangles": False}, "always have several .* 10 blocks or fewer"),
        (
            {"grid": 10, "blocks": 60, "triangles": False},
            r"none of \d+ candidates .* turn triangles on",
        ),
        ({"blocks": 3, "difficulty": "hard"}, "made hard; most came out easy. Try one of: more"),
        ({"grid": 10, "blocks": 40, "difficulty": "easy"}, r"no level of more than \d+ is easy"),
        ({"blocks": 15, "cuts": 12}, "with cuts at exactly 12"),
        ({"grid": None, "board": "###.###/###.###/###.###"}, "parts have the same shape"),
        ({"grid": 25}, "needs the solver, but the board is 25x25"),
        ({"difficulty": "brutal"}, "difficulty is 'brutal'"),
        ({"uniqe": True}, "did you mean unique"),
    ],
)
def test_what_is_out_of_reach_is_refused_with_advice(arguments, message):
    request = {"grid": 4, "blocks": 5, "triangles": True, "unique": True, "seed": 1}
    with pytest.raises(InputError, match=message):
        puzzle.generate(**request | arguments)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"grid": 16, "blocks": 100}, "could be made unique by moving cells; turn triangles on"),
        ({"board": "100x1", "blocks": 80, "triangles": True}, "made unique; try fewer blocks"),
        (
            {"grid": 8, "blocks": 14, "triangles": True, "moves": "flip", "difficulty": "easy"},
            "could be made easy; most came out hard. Try one of: fewer blocks",
        ),
    ],
)
def test_candidates_that_fail_by_far_end_the_search_early(arguments, message):
    heard = []
    stream = puzzle.generate_stream(
        **arguments, unique=True, seed=7, count=1, on_progress=heard.append
    )
    with pytest.raises(InputError, match=message):
        list(stream)
    assert len(heard) < 4


def test_a_candidate_that_is_far_too_hard_is_left_early_only_for_a_watcher():
    settings = Settings(grid=12, blocks=30, triangles=True, difficulty="medium")
    whole, rough = (
        make_candidates("3", settings, range(1, 2), is_watched=each) for each in (False, True)
    )
    assert rough.work < whole.work / 3
    assert abs(rough.grades[0].score - whole.grades[0].score) < 1
    assert rough.signatures.tolist() == whole.signatures.tolist() == [UNFIT]


@pytest.mark.parametrize(
    ("board", "moves", "blocks", "saves"),
    [
        ("##.##.###/##.##.#..", "slide", 5, True),
        ("###.###/#...#..", "slide", 4, True),
        ("###....#/#....###", "rotate", 3, False),
    ],
)
def test_a_watcher_misses_no_level_on_equal_islands(board, moves, blocks, saves):
    settings = Settings(board=board, blocks=blocks, moves=moves, unique=True)
    whole, watched = (
        make_candidates("3", settings, range(40), is_watched=each) for each in (False, True)
    )
    assert whole.signatures.any()
    assert watched.signatures.tolist() == whole.signatures.tolist()
    assert (watched.work < whole.work) == saves


def test_a_draft_that_cannot_be_narrowed_counts_the_searches_that_it_skips(monkeypatch):
    """Work guides campaigns, so a short cut that changed it would change their levels."""
    settings = Settings(grid=7, blocks=42, triangles=True, unique=True)
    short = make_candidates("3", settings, range(2))
    skips = []
    monkeypatch.setattr(
        "levelsmith.puzzle.generation.steering._Steering._spend_steps_on",
        lambda steering, draft, *_: skips.append(steering._examiner.examine(draft)),
    )
    assert make_candidates("3", settings, range(2)).work == short.work
    assert len(skips) > 10


def test_the_limit_on_work_refuses_but_never_changes_a_level(monkeypatch):
    request = {"unique": True, "moves": "flip", "seed": 3, "count": 6}
    levels = list(puzzle.generate_many(6, 12, True, **request))
    outcomes = set()
    for limit in (1, 3_000, 10_000, 30_000):
        for module in ("shortage", "stream"):
            monkeypatch.setattr(f"levelsmith.puzzle.generation.{module}.MOST_WORK", limit)
        try:
            outcomes.add(list(puzzle.generate_many(6, 12, True, **request)) == levels)
        except InputError as refusal:
            outcomes.add(str(refusal).split(": ")[1])
    advice = "try fewer blocks, a smaller board, or moves slide"
    assert outcomes == {True, f"proving one unique takes too long; {advice}"}


def partitions(free, spare):
    """Every division of some cells into pieces, with `spare` more cells than pieces."""
    if not spare:
        yield [{cell} for cell in free]
        return
    pieces = {frozenset([min(free)])} if free else ()
    while pieces and (extra := len(next(iter(pieces))) - 1) <= spare:
        for piece in pieces:
            yield from ([piece, *rest] for rest in partitions(free - piece, spare - extra))
        pieces = {
            piece | {near}
            for piece in pieces
            for x, y in piece
            for near in {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} & free - piece
        }


@pytest.mark.parametrize(("width", "height"), [(2, 2), (4, 2), (3, 3), (3, 4), (4, 1)])
def test_only_what_no_division_of_the_board_meets_is_refused_without_a_search(width, height):
    cells = {(x, y) for x in range(width) for y in range(height)}
    for spare in range(min(width + height - 1, len(cells))):
        levels = (
            [puzzle.Piece(tuple(puzzle.Cell(*cell) for cell in piece)) for piece in pieces]
            for pieces in partitions(cells, spare)
        )
        possible = any(puzzle.is_unique(puzzle.Level(width, height, tuple(p))) for p in levels)
        try:
            puzzle.generate_stream(
                board=(width, height), blocks=len(cells) - spare, unique=True, count=1
            )
        except InputError:
            assert not possible
        else:
            assert possible or height == 1


def test_files_hold_the_claims(tmp_path):
    pack = puzzle.generate_many(4, 6, True, difficulty="medium", seed=8, count=2)
    for name in ("pack.json", "GameData.txt", "sheet.svg"):
        levelsmith.save(pack, tmp_path / name)
    stored = json.loads((tmp_path / "pack.json").read_text())["levels"][0]
    assert (stored["unique"], stored["grade"]) == (True, pack[0].grade._asdict())
    assert puzzle.load(tmp_path / "pack.json") == pack
    # The game's own formula would call this size easy.
    assert puzzle.load(tmp_path / "GameData.txt")[0].difficulty == "medium"
    assert f"medium {pack[0].grade.score:.1f}" in (tmp_path / "sheet.svg").read_text()


def test_check_fails_a_false_claim():
    [problem] = puzzle.check(replace(puzzle.generate(4, 12, seed=1), unique=True)).problems
    assert "more than one solution" in problem
    level = puzzle.generate(4, 5, True, difficulty="easy", seed=1)
    assert puzzle.check(level) == ([], [])
    forged = replace(level, grade=level.grade._replace(band="hard"))
    for each in (forged, replace(forged, origin=None)):
        assert puzzle.check(each).problems == ["its stored grade is wrong: band is easy, not hard"]


def test_a_grade_saved_without_its_seed_is_still_checked(tmp_path):
    level = puzzle.generate(4, 5, True, unique=True, moves="flip", seed=1)
    forged = replace(level, origin=None, grade=level.grade._replace(forced=99))
    levelsmith.save(forged, tmp_path / "a.json")
    assert "grade is wrong" in puzzle.check(puzzle.load(tmp_path / "a.json")[0]).problems[0]


def test_check_lets_graded_pieces_be_reordered():
    for level in puzzle.generate_many(6, 10, True, unique=True, seed=1, count=10):
        assert puzzle.check(replace(level, pieces=level.pieces[::-1])) == ([], [])


def test_check_passes_no_claim_that_it_cannot_decide():
    level = puzzle.generate(6, 12, True, unique=True, seed=1)
    verdict = puzzle.check(level, budget=3)
    assert not verdict
    assert verdict.problems == [
        f"whether {claim} is unknown: 3 steps were too few; "
        "to decide it, run puzzle check with a larger --budget"
        for claim in ("it is unique", "its grade is right")
    ]
    assert puzzle.check(level) == ([], [])


def test_check_passes_no_claim_past_the_solvers_limits():
    level = puzzle.generate(30, 5, seed=1)
    assert puzzle.check(level)
    [problem] = puzzle.check(replace(level, unique=True)).problems
    assert "unknown: the board is 30x30" in problem
    assert 'remove its "unique"' in problem

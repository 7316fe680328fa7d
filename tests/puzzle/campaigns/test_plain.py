import collections
import json

import pytest

import levelsmith
from levelsmith import InputError, puzzle
from tests.puzzle import oracle


def assert_is_a_campaign(levels, count, rows=None):
    assert len({oracle.shapes(level, "flip") for level in levels}) == len(levels) == count
    scores = [level.grade.score for level in levels]
    assert scores == sorted(scores)
    assert {level.grade.band for level in levels} == {"easy", "medium", "hard"}
    for level in levels:
        oracle.assert_guarantees(level, rows or level.width, len(level.pieces), True)
        oracle.assert_neighbours_differ(level)
        mean = 4 * (level.width * level.height - len(level.blocked)) / len(level.pieces)
        assert all(0.5 <= len(oracle.points(p.cells)) / mean <= 1.5 for p in level.pieces)
    assert all(puzzle.are_unique(levels))


def rises(levels, span):
    scores = [level.grade.score for level in levels]
    return [later - earlier for earlier, later in zip(scores, scores[span:], strict=False)]


@pytest.fixture(scope="module")
def heard():
    return []


@pytest.fixture(scope="module")
def levels(heard):
    return puzzle.campaign(count=200, seed=1, on_progress=heard.append)


def test_boards_never_shrink(levels):
    widths = [level.width for level in levels]
    assert widths == sorted(widths)


def test_no_tenth_of_a_campaign_is_a_plateau(levels):
    assert min(rises(levels, 20)) > 0.3


def test_of_ten_levels_three_are_easy_four_medium_and_three_hard(levels):
    bands = collections.Counter(level.band for level in levels)
    assert bands == {"easy": 60, "medium": 80, "hard": 60}


def test_the_number_of_notches_varies(levels):
    notches = collections.Counter(
        sum(cell.quarters != 15 for piece in level.pieces for cell in piece.cells) // 2
        for level in levels
    )
    assert len(notches) >= 5
    assert max(notches.values()) < 0.4 * len(levels)


def test_the_work_never_jumps_with_turns_on_large_boards():
    levels = puzzle.campaign(100, seed=7, moves="rotate", largest_grid=8)
    # Four levels of 100 are as far as 21 of 500, and the work at most triples in them.
    assert max(rises(levels, 4)) < 1.6
    assert levels[-1].width == 8


def test_extending_keeps_every_level_and_repeats_none(levels):
    longer = puzzle.campaign(220, seed=1, extend=levels)
    assert longer[:200] == levels
    assert len({oracle.shapes(level, "flip") for level in longer}) == 220
    assert all(level.band == "hard" for level in longer[200:])
    assert min(rises(longer[200:], 1)) >= 0
    with pytest.raises(InputError, match="includes the pack's 200 levels; to add 20, ask for 220"):
        puzzle.campaign(20, extend=levels)


def test_added_levels_follow_the_moves_and_the_board_of_the_pack():
    pack = puzzle.generate_many(board="5x4", blocks=4, moves="rotate", seed=1, count=2)
    added = puzzle.campaign(5, seed=1, extend=pack)[2:]
    assert {(level.width, level.height, level.moves) for level in added} == {(5, 4, "rotate")}


def test_a_default_campaign_suits_the_unity_game(levels, heard):
    assert_is_a_campaign(levels, 200)
    assert heard == list(range(1, 201))
    assert {level.width for level in levels} == {4, 5, 6}
    assert {len(level.pieces) for level in levels} == set(range(5, 13))
    assert (levels[0].width, len(levels[0].pieces)) == (4, 5)
    assert levels[0].grade.score < 2.6
    assert all(map(oracle.is_unique, levels[::20]))


@pytest.mark.parametrize(("moves", "largest"), [("flip", 5), ("rotate", 6), ("slide", 10)])
def test_short_campaigns_with_other_moves_and_sizes(moves, largest):
    levels = puzzle.campaign(count=3, seed=2, moves=moves, largest_grid=largest)
    assert_is_a_campaign(levels, 3)
    assert {level.moves for level in levels} == {moves}
    assert levels[-1].width == largest


def test_a_campaign_on_a_board_of_ones_own(levelsmith_command, tmp_path):
    rows = [".##.##.", "#######", "#######", ".#####.", "..###..", "...#..."]
    (tmp_path / "heart.txt").write_text("\n".join(rows))
    options = "--board heart.txt --moves Rotate --count 6 --seed 1 -o pack.json"
    done = levelsmith_command("puzzle", "campaign", *options.split())
    assert done.returncode == 0, done.stderr
    levels = puzzle.load(tmp_path / "pack.json")
    assert_is_a_campaign(levels, 6, rows)
    assert all(puzzle.check(level).ok for level in levels)
    assert levels == puzzle.campaign(6, seed=1, board=rows, moves="rotate")


@pytest.mark.parametrize(
    ("board", "moves"),
    [
        ("###########/#.#.#.#.#.#/#.#.#.#.#.#/#.#.#.#.#.#", "rotate"),
        ("#####.#/#####.#/#####../#####..", "slide"),
        ("###.####.#####.##/###.####.#####.##/###.####.......##", "slide"),
    ],
)
def test_a_board_on_which_the_likeliest_number_of_pieces_gives_no_level(board, moves):
    levels = puzzle.campaign(10, seed=7, board=board, moves=moves)
    assert collections.Counter(level.band for level in levels) == {
        "easy": 3,
        "medium": 4,
        "hard": 3,
    }
    assert all(puzzle.check(level).ok for level in levels)


@pytest.mark.parametrize(
    ("board", "moves", "message"),
    [
        ("/".join([".".join(["#####"] * 6)] * 5), "rotate", "looks the same when turned.*join"),
        ("/".join([".".join(["###"] * 4)] * 3), "slide", "have the same shape.*join"),
        ("1x40", "flip", "no hard level on a 1x40 board: .* hard starts at 6; try a wider board"),
    ],
)
def test_a_hopeless_board_is_refused_with_its_cause_before_any_level_is_made(board, moves, message):
    heard = []
    with pytest.raises(InputError, match=message):
        puzzle.campaign(1000, seed=7, board=board, moves=moves, on_progress=heard.append)
    assert not heard


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"count": 0}, "count is 0"),
        ({"count": 10_001}, "from 1 to 10,000"),
        ({"largest_grid": 11}, "largest_grid is 11"),
        ({"largest_grid": 6, "board": "5x8"}, "not both"),
        ({"board": "3x6"}, "has 18 cells; a campaign needs from 20 to 150"),
        ({"board": "13x12"}, "has 156 cells"),
        ({"board": ".".join(["###"] * 9)}, "no easy level: .* 9 separate parts"),
        ({"moves": "spin"}, "moves is 'spin'"),
    ],
)
def test_bad_requests_are_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        puzzle.campaign(**{"count": 5, **arguments})


def test_the_command_writes_what_the_library_does_and_check_proves_it(levelsmith_command, tmp_path):
    options = "--count 12 --seed 3 --workers 2 -o pack.json -o GameData.txt"
    done = levelsmith_command("puzzle", "campaign", *options.split())
    assert done.returncode == 0, done.stderr
    levelsmith.save(puzzle.campaign(count=12, seed=3), tmp_path / "library.json")
    path = tmp_path / "pack.json"
    assert path.read_bytes() == (tmp_path / "library.json").read_bytes()

    pack = json.loads(path.read_text())
    pack["levels"][4]["grade"]["score"] += 1
    path.write_text(json.dumps(pack))
    done = levelsmith_command("puzzle", "check", path)
    assert done.returncode == 1
    assert done.stdout.startswith("Level 5: its stored grade is wrong: score is")
    assert done.stdout.endswith("11 of 12 levels passed\n")

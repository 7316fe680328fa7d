import itertools
from dataclasses import replace

import pytest

import levelsmith
from levelsmith import InputError, puzzle
from tests.puzzle import oracle


def chapter(**changes):
    values = {"name": '"One"', "count": 8, "boards": '["5x5"]', "pieces": "[4, 8]"}
    values = {**values, "scores": "[2.5, 5]", **changes}
    return "[[chapter]]\n" + "".join(f"{key} = {value}\n" for key, value in values.items())


@pytest.fixture(scope="module")
def game():
    return puzzle.campaign(plan="standard", seed=7)


def test_the_standard_plan_makes_what_its_chapters_say(game):
    runs = [list(run) for _, run in itertools.groupby(game, lambda level: level.chapter)]
    assert len(game) == 500
    for planned, run in zip(puzzle.load_plan("standard").chapters, runs, strict=True):
        assert (run[0].chapter, len(run)) == (planned.name, planned.count)
        own = [level for level in run if not level.teaches]
        lowest, highest = planned.scores
        scores = [level.grade.score for level in own]
        assert lowest <= min(scores) < max(scores) - (highest - lowest) / 2
        assert max(scores) <= highest
        boards = dict.fromkeys((each.width, each.height, each.blocked, each.moves) for each in own)
        bare = [recipe.bare() for _, recipe in planned.boards]
        assert list(boards) == [
            (each.width, each.height, each.blocked, each.moves) for each in bare
        ]
    assert all(puzzle.check(level).ok for level in game if level.teaches)
    assert all(puzzle.check(level).ok for level in game[::12])


def test_the_standard_game_is_varied_and_its_boards_seldom_shrink(game):
    areas = [level.width * level.height - len(level.blocked) for level in game]
    assert sum(after < before for before, after in itertools.pairwise(areas)) < 20
    assert len({(level.width, level.height, level.blocked) for level in game}) > 40


def test_each_rule_is_taught_with_two_pieces_and_three_before_it_is_needed(game):
    uses = {
        "slide": lambda level: True,
        "triangles": lambda level: any(c.quarters != 15 for p in level.pieces for c in p.cells),
        "holes": lambda level: level.blocked,
        "rotate": lambda level: level.moves != "slide",
        "flip": lambda level: level.moves == "flip",
        "givens": lambda level: any(piece.fixed for piece in level.pieces),
        "spares": lambda level: any(piece.unused for piece in level.pieces),
    }
    for rule, is_used in uses.items():
        first_two = list(filter(is_used, game))[:2]
        assert first_two == [level for level in game if level.teaches == rule]
        laid = [sum(not (p.fixed or p.unused) for p in level.pieces) for level in first_two]
        assert laid == [2, 3]


def test_a_breather_is_easier_than_the_levels_beside_it():
    text = "lessons = false\nbreather_every = 4\nbreather_drop = 1.5\n"
    levels = puzzle.campaign(plan=text + chapter(count=16, scores="[2.5, 6]"), seed=1)
    scores = [level.grade.score for level in levels]
    assert all(scores[at] < min(scores[at - 1], scores[at + 1]) - 0.5 for at in (7, 11))
    assert scores[-1] == max(scores)


def test_a_count_takes_the_first_levels_of_the_plan(game):
    assert puzzle.campaign(20, plan="standard", seed=7) == game[:20]


def test_extending_adds_what_the_chapters_lack_and_teaches_only_new_rules():
    pack = puzzle.campaign(plan=chapter(), seed=1)
    plan = chapter(count=10) + chapter(name='"Two"', moves='"rotate"', pieces="[3, 5]")
    longer = puzzle.campaign(plan=plan, extend=pack, seed=1)
    assert longer[:8] == pack
    assert [level.chapter for level in longer[8:]] == ["One"] * 2 + ["Two"] * 8
    assert [level.teaches for level in longer[8:] if level.teaches] == ["rotate"] * 2
    with pytest.raises(InputError, match="already has every level of the plan"):
        puzzle.campaign(plan=plan, extend=longer)


def test_no_level_repeats_even_where_few_exist():
    few = {"count": 6, "boards": '"3x3"', "pieces": 3, "scores": "[1.5, 2]"}
    plan = "lessons = false\n" + chapter(**few) + chapter(**few, name='"Two"')
    pack = [replace(level, chapter=None) for level in puzzle.campaign(6, plan=plan, seed=1)]
    levels = puzzle.campaign(plan=plan, extend=pack, seed=1)
    assert len({oracle.shapes(level, "flip") for level in levels}) == 18


def test_the_printed_plan_gives_the_same_bytes_with_two_workers(game, levelsmith_command, tmp_path):
    (tmp_path / "plan.toml").write_text(levelsmith_command("puzzle", "plan").stdout)
    options = "--plan plan.toml --count 40 --seed 7 --workers 2 -o pack.json"
    done = levelsmith_command("puzzle", "campaign", *options.split())
    assert done.returncode == 0, done.stderr
    levelsmith.save(game[:40], tmp_path / "library.json")
    assert (tmp_path / "pack.json").read_bytes() == (tmp_path / "library.json").read_bytes()


def test_a_file_names_boards_beside_it_and_text_names_none(tmp_path):
    (tmp_path / "ring.txt").write_text("####\n#..#\n####\n####\n")
    text = chapter(boards='["ring.txt"]')
    (tmp_path / "plan.toml").write_text(text)
    [(_, recipe)] = puzzle.load_plan(tmp_path / "plan.toml").chapters[0].boards
    assert recipe.bare().blocked == ((1, 1), (2, 1))
    with pytest.raises(InputError, match="is a file; draw it under"):
        puzzle.parse_plan(text)


def test_scores_out_of_reach_are_refused_with_a_range_that_works():
    with pytest.raises(InputError, match=r"'One': scores is \[3, 14\], but .* reach") as refusal:
        puzzle.campaign(plan=chapter(scores="[3, 14]"))
    reached = str(refusal.value).split("reach ")[1].split(";")[0]
    assert len(puzzle.campaign(plan=chapter(scores=reached), seed=1)) == 8


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        ("lessons = true\n", "has no chapters"),
        (chapter(triangle="true"), "chapter 'One': .* did you mean triangles"),
        (chapter(moves='"spin"'), "moves is 'spin'"),
        (chapter(pieces="[8, 4]"), "pieces is .* the least and then the most"),
        (chapter(pieces='"pentominos"'), "pentominoes"),
        (chapter(pieces='"pentominoes"', boards='"4x4"'), "board '4x4' allows no level"),
        (
            chapter(boards='["5x5", "3x3", "5x5"]', pieces="[4, 8]", scores="[5, 6]", count=12),
            r"'One' on board '3x3': scores is \[5, 6\], but this board gave",
        ),
        (chapter(boards='["###.###/###.###/###.###"]'), "too few levels .* have the same shape"),
        (chapter(spares=1), "spares come from a fixed set"),
        (chapter(scores="[1, 3]"), "allow fewer pieces"),
        (chapter(boards='["hart"]') + '[boards]\nheart = "##/##"', "no board 'hart'.*heart"),
        (chapter(boards='["20x20"]'), "400 cells; the most is 150"),
        (chapter() + chapter(), "an earlier chapter has this name"),
        ("breather_every = 1\n" + chapter(), "2 or more"),
    ],
)
def test_mistakes_are_named(plan, message):
    with pytest.raises(InputError, match=message):
        puzzle.campaign(plan=plan)


def test_options_that_a_plan_decides_are_refused():
    with pytest.raises(InputError, match="leave out the moves"):
        puzzle.campaign(plan="standard", moves="flip")
    with pytest.raises(InputError, match="the plan ends at level 8"):
        puzzle.campaign(9, plan=chapter())

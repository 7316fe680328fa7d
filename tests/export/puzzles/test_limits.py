"""Each format refuses a pack before the work, and holds nothing that cannot be read back."""

import json
from dataclasses import replace

import pytest
from typer.testing import CliRunner

import levelsmith
from levelsmith import InputError, puzzle
from levelsmith.cli.puzzle import app
from levelsmith.puzzle import Cell, Level, Piece
from levelsmith.puzzle.codes import files, spelling
from levelsmith.puzzle.formats import loading
from tests.puzzle.problems import PENTOMINOES, problem


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a command in this process, where a test can make a limit small."""
    monkeypatch.chdir(tmp_path)
    return lambda line: CliRunner().invoke(app, line.split(), catch_exceptions=False)


def test_codes_hold_exactly_the_count_that_is_allowed_ahead(run, monkeypatch):
    monkeypatch.setattr(files, "MOST_CELLS_IN_FILE", 36 * 50)
    line = "generate --grid 6 --blocks 8 --triangles --cuts 9 --seed 1 -o a.codes --count"
    run(f"{line} 50")
    assert len(puzzle.load("a.codes")) == 50
    with pytest.raises(InputError, match="no more than 50 of these"):
        run(f"{line} 51")


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
def test_a_pack_too_large_to_hold_is_read_level_by_level(run, monkeypatch, name):
    monkeypatch.setattr(loading, "LARGEST_FILE", 5000)
    run(f"generate --grid 6 --blocks 8 --triangles --seed 1 --count 20 -o {name}")
    assert run(f"check {name}").stdout == "20 of 20 levels passed\n"
    levels = puzzle.generate_many(6, 8, True, seed=1, count=20)
    assert list(puzzle.load_stream(name)) == levels
    run(f"convert {name} -o b.codes")
    assert run(f"code {name}").stdout.split() == list(map(puzzle.to_code, puzzle.load("b.codes")))
    with pytest.raises(InputError, match="load_stream"):
        puzzle.load(name)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text.removesuffix("]}\n"), "cut short"),
        (lambda text: text[:-100], "cut short"),
        (lambda text: text + text, "level 21"),
        (lambda text: text.replace('"candidate":6,', '"candidate":6'), "level 7: .* valid JSON"),
        (lambda text: text.replace('"candidate":6', '"candidate":-6'), "level 7: candidate"),
        (lambda text: text.replace('"version":1', '"version":9'), "upgrade Levelsmith"),
        (lambda text: json.dumps(json.loads(text), indent=1), "too large; .* a level on each line"),
    ],
)
def test_damage_in_a_long_pack_is_named(tmp_path, monkeypatch, damage, message):
    monkeypatch.setattr(loading, "LARGEST_FILE", 5000)
    path = tmp_path / "a.json"
    levelsmith.save(puzzle.generate_many(6, 8, seed=1, count=20), path)
    path.write_text(damage(path.read_text()))
    with pytest.raises(InputError, match=message):
        list(puzzle.load_stream(path))


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"width": 300}, "width is 300"),
        ({"blocked": ((9, 9),)}, "off the 4x4 board"),
        ({"moves": "spin"}, "moves is 'spin'"),
        ({"pieces": ()}, "pieces is empty"),
        ({"pieces": (Piece(()),)}, "cells is empty"),
        ({"pieces": (Piece((Cell(0, 0, 16),)),)}, "quarters is 16"),
        ({"pieces": (Piece((Cell(0, 0),), "red"),)}, "color is 'red'"),
    ],
)
def test_a_level_that_would_not_load_is_not_saved(tmp_path, name, change, message):
    level = puzzle.generate(4, 5, seed=1)
    with pytest.raises(InputError, match=f"level 2 cannot be saved: .*{message}"):
        levelsmith.save([level, replace(level, **change)], tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_a_code_too_long_to_read_is_not_made(monkeypatch):
    monkeypatch.setattr(spelling, "LONGEST_CODE", 10)
    with pytest.raises(InputError, match="10 letters at most"):
        puzzle.to_code(puzzle.generate(6, 8, seed=1))


@pytest.mark.parametrize(
    ("name", "request_", "message"),
    [
        ("a.txt", {"grid": 6, "count": 100_001}, "up to 100,000 levels"),
        ("a.codes", {"grid": 24, "count": 8000}, "no more than 7,281 of these"),
        ("a.png", {"grid": 20, "count": 300}, "pixels"),
        ("a.svg", {"grid": 6, "count": 301}, "only the first 300"),
        ("a.pdf", {"board": "40x8", "count": 300}, "a page holds 36x45"),
        ("a.zip", {"board": "40x8", "count": 300}, "a side may be up to 32"),
    ],
)
def test_a_stream_is_refused_by_its_first_level(tmp_path, name, request_, message):
    made = []
    levels = puzzle.generate_stream(
        blocks=4, triangles=True, unique=True, seed=1, on_progress=made.append, **request_
    )
    with pytest.raises(InputError, match=message):
        levelsmith.save(levels, tmp_path / name)
    assert max(made, default=0) <= 1


def test_a_campaign_is_refused_if_its_largest_boards_would_not_fit(run, monkeypatch):
    monkeypatch.setattr(puzzle, "campaign", lambda *_, **__: pytest.fail("the work was begun"))
    with pytest.raises(InputError, match="no more than 3,640 of these"):
        run("campaign --count 5000 --seed 1 -o a.zip")


def test_solve_refuses_an_output_before_it_solves(levelsmith_command, tmp_path):
    levelsmith.save([Level(1, 1, (Piece((Cell(0, 0),)),))] * 301, tmp_path / "many.json")
    levelsmith.save([problem(10, 6, PENTOMINOES, "flip")] * 3, tmp_path / "few.json")
    for line, message, solved in [
        ("many.json -o a.png", "no more than 300", 0),
        ("few.json -o a.txt", "the game's are square", 0),
        ("few.json --list 400 -o a.png", "no more than 300", 1),
    ]:
        done = levelsmith_command("puzzle", "solve", *line.split())
        assert (done.returncode, len(done.stdout.splitlines())) == (2, solved)
        assert message in done.stderr

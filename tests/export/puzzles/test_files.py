import json
from dataclasses import replace

import pytest

import levelsmith
from levelsmith import InputError, puzzle
from levelsmith.puzzle import Cell, Level, Piece
from tests.unity_game import GAME_DATA, needs_game_data

PACKS = [
    {"grid": 2, "blocks": 1, "count": 1},
    {"grid": 6, "blocks": 8, "triangles": True, "count": 2000},
    {"grid": 6, "blocks": 34, "triangles": True, "count": 20, "moves": "flip"},
    {"grid": 30, "blocks": 2, "triangles": True, "count": 3},
    {"grid": 12, "blocks": 30, "triangles": True, "cuts": 9, "count": 5},
]


@pytest.mark.parametrize("name", ["pack.json", "pack.jsonl"])
@pytest.mark.parametrize("request_", PACKS)
def test_packs_streams_and_lists_give_the_same_file_which_loads_back(tmp_path, name, request_):
    path = tmp_path / name
    pack = puzzle.generate_many(**request_, seed='50% "odd" \\ 世界')
    contents = set()
    for levels in (pack, list(pack), puzzle.generate_stream(**request_, seed=pack.seed)):
        levelsmith.save(levels, path)
        contents.add(path.read_bytes())
    assert len(contents) == 1
    assert puzzle.load(path) == list(pack)


def test_a_long_seed_is_stored_as_text_and_remakes_the_level(tmp_path):
    level = puzzle.generate(6, 8, True, seed=9007199254740993)
    levelsmith.save(level, tmp_path / "one.jsonl")
    header, line = map(json.loads, (tmp_path / "one.jsonl").read_text().splitlines())
    assert header == {"format": "levelsmith-puzzles", "version": 1}
    assert line["seed"] == "9007199254740993"
    assert puzzle.remake(puzzle.load(tmp_path / "one.jsonl")[0]) == level


def test_json_has_the_shape_that_json_utility_reads(tmp_path):
    def visit(value):
        assert value is not None
        if isinstance(value, dict):
            assert all(key.isidentifier() for key in value)
            for member in value.values():
                visit(member)
        elif isinstance(value, list):
            for item in value:
                assert isinstance(item, dict)
                visit(item)

    typed = Level(2, 1, (Piece((Cell(0, 0),)),), blocked=((1, 0),), difficulty="hard")
    levels = [puzzle.generate(6, 8, True, seed=1), typed]
    levelsmith.save(levels, tmp_path / "pack.json")
    visit(json.loads((tmp_path / "pack.json").read_text()))
    assert puzzle.load(tmp_path / "pack.json") == levels


@pytest.mark.parametrize("extension", ["json", "jsonl", "txt", "png", "svg"])
def test_an_empty_pack_is_refused(tmp_path, extension):
    with pytest.raises(InputError, match="no levels"):
        levelsmith.save([], tmp_path / f"pack.{extension}")


@needs_game_data
def test_the_unity_games_levels_survive_a_trip_through_our_format(tmp_path):
    levels = puzzle.load(GAME_DATA)
    assert [puzzle.check(level).ok for level in levels] == [True] * 10
    levelsmith.save(levels, tmp_path / "ours.json")
    levelsmith.save(puzzle.load(tmp_path / "ours.json"), tmp_path / "back.txt")
    assert json.loads((tmp_path / "back.txt").read_text()) == json.loads(GAME_DATA.read_text())


def unity_levels(levels, folder):
    levelsmith.save(levels, folder / "GameData.txt")
    return json.loads((folder / "GameData.txt").read_text())["levelsData"]


def test_generated_levels_keep_their_pieces_and_colours_in_unity(tmp_path):
    def content(levels):
        return [[(piece.cells, piece.color) for piece in level.pieces] for level in levels]

    pack = puzzle.generate_many(6, 12, True, seed=1, count=30)
    levelsmith.save(pack, tmp_path / "pack.json", format="unity")
    assert content(puzzle.load(tmp_path / "pack.json")) == content(pack)


@pytest.mark.parametrize(("quarter", "types"), [(8, [1, 4]), (2, [3, 2]), (4, [5, 8]), (1, [7, 6])])
def test_unity_part_types(tmp_path, quarter, types):
    level = Level(1, 1, (Piece((Cell(0, 0, quarter),)), Piece((Cell(0, 0, 15 - quarter),))))
    [stored] = unity_levels(level, tmp_path)
    assert [block["partsSerializable"][0]["type"] for block in stored["blockDatas"]] == types


def test_unity_difficulty_is_the_band_of_a_grade_made_for_it(tmp_path):
    pack = puzzle.generate_many(6, 8, True, seed=1, count=200)
    bands = [puzzle.grade(level).band.upper() for level in pack]
    assert {"EASY", "MEDIUM"} <= set(bands)
    for levels in (pack, list(pack)):
        assert [level["difficulty"] for level in unity_levels(levels, tmp_path)] == bands


def test_unity_difficulty_keeps_an_authors_label(tmp_path):
    level = replace(puzzle.generate(4, 2, seed=1), difficulty="hard")
    assert unity_levels(level, tmp_path)[0]["difficulty"] == "HARD"


def test_unity_difficulty_is_hard_where_the_solver_cannot_finish(tmp_path, monkeypatch):
    level = puzzle.generate(4, 3, seed=1)
    assert unity_levels(level, tmp_path)[0]["difficulty"] == "EASY"
    monkeypatch.setattr("levelsmith.export.puzzles.unity.STEPS_TO_GRADE", 2)
    assert unity_levels(level, tmp_path)[0]["difficulty"] == "HARD"


def test_a_new_colour_replaces_the_unrounded_one(tmp_path):
    piece = Piece((Cell(0, 0),), "#0000ff", unity_color=(1.0, 0.0, 0.0, 255.0))
    [stored] = unity_levels(Level(1, 1, (piece,)), tmp_path)
    assert stored["blockDatas"][0]["blockColor"] == {"r": 0, "g": 0, "b": 1, "a": 1}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"width": 5}, "5x4"),
        ({"blocked": ((0, 0),)}, "blocked cells"),
        ({"moves": "rotate"}, "'rotate'"),
        ({"pieces": (Piece((Cell(0, 0, 3),)),)}, "quarters 3"),
        ({"pieces": (Piece((Cell(0, 0),)),)}, "solved position"),
    ],
)
def test_what_unity_cannot_hold_is_refused_by_name(tmp_path, change, message):
    level = puzzle.generate(4, 5, seed=1)
    with pytest.raises(InputError, match=f"cannot hold level 2: .*{message}"):
        levelsmith.save([level, replace(level, **change)], tmp_path / "GameData.txt")
    assert not list(tmp_path.iterdir())

import json

import pytest
from PIL import Image

import levelsmith
from levelsmith import puzzle

GENERATE = ["puzzle", "generate", "--grid", 4, "--blocks", 12]


def test_generate_writes_what_the_library_does(levelsmith_command, tmp_path):
    names = ["pack.json", "pack.jsonl", "pack.png", "pack.svg"]
    options = "--grid 6 --blocks 8 --triangles --cuts 3 --moves rotate --count 4 --seed dune"
    done = levelsmith_command("puzzle", "generate", *options.split(), *(f"-o{n}" for n in names))
    assert done.returncode == 0, done.stderr
    levels = puzzle.generate_many(6, 8, True, cuts=3, moves="rotate", count=4, seed="dune")
    for name in names:
        levelsmith.save(levels, tmp_path / f"library-{name}")
        assert (tmp_path / name).read_bytes() == (tmp_path / f"library-{name}").read_bytes()


def test_balanced_reaches_the_generator(levelsmith_command, tmp_path):
    options = "--grid 5 --blocks 6 --triangles --balanced --difficulty Easy --seed 1 -o a.json"
    assert levelsmith_command("puzzle", "generate", *options.split()).returncode == 0
    level = puzzle.generate(5, 6, True, balanced=True, difficulty="easy", seed=1)
    assert puzzle.load(tmp_path / "a.json") == [level]


def test_a_drawn_seed_is_printed(levelsmith_command, tmp_path):
    done = levelsmith_command(*GENERATE, "-o", "pack.json")
    [level] = puzzle.load(tmp_path / "pack.json")
    assert f"Seed: {level.origin.seed}\n" in done.stderr


def test_convert_applies_the_format_to_the_first_output(levelsmith_command, tmp_path):
    level = puzzle.generate(5, 6, True, seed=1)
    levelsmith.save(level, tmp_path / "in.json")
    arguments = ["in.json", "--format", "unity", "-o", "game.json", "-o", "out.jsonl"]
    assert levelsmith_command("puzzle", "convert", *arguments).returncode == 0
    assert json.loads((tmp_path / "game.json").read_text())["levelsData"][0]["blockCount"] == 6
    assert puzzle.load(tmp_path / "out.jsonl") == [level]


@pytest.mark.parametrize(
    "line",
    [
        "puzzle generate --blocks 5 --board art.png:6",
        "puzzle campaign --count 3 --board art.png",
        "pyramid generate --set terrain.heightmap=art.png",
        "pyramid search --seeds 0..1 --set terrain.heightmap=art.png",
    ],
)
def test_no_output_replaces_the_drawing_that_it_is_made_from(levelsmith_command, tmp_path, line):
    Image.new("L", (6, 6)).save(tmp_path / "art.png")
    drawing = (tmp_path / "art.png").read_bytes()
    done = levelsmith_command(*line.split(), "-o", tmp_path / "art.png")
    assert (done.returncode, (tmp_path / "art.png").read_bytes()) == (2, drawing)
    assert "which would be lost" in done.stderr


def test_check_passes_a_pack_and_fails_it_once_damaged(levelsmith_command, tmp_path):
    path = tmp_path / "pack.json"
    levelsmith.save(puzzle.generate_many(5, 6, True, seed=1, count=2), path)
    done = levelsmith_command("puzzle", "check", path)
    assert (done.returncode, done.stdout) == (0, "2 of 2 levels passed\n")

    pack = json.loads(path.read_text())
    pack["levels"][1]["pieces"][0]["cells"].pop()
    path.write_text(json.dumps(pack))
    done = levelsmith_command("puzzle", "check", path, "--json")
    good, bad = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, good["ok"], bad["ok"], bad["level"]) == (1, True, False, 2)
    assert any("not covered" in problem for problem in bad["problems"])


def test_check_fails_a_claim_that_it_cannot_decide(levelsmith_command, tmp_path):
    columns = [puzzle.Piece(tuple(puzzle.Cell(x, y) for y in range(24))) for x in range(25)]
    levelsmith.save(puzzle.Level(25, 24, tuple(columns), unique=True), tmp_path / "a.json")
    done = levelsmith_command("puzzle", "check", "a.json")
    assert done.returncode == 1
    assert done.stdout.startswith("Level 1: whether it is unique is unknown")
    assert done.stdout.endswith("0 of 1 level passed\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([*GENERATE, "--blocks", 17], "blocks is 17"),
        ([*GENERATE, "--count", 1000, "--seed", 1], "of the 1,000 levels"),
        ([*GENERATE, "--moves", "flip", "-o", "a.svg", "-o", "a.txt"], "pieces only slide"),
        ([*GENERATE, "-o", "pack.gif"], "pack.gif"),
        ([*GENERATE, "-o", "nowhere/pack.json"], "no folder nowhere"),
        ([*GENERATE, "--format", "xml"], "no format 'xml'"),
        (["puzzle", "convert", "missing.json"], "cannot read missing.json"),
    ],
)
def test_bad_input_changes_no_file(levelsmith_command, tmp_path, arguments, message):
    (tmp_path / "old.json").write_text("precious")
    done = levelsmith_command(*arguments, "-o", "old.json")
    assert done.returncode == 2
    assert message in done.stderr
    assert "Traceback" not in done.stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old.json": "precious"}


def test_help_does_not_import_numba(levelsmith_command):
    done = levelsmith_command("puzzle", "generate", "--help", PYTHONPROFILEIMPORTTIME="1")
    assert "levelsmith.cli.puzzle" in done.stderr
    assert "numba" not in done.stderr


def test_generate_steers_on_a_shaped_board_for_every_output(levelsmith_command, tmp_path):
    (tmp_path / "ring.txt").write_text("#####\n#####\n##.##\n#####\n")
    options = "--board ring.txt --blocks 6 --triangles --difficulty easy --count 3 --seed 1"
    done = levelsmith_command("puzzle", "generate", *options.split(), "-oa.json", "-ob.jsonl")
    assert done.returncode == 0, done.stderr
    board = (5, 4, [(2, 2)])
    levels = puzzle.generate_many(None, 6, True, board=board, difficulty="easy", count=3, seed=1)
    assert puzzle.load(tmp_path / "a.json") == puzzle.load(tmp_path / "b.jsonl") == levels

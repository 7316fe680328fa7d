import json
import re
import tomllib

import numpy as np
import pytest
from PIL import Image

from levelsmith import __version__, pyramid, save

SMALL = ["--set", "shape.height=64"]


def test_generate_writes_each_output_and_prints_the_seed_that_it_drew(levelsmith_command, tmp_path):
    done = levelsmith_command(
        "pyramid", "generate", *SMALL, "-o", "a.NPZ", "-o", "a.glb", "-o", "a.png"
    )
    assert done.returncode == 0, done.stderr
    seed = re.search(r"Seed: (\d+)", done.stderr)[1]
    assert json.loads(str(np.load(tmp_path / "a.NPZ")["meta"]))["seed"] == seed
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.NPZ", "a.glb", "a.png"]
    again = levelsmith_command("pyramid", "generate", *SMALL, "--seed", seed, "-o", "b.npz")
    assert "Compiling" not in again.stderr
    assert (tmp_path / "b.npz").read_bytes() == (tmp_path / "a.NPZ").read_bytes()


def test_check_gives_the_same_verdicts_with_any_number_of_workers(levelsmith_command):
    one, two = (
        levelsmith_command("pyramid", "check", "--seeds", "0..5", "--json", "--workers", n, *SMALL)
        for n in (1, 2)
    )
    verdicts = [json.loads(line) for line in one.stdout.splitlines()]
    assert [(each["seed"], each["ok"]) for each in verdicts] == [(str(n), True) for n in range(6)]
    assert (two.returncode, two.stdout) == (0, one.stdout)


def test_every_export_option_reaches_its_writer(levelsmith_command, tmp_path):
    (tmp_path / "mes pierres").mkdir()
    Image.new("RGB", (4, 4), "red").save(tmp_path / "mes pierres/Casing.PNG")
    (tmp_path / "blocks.toml").write_text('minecraft.materials.casing = "calcite"')
    options = "--seed 1 --set shape.height=64 --no-desert --baked-light --scale 0.5 --block-map"
    files = ["blocks.toml", "--textures", "mes pierres", "-o", "a.glb", "-o", "a.schem"]
    done = levelsmith_command("pyramid", "generate", *options.split(), *files)
    assert done.returncode == 0, done.stderr
    world = pyramid.create_world(1, {"shape.height": 64})
    for ending, choices in [
        ("glb", {"textures": tmp_path / "mes pierres", "baked_light": True, "scale": 0.5}),
        ("schem", {"block_map": tmp_path / "blocks.toml"}),
    ]:
        save(world, tmp_path / f"b.{ending}", desert=False, **choices)
        assert (tmp_path / f"a.{ending}").read_bytes() == (tmp_path / f"b.{ending}").read_bytes()


def test_a_search_ranks_upward_and_shows_more(levelsmith_command):
    options = "--seeds 0..9 --by rooms --ascending --top 2 --show pits --json"
    done = levelsmith_command("pyramid", "search", *options.split())
    best = pyramid.search(range(10), by="rooms", ascending=True, top=2, show=["pits"])
    assert list(map(json.loads, done.stdout.splitlines())) == [each.as_json() for each in best]


def test_the_version_and_short_help(levelsmith_command):
    assert levelsmith_command("--version").stdout == f"levelsmith {__version__}\n"
    assert "--largest-grid" in levelsmith_command("puzzle", "campaign", "-h").stdout


def test_a_range_given_as_one_seed_does_not_pass_for_the_range(levelsmith_command):
    done = levelsmith_command("pyramid", "check", "--seed", "0..999")
    assert (done.returncode, done.stdout) == (2, "")
    assert "--seeds 0..999" in done.stderr


def test_settings_prints_commented_toml(levelsmith_command):
    text = levelsmith_command("pyramid", "settings").stdout
    assert tomllib.loads(text)["shape"]["height"] == 128
    assert "From 64 to 1,024" in text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--set", "floors.complexity=7"], "floors.complexity is 7"),
        (["--set", "shape.height=1024"], "the limit"),
        (["--settings", "missing.toml"], "missing.toml"),
        (["--settings", __file__], "not valid TOML"),
        (["-o", "tomb.obj"], ".npz, .glb, .voxpack"),
        (["--scale", "2"], "scale is for .glb"),
        (["-o", "missing/tomb.glb"], "no folder missing"),
    ],
)
def test_bad_input_exits_with_2_and_costs_no_file(levelsmith_command, tmp_path, arguments, message):
    (tmp_path / "tomb.npz").write_text("precious")
    done = levelsmith_command("pyramid", "generate", "--seed", 1, "-o", "tomb.npz", *arguments)
    assert done.returncode == 2
    assert message in done.stderr
    assert len(done.stderr.splitlines()) == 1
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


@pytest.mark.parametrize(
    "command", [[], ["check"], ["pyramid", "generate"], ["puzzle", "generate"]]
)
def test_help_does_not_import_numba(levelsmith_command, command):
    done = levelsmith_command(*command, "--help", PYTHONPROFILEIMPORTTIME="1")
    assert done.returncode == 0
    assert "typer" in done.stderr
    assert "numba" not in done.stderr
    assert "levelsmith.pyramid" not in done.stderr


def test_printed_settings_find_their_heightmap_from_any_folder(levelsmith_command, tmp_path):
    printed = levelsmith_command(
        "pyramid", "settings", "--set", "terrain.heightmap=hills.png"
    ).stdout
    assert tomllib.loads(printed)["terrain"]["heightmap"] == str(tmp_path.resolve() / "hills.png")


BRICKED_UP = """
from levelsmith import pyramid

@pyramid.feature("dressing")
def bricked_up(site, painter):
    painter.box(site.plan.burial_chamber, "masonry")
"""


def test_a_tomb_that_fails_its_proof_is_written_only_on_request(levelsmith_command, tmp_path):
    (tmp_path / "bricks.py").write_text(BRICKED_UP)
    (tmp_path / "tomb.npz").write_text("precious")
    command = [
        "pyramid",
        "generate",
        "--seed",
        1,
        *SMALL,
        "--plugin",
        "bricks.py",
        "-o",
        "tomb.npz",
    ]
    refused = levelsmith_command(*command, "--no-desert", "-o", "tomb.png")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert re.search("the burial chamber, cell .*: it cannot be reached", refused.stderr)
    assert "--unproved" in refused.stderr
    assert (tmp_path / "tomb.npz").read_text() == "precious"
    assert not list(tmp_path.glob("*png*"))
    assert levelsmith_command(*command, "--unproved").returncode == 0
    assert np.load(tmp_path / "tomb.npz")["voxels"].any()


def test_a_sheet_is_the_same_alone_and_beside_other_files(levelsmith_command, tmp_path):
    command = ["pyramid", "generate", "--seed", 1, *SMALL]
    levelsmith_command(*command, "-o", "alone.png")
    levelsmith_command(*command, "-o", "beside.png", "-o", "tomb.npz", "-o", "again.png")
    alone, *others = ((tmp_path / f"{n}.png").read_bytes() for n in ("alone", "beside", "again"))
    assert others == [alone, alone]

"""`levelsmith check` and `convert` on builds, as a map maker types them."""

import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

from levelsmith import InputError, voxel
from levelsmith.cli.app import app
from tests import builds
from tests.voxel.files import writers

QUEST = """
start = [1, 4, 3]
goal = [9, 4, 3]
gates = [{{id = "vault", lo = [{x}, 4, 3], hi = [{x_end}, 6, 4], needs = "key"}}]
pickups = [{{position = {key}, item = "key"}}]
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("levelsmith.cli.app._prepare_for_one_job", lambda: None)
    return lambda line: CliRunner().invoke(app, line.split(), catch_exceptions=False)


def house():
    """Two rooms on four layers of stone, with a door to the west and an iron door between them."""
    blocks = np.full((8, 7, 12), "minecraft:stone", object)
    blocks[4:7, 1:6, 1:7] = blocks[4:7, 1:6, 8:11] = "minecraft:air"
    for y, half in ((4, "lower"), (5, "upper")):
        blocks[y, 3, 0] = f"minecraft:oak_door[facing=east,half={half}]"
        blocks[y, 3, 7] = f"minecraft:iron_door[facing=east,half={half}]"
    return blocks


def write(blocks, name="a.schem"):
    Path(name).write_bytes(writers.gzipped(writers.nbt(writers.schem_tags(blocks))))


def answer(run, options=""):
    done = run(f"check a.schem --json {options}")
    values = json.loads(done.stdout)
    assert done.exit_code == (not values["ok"])
    return values


def rules(values):
    return [failure["rule"] for failure in values["failures"]]


def test_with_no_options_it_starts_outside_and_tells_what_is_not_reached(run):
    write(house())
    done = run("check a.schem")
    assert done.exit_code == 0
    assert done.stdout.splitlines() == [
        "Cells: x 0 to 11 (east), y 0 to 7 (up), z 0 to 6 (south).",
        "Ground: taken to be flat round it, to stand on at y = 4.",
        "Start: (5, 4, 7), outside.",
        "Reached: 31 of the build's 130 cells to stand in, and 31 of the 46 under a roof.",
        "A player gets stuck nowhere.",
        "Note: The largest floors under a roof that are not reached: 15 cells round (9, 4, 3).",
        "Note: An iron door is a wall, unless a quest puts a gate on it: "
        "lo = [7, 4, 3], hi = [8, 6, 4].",
    ]


def test_each_pit_is_one_failure_until_it_has_a_ladder(run):
    blocks = house()
    blocks[1:4, 1:3, 4:6] = blocks[2:4, 5, 2] = "minecraft:air"
    write(blocks)
    wide, narrow = answer(run, "-o map.png")["failures"]
    assert (wide["place"], wide["cell"][1]) == ("a floor of 4 cells", 1)
    assert (narrow["place"], narrow["cell"]) == ("a single cell", [2, 2, 5])
    assert (0xF0, 0x8A, 0x78) in {color for _, color in Image.open("map.png").getcolors(2**24)}
    assert len(answer(run, "--step 2")["failures"]) == 1
    blocks[1:4, 1, 4] = blocks[2:4, 5, 2] = "minecraft:ladder[facing=east]"
    write(blocks)
    assert answer(run)["ok"]


def test_a_closed_box_is_walked_from_inside(run):
    blocks = house()
    blocks[4:6, 3, 0] = "minecraft:stone"
    write(blocks)
    assert "on its largest floor under a roof, since no way leads in" in run("check a.schem").stdout
    assert answer(run)["reached"] == 30


def test_the_ground_can_be_lowered_or_left_out(run):
    blocks = house()
    blocks[4:6, 3, 11] = "minecraft:air"
    write(blocks)
    round_the_back = "--start 1,4,3 --goal 9,4,3"
    assert answer(run, round_the_back)["ok"]
    assert rules(answer(run, f"{round_the_back} --ground none")) == ["unwinnable"]
    stranded = answer(run, "--start 1,4,3 --ground 0")
    assert stranded["ok"]
    assert any("no way back from the ground" in note for note in stranded["notes"])


def test_a_start_may_be_in_the_air(run):
    write(house())
    assert answer(run, "--start 2,5,2")["reached"] == 31


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--start 2,3,2", r"start at \(2, 3, 2\) .*stone fills it; the nearest .* are \(2, 4, 2\)"),
        ("--goal 2,5,2", r"goal at \(2, 5, 2\) .*no floor; the nearest .* are \(2, 4, 2\)"),
        ("--start 300,64,-20", "outside the build, whose cells count from its own corner"),
        ("--ground 64", "it must be 0 to 8"),
        ("--ground low", "a whole number, or none"),
    ],
)
def test_a_wrong_cell_is_refused_with_a_right_one(run, options, cause):
    write(house())
    with pytest.raises(InputError, match=cause):
        run(f"check a.schem {options}")


@pytest.mark.parametrize(
    ("x", "key", "broken"),
    [
        (7, [2, 4, 1], []),
        (7, [10, 4, 1], ["unwinnable", "unreached"]),
        (5, [2, 4, 1], ["gate", "unwinnable"]),
    ],
)
def test_a_quest_puts_its_gates_on_iron_doors(run, x, key, broken):
    write(house())
    Path("quest.toml").write_text(QUEST.format(x=x, x_end=x + 1, key=key))
    values = answer(run, "--quest quest.toml -o map.png")
    assert rules(values) == broken
    assert any("iron door" in note for note in values["notes"]) == (x != 7)


def test_loose_water_and_unknown_blocks_are_notes(run):
    blocks = house()
    blocks[6, 1:6, 3], blocks[0, 0, 0] = "minecraft:water[level=0]", "mod:\x1b[2Jodd"
    write(blocks)
    values = answer(run, "--goal 5,4,3")
    assert values["ok"]
    assert sum("Water or lava is loose" in note for note in values["notes"]) == 1
    for output in (run("check a.schem").stdout, run("convert a.schem -o a.vox").stderr):
        assert r"Unknown blocks, judged by their names: 'mod:\x1b" in output


@pytest.mark.parametrize("between", ["b.npz", "b.mts", "b.schem"])
def test_a_converted_build_walks_as_it_did(run, between):
    write(house())
    before = answer(run)
    assert run(f"convert a.schem -o {between}").exit_code == 0
    after = json.loads(run(f"check {between} --json").stdout)
    assert after == before


@builds.needs_builds
def test_other_peoples_builds_are_checked_and_converted(run):
    names = ["b.schem", "b.mts", "b.vox", "b.npz"]
    for row in builds.index():
        if "MCEdit" not in row["format_and_version"]:
            path = builds.BUILDS / row["file"]
            assert json.loads(run(f"check {path} --json").stdout)["reached"], path.name
            assert run(f"convert {path} -o {' -o '.join(names)}").exit_code == 0, path.name
            count = int(row["non_air"])
            for name in names:
                kept = np.count_nonzero(voxel.load(name).voxels)
                assert kept == pytest.approx(count, rel=0.1), (path.name, name)

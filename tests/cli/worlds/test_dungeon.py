"""`levelsmith dungeon`, as users run it."""

import json
import re
import shutil

import pytest
from PIL import Image

from levelsmith import dungeon
from levelsmith.cli.worlds.dungeon import DUNGEON
from levelsmith.voxel import load
from tests.dungeon.test_configuration import KEEP, RED
from tests.dungeon.test_plugins import STRONGROOM


@pytest.fixture
def run(levelsmith_command):
    def run_line(line, code=0):
        done = levelsmith_command(*line.split())
        assert done.returncode == code, done.stderr
        return done

    return run_line


def test_a_dungeon_is_saved_checked_and_converted(run, tmp_path):
    run("dungeon generate --seed -5 --rooms 9 --floors 3 --locks 2 -o a.npz -o a.glb -o a.mts")
    flow = load(tmp_path / "a.npz").about["flow"]
    assert (len(flow["rooms"]), {room["floor"] for room in flow["rooms"]}) == (9, {0, 1, 2})
    assert "playable" in run("check a.npz").stdout
    run("convert a.npz -o b.glb -o b.mts -o b.png")
    for ending in ("glb", "mts"):
        assert (tmp_path / f"a.{ending}").read_bytes() == (tmp_path / f"b.{ending}").read_bytes()


def test_printed_settings_make_the_same_dungeon_from_another_folder(run, tmp_path):
    shutil.copy(KEEP, tmp_path / "keep.toml")
    (tmp_path / "red.toml").write_text(RED)
    options = "--flow keep.toml --theme red.toml --set loot=2"
    (tmp_path / "saved").mkdir()
    (tmp_path / "saved/s.toml").write_text(run(f"dungeon settings {options}").stdout)
    run(f"dungeon generate --seed 1 {options} -o a.npz")
    assert (
        "overrules" not in run("dungeon generate --seed 1 --settings saved/s.toml -o b.npz").stderr
    )
    assert (tmp_path / "a.npz").read_bytes() == (tmp_path / "b.npz").read_bytes()


def test_a_search_with_a_plugin_is_shared_and_drawn(run, tmp_path):
    shutil.copy(STRONGROOM, tmp_path)
    options = "--seeds 0..11 --rooms 10 --plugin strongroom.py --by backtracking --top 2"
    done = run(f"dungeon search {options} --workers 2 --json -o sheet.png")
    best = dungeon.search(range(12), {"rooms": 10}, plugins=[STRONGROOM], by="backtracking", top=2)
    assert list(map(json.loads, done.stdout.splitlines())) == [each.as_json() for each in best]
    assert Image.open(tmp_path / "sheet.png").height > 500


@pytest.mark.parametrize(("option", "text"), [("theme", RED), ("flow", KEEP.read_text())])
def test_an_output_never_replaces_an_input(option, text, run, tmp_path):
    (tmp_path / "mine.png").write_text(text)
    assert "is an input" in run(f"dungeon generate --{option} mine.png -o mine.png", code=2).stderr
    assert (tmp_path / "mine.png").read_text() == text


def test_the_help_names_every_measure():
    names = {re.sub(r"\..*", ".KIND", name) for name in dungeon.GENERATOR.measures(())}
    assert names <= set(re.findall(r"[\w.]+", DUNGEON.measures_help))

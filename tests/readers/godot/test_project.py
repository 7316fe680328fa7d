"""The exported project, respelt for Godot 3, is won with its own player and by keys alone."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

import levelsmith
from tests.export.voxels.keep import keep
from tests.export.voxels.samples import small_tomb
from tests.export.voxels.with_json import small_dungeon
from tests.readers.godot.porting import port
from tests.readers.godot.walking import godot, import_scenes

WON = "You have won! Press R to play again"


def unpacked(level, folder):
    levelsmith.save(level, folder / "project.zip", "godot")
    with zipfile.ZipFile(folder / "project.zip") as archive:
        archive.extractall(folder)
    port(folder)
    shutil.copy(Path(__file__).with_name("play.gd"), folder)
    import_scenes(folder)
    return folder


def played(folder):
    godot(folder, "played.json", "--fixed-fps", "60", "--script", "play.gd")
    return json.loads((folder / "played.json").read_text())


@pytest.mark.parametrize("make", [small_dungeon, keep, small_tomb])
def test_it_is_won(make, tmp_path):
    file = unpacked(make(), tmp_path) / "levelsmith/level.json"
    level = json.loads(file.read_text())
    # The route makes no detour for gold, so that is brought to the start.
    for pickup in level["pickups"]:
        if pickup["source"] == "vein":
            pickup["position"] = level["start"]
    file.write_text(json.dumps(level))
    play = played(tmp_path)
    assert play["lines"][-1] == WON, play


def test_without_its_key_a_gate_stops_the_player_and_says_why(tmp_path):
    file = unpacked(keep(), tmp_path) / "levelsmith/level.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | {"pickups": []}))
    lines = played(tmp_path)["lines"]
    assert "Needs the red key" in lines
    assert WON not in lines

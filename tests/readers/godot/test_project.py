"""The exported project, respelt for Godot 3, is won with its own player and by keys alone."""

import json

import pytest

from tests.export.voxels.keep import keep
from tests.export.voxels.samples import small_tomb
from tests.export.voxels.with_json import small_dungeon
from tests.readers.godot.porting import port
from tests.readers.godot.projects import WON, bring_gold_to_the_start, played, unpack
from tests.readers.godot.walking import import_scenes


def unpacked(level, folder):
    unpack(level, folder)
    port(folder)
    import_scenes(folder)
    return folder


@pytest.mark.parametrize("make", [small_dungeon, keep, small_tomb])
def test_it_is_won(make, tmp_path):
    bring_gold_to_the_start(unpacked(make(), tmp_path))
    play = played(tmp_path)
    assert play["lines"][-1] == WON, play


def test_without_its_key_a_gate_stops_the_player_and_says_why(tmp_path):
    file = unpacked(keep(), tmp_path) / "levelsmith/level.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | {"pickups": []}))
    lines = played(tmp_path)["lines"]
    assert "Needs the red key" in lines
    assert WON not in lines

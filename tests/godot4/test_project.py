"""The exported project as users get it, imported and played by Godot 4 with no window."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

import levelsmith
from levelsmith import dungeon, pyramid
from tests.export.voxels.keep import keep
from tests.export.voxels.with_json import small_dungeon
from tests.readers.godot.projects import WON, bring_gold_to_the_start, played, unpack

THEMES = ("crypt", "keep", "mine", "tomb")
LASTING = '[gd_scene format=3]\n[node name="Boss" type="Node3D"]\n'
FLEETING = f"""{LASTING}
[node name="Life" type="Timer" parent="."]
autostart = true

[connection signal="timeout" from="Life" to="." method="queue_free"]
"""


def run(folder, *arguments):
    """Run Godot to its end. It must say nothing of the project's files."""
    command = ["unshare", "--map-root-user", "--net", "godot", "--headless", "--path", folder]
    done = subprocess.run(
        [*command, *arguments], capture_output=True, text=True, timeout=300, check=True
    )
    assert not done.stderr


def play(folder):
    run(folder, "--import")
    result = played(folder, "--headless", program="godot")
    assert "ERROR" not in (folder / ".log").read_text()
    return result


def assert_is_won(level, folder, physics="GodotPhysics3D"):
    unpack(level, folder)
    with (folder / "project.godot").open("a") as settings:
        settings.write(f'[physics]\n3d/physics_engine="{physics}"\n')
    bring_gold_to_the_start(folder)
    result = play(folder)
    assert result["lines"][-1] == WON, result


@pytest.mark.parametrize("physics", ["GodotPhysics3D", "Jolt Physics"])
@pytest.mark.parametrize("seed", range(12))
def test_a_dungeon_is_won(seed, physics, tmp_path):
    assert_is_won(dungeon.create_world(seed, theme=THEMES[seed % 4]).whole(), tmp_path, physics)


@pytest.mark.parametrize("seed", range(3))
def test_a_tomb_is_won(seed, tmp_path):
    assert_is_won(pyramid.create_world(seed).whole(), tmp_path)


@pytest.mark.parametrize(("scale", "is_won"), [(1, False), (1.25, True)])
@pytest.mark.parametrize("seed", range(4))
def test_godots_stock_capsule_needs_a_larger_level(seed, scale, is_won, tmp_path):
    level, folder = dungeon.create_world(seed, theme=THEMES[seed]).whole(), tmp_path / "levelsmith"
    unpack(level, tmp_path)
    for name in ("level.glb", "level.json"):
        levelsmith.save(level, folder / name, scale=scale)
    player = (folder / "player.tscn").read_text().replace("radius = 0.3\nheight = 1.7\n", "")
    (folder / "player.tscn").write_text(player.replace("0, 0.85, 0)", "0, 1, 0)"))
    assert (WON in play(tmp_path)["lines"]) == is_won


def test_a_level_with_a_ladder_is_won(tmp_path):
    assert_is_won(keep(), tmp_path)


def test_without_its_key_a_gate_stops_the_player_and_says_why(tmp_path):
    unpack(keep(), tmp_path)
    file = tmp_path / "levelsmith/level.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | {"pickups": []}))
    lines = play(tmp_path)["lines"]
    assert "Needs the red key" in lines
    assert WON not in lines


@pytest.mark.parametrize("scene", [FLEETING, LASTING], ids=["slain", "alive"])
def test_a_boss_of_ones_own_keeps_its_gate_shut_until_it_is_freed(scene, tmp_path):
    unpack(small_dungeon(), tmp_path)
    (tmp_path / "levelsmith/boss.tscn").write_text(scene)
    file = tmp_path / "levelsmith/level.tscn"
    resource = '[ext_resource type="PackedScene" path="boss.tscn" id="4"]\n'
    text = file.read_text().replace("\n[node", f"{resource}\n[node")
    file.write_text(text + 'creature_scenes = Array[PackedScene]([ExtResource("4")])\n')
    assert (WON in play(tmp_path)["lines"]) == (scene == FLEETING)


def test_its_folder_plays_from_any_place_in_a_project(tmp_path):
    unpack(small_dungeon(), tmp_path)
    (tmp_path / "my levels").mkdir()
    (tmp_path / "levelsmith").rename(tmp_path / "my levels/first")
    main = tmp_path / "main.tscn"
    main.write_text(main.read_text().replace("res://levelsmith/", "res://my levels/first/"))
    assert play(tmp_path)["lines"][-1] == WON


def test_textures_stay_in_the_model_and_keep_their_pixels(tmp_path):
    unpack(dungeon.create_world(7, theme="keep").whole(), tmp_path)
    shutil.copy(Path(__file__).with_name("materials.gd"), tmp_path)
    run(tmp_path, "--import")
    run(tmp_path, "--script", "materials.gd")
    materials = json.loads((tmp_path / "materials.json").read_text())
    assert not list((tmp_path / "levelsmith").glob("*.png"))
    assert not any(each["is_blurred"] or each["is_compressed"] for each in materials.values())
    assert materials["ashlar"]["has_mipmaps"]
    assert not materials["torch_glow"]["has_mipmaps"]

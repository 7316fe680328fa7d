from xml.etree import ElementTree

import numpy as np
from PIL import Image

from levelsmith import dungeon

DRAWN = ["dungeon", "flow", "--seed", "7", "--rooms", "30", "--floors", "3", "--locks", "6"]


def test_a_written_flow_builds_the_dungeon_of_the_drawn_one(levelsmith_command, tmp_path):
    outputs = ["-o", "a.toml", "-o", "a.JSON", "-o", "a.svg", "-o", "a.png"]
    done = levelsmith_command(*DRAWN, *outputs)
    assert done.returncode == 0, done.stderr
    drawn = dungeon.create_world(7, {"rooms": 30, "floors": 3, "locks": 6})
    for name in ("a.toml", "a.JSON"):
        typed = dungeon.create_world(7, {"flow": str(tmp_path / name)})
        assert (typed.flow, typed.quest) == (drawn.flow, drawn.quest)
        assert np.array_equal(*(each.region(*each.bounds).voxels for each in (typed, drawn)))
    assert ElementTree.parse(tmp_path / "a.svg").getroot().tag.endswith("svg")
    assert Image.open(tmp_path / "a.png").format == "PNG"
    assert levelsmith_command(*DRAWN).stdout == (tmp_path / "a.toml").read_text()


def test_an_unsound_flow_exits_with_2_and_its_play(levelsmith_command, tmp_path):
    (tmp_path / "pit.toml").write_text(
        'start = "hall"\ngoal = "throne"\n'
        'rooms = [{ name = "hall" }, { name = "throne" }, { name = "pit" }]\n'
        'links = [{ from = "hall", to = "throne" }, { from = "hall", to = "pit", one_way = true }]'
    )
    done = levelsmith_command("dungeon", "flow", "--flow", "pit.toml", "-o", "pit.svg")
    assert done.returncode == 2
    assert "in pit.toml, the flow can be lost" in done.stderr
    assert "go one way from hall to pit" in done.stderr
    assert not (tmp_path / "pit.svg").exists()


def test_an_unknown_ending_is_refused_before_anything_is_written(levelsmith_command, tmp_path):
    done = levelsmith_command(*DRAWN, "-o", "a.toml", "-o", "a.pdf")
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "must end in .toml, .json, .svg, .png" in done.stderr

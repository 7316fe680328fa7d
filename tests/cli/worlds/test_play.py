"""`play` opens the browser on the very level that `generate` would write."""

import json
import signal
import subprocess
import sys
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner
from websockets.sync.client import connect

from levelsmith import InputError, dungeon, pyramid
from levelsmith.cli.worlds import commands_for
from levelsmith.cli.worlds.dungeon import DUNGEON
from levelsmith.studio.app import create_app
from levelsmith.studio.play.address import game_path
from levelsmith.studio.worlds.spec import LevelSpec
from tests.serving import PAVED_ROOMS

FLOW = Path(__file__).parents[3] / "examples" / "three_keys.toml"


def served_world(generator, settings, plugins=()):
    """The world that a studio makes from nothing but the address."""
    worlds = create_app(plugins, getattr(settings, "theme", None)).state.worlds[generator.name]
    query = parse_qs(urlsplit(game_path(worlds, "a & b", settings)).query)
    spec = LevelSpec(
        **{name: given if name == "set" else given[0] for name, given in query.items()}
    )
    return worlds.get(spec)


def assert_same_level(generator, settings, plugins=()):
    served = served_world(generator, settings, plugins)
    made = generator.create_world("a & b", settings, plugins=plugins)
    assert served.palette.materials == made.palette.materials
    assert np.array_equal(served.whole().voxels, made.whole().voxels)


@pytest.mark.parametrize("folder", ["mine", "7"])
def test_a_flow_file_and_a_theme_folder_reach_the_game(tmp_path, folder):
    (tmp_path / folder).mkdir()
    (tmp_path / folder / "theme.toml").write_text('extends = "keep"')
    (tmp_path / "level.toml").write_text(f"theme = './{folder}'\nflow = '{FLOW}'\nway_in = false")
    assert_same_level(dungeon.GENERATOR, dungeon.load_settings(tmp_path / "level.toml"))


def test_a_heightmap_a_plugin_and_nested_settings_reach_the_game(tmp_path):
    Image.linear_gradient("L").save(tmp_path / "slope.png")
    (tmp_path / "paved.py").write_text(PAVED_ROOMS)
    overrides = [f"terrain.heightmap={tmp_path / 'slope.png'}", "terrain.heightmap_height=6"]
    overrides += ["shape.height=72", "shape.center=[8, -8]", "materials.basalt.color=#102030"]
    plugins = [tmp_path / "paved.py"]
    assert_same_level(pyramid.GENERATOR, pyramid.load_settings(None, overrides, plugins), plugins)


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_the_browser_is_sent_to_the_default_level_and_ctrl_c_stops_it(monkeypatch):
    monkeypatch.setenv("BROWSER", "echo %s")
    command = [sys.executable, "-m", "levelsmith", "dungeon", "play", "--seed", "7", "--port", "0"]
    with subprocess.Popen(command, stdout=-1, stderr=-1, text=True) as process:
        try:
            told, opened = process.stdout.readline(), process.stdout.readline().strip()
            assert told == f"The dungeon is at {opened} (Ctrl-C stops it)\n"
            address = urlsplit(opened)
            game = f"ws://{address.netloc}/api{address.path}?{address.query}"
            with connect(game, proxy=None, max_size=None, open_timeout=60) as socket:
                start = json.loads(socket.recv(timeout=120))
            quest = json.dumps(dungeon.create_world(7).quest.as_json())
            assert start["quest"] == json.loads(quest)
            process.send_signal(signal.SIGINT)
            process.communicate(timeout=60)
            assert process.returncode == 0
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--theme", "broken"], "theme.toml"),
        (["--flow", "absent.toml"], "absent.toml"),
        (["--rooms", "301"], "the studio takes up to 300"),
    ],
)
def test_a_level_that_cannot_be_played_is_refused_before_anything_starts(
    tmp_path, monkeypatch, arguments, message
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "broken").mkdir()
    (tmp_path / "broken" / "theme.toml").write_text("extends = ")
    # Were the level let through, this port would be refused in other words.
    arguments = ["play", "--port", "-1", *arguments]
    with pytest.raises(InputError, match=message):
        CliRunner().invoke(commands_for(DUNGEON), arguments, catch_exceptions=False)

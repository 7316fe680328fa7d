import shlex
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

from levelsmith import InputError, dungeon
from levelsmith.cli.app import app
from levelsmith.themes import built_in_themes, load_theme
from levelsmith.themes.starter import start_theme

FROST = Path(__file__).parents[2] / "examples" / "themes" / "frost"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("levelsmith.cli.app._prepare_for_one_job", lambda: None)
    return lambda line: CliRunner().invoke(app, shlex.split(line), catch_exceptions=False).stdout


def test_list_and_show_say_what_there_is(run):
    assert tuple(run("theme list").split()) == built_in_themes()
    said = run("theme show crypt")
    assert "has no mistakes" in said
    assert all(name in said for name in ("ossuary", "sarcophagus", "ghoul", "crypt_brick"))


def test_show_names_the_props_that_no_room_gets(run):
    Path("a.toml").write_text("""
        extends = "crypt"
        props.forgotten.shapes = [{ paste = "urn" }]
        props.vast = { size = [8, 1, 8], shapes = [{ paste = "urn" }] }
        kinds.closet.size = [7, 7]
        kinds.closet.furniture = [{ at = "walls", props = ["vast", "urn"] }]
    """)
    unused, unplaced = run("theme show a.toml").split("nothing asks for")[1].split("no place")
    assert "forgotten" in unused
    assert "closet: vast\n" in unplaced


def test_the_commands_that_new_prints_work(run):
    _, *commands = run("theme new crypt").splitlines()
    # A sheet of all the rooms takes seconds.
    with Path("crypt/theme.toml").open("a") as file:
        file.writelines(f"[kinds.{name}]\nat_most = 0\n" for name in load_theme().kinds)
        file.write("[kinds.plain]")
    assert len(commands) == 2
    for command in commands:
        assert "./crypt" in command
        run(command.removeprefix("  levelsmith "))
    red, green, blue = np.asarray(Image.open("sheet.png"), int).T
    assert ((red == 0x2C) & (green == 0x94) & (blue == 0xA0)).any()
    assert b"glazed_tile" in Path("dungeon.glb").read_bytes()


@pytest.mark.parametrize("parent", [*built_in_themes(), None])
def test_a_starter_and_the_example_do_it_all_in_under_40_lines(tmp_path, parent):
    folder = start_theme(tmp_path / "new", parent)[0].parent if parent else FROST
    assert sum(len(path.read_text().splitlines()) for path in folder.rglob("*.toml")) < 40
    own, old = load_theme(folder).definition, load_theme(parent or "crypt").definition
    assert any(own.materials[name].texture for name in own.materials.keys() - old.materials.keys())
    assert own.kinds.keys() - old.kinds.keys()
    assert own.loot.keys() - old.loot.keys()
    assert dungeon.check(dungeon.create_world(1, {"rooms": 8, "locks": 1}, theme=folder)).ok


@pytest.mark.parametrize("name", ["theme.toml", "glazed_tile.png"])
def test_new_replaces_nothing(run, name):
    Path(name).write_text("mine")
    with pytest.raises(InputError, match="is there already"):
        run("theme new .")
    assert {path.name: path.read_text() for path in Path().iterdir()} == {name: "mine"}


@pytest.mark.parametrize("command", ["theme show a", "dungeon generate --seed 1 --theme a"])
def test_an_output_never_replaces_a_texture(run, command):
    run("theme new a")
    before = Path("a/glazed_tile.png").read_bytes()
    with pytest.raises(InputError, match="is an input"):
        run(f"{command} -o a/glazed_tile.png")
    assert Path("a/glazed_tile.png").read_bytes() == before


def test_one_kind_is_drawn_anew_for_another_seed(run):
    for seed in "12":
        run(f"theme show crypt --kind storeroom --seed {seed} -o {seed}.jpg")
    assert Image.open("1.jpg").format == "JPEG"
    assert Path("1.jpg").read_bytes() != Path("2.jpg").read_bytes()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("show crypt --kind chapl -o a.png", "did you mean chapel"),
        ("show crypt --only prop -o a.png", "did you mean props"),
        ("show crypt --kind chapel", "name one with -o"),
        ("show crypt -o a.glb", "a sheet is a .png or a .jpg"),
        ("new a --extends crpyt", "did you mean crypt"),
        ("new a.toml", "name a folder"),
    ],
)
def test_a_slip_is_refused_and_writes_nothing(run, line, message):
    with pytest.raises(InputError, match=message):
        run(f"theme {line}")
    assert not list(Path().iterdir())

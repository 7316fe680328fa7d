"""A theme reads nothing outside its own folder."""

import os

import pytest
from PIL import Image

from levelsmith import InputError
from levelsmith.themes import load_theme

CRYPT = 'extends = "crypt"\n'


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "theme" / "props").mkdir(parents=True)
    (tmp_path / "private.toml").write_text(CRYPT)
    Image.new("RGB", (4, 4), "red").save(tmp_path / "private.png")
    return tmp_path / "theme"


@pytest.mark.parametrize("key", ["extends", "materials.a.texture"])
@pytest.mark.parametrize("way", ["../private", "..\\private", "{}/private", "link", "up/private"])
def test_a_path_that_leads_out_is_refused(folder, key, way):
    ending = ".toml" if key == "extends" else ".png"
    (folder / f"link{ending}").symlink_to(folder.parent / f"private{ending}")
    (folder / "up").symlink_to(folder.parent)
    line = f"{key} = '{way.format(folder.parent)}{ending}'"
    (folder / "theme.toml").write_text(line if key == "extends" else CRYPT + line)
    with pytest.raises(InputError, match=rf"theme.toml:\d: {key}: .* leads out of the theme's"):
        load_theme(folder)


@pytest.mark.parametrize("name", ["theme.toml", "props/a.toml"])
def test_a_file_that_is_a_link_to_elsewhere_is_refused(folder, name):
    (folder / name).symlink_to(folder.parent / "private.toml")
    if name != "theme.toml":
        (folder / "theme.toml").write_text(CRYPT)
    with pytest.raises(InputError, match="leads out of the theme's folder"):
        load_theme(folder)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_not_waited_for(folder):
    os.mkfifo(folder / "a.png")
    (folder / "theme.toml").write_text(CRYPT + 'materials.a.texture = "a.png"')
    with pytest.raises(InputError, match="there is no file"):
        load_theme(folder)


def test_advice_names_nothing_outside(folder):
    (folder / "theme.toml").write_text(CRYPT + 'materials.a.texture = "."')
    with pytest.raises(InputError, match=r"is a folder; name a file in it$"):
        load_theme(folder)


def test_a_linked_folder_and_a_backslash_are_followed_within(folder):
    Image.new("RGB", (4, 4), "blue").save(folder / "props" / "a.png")
    (folder / "theme.toml").write_text(CRYPT + r"materials.a.texture = 'props\a.png'")
    (folder.parent / "alias").symlink_to(folder)
    assert load_theme(folder.parent / "alias").definition.materials["a"].color == "#0000ff"

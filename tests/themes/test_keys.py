"""A theme draws its own keys, and a saved level keeps them."""

import pytest

import levelsmith
from levelsmith import InputError, dungeon, quest, voxel
from levelsmith.quest.looks import model_of
from levelsmith.themes import built_in_themes, load_theme


def test_each_theme_has_a_key_of_its_own_which_a_file_keeps(tmp_path):
    shapes = set()
    for theme in built_in_themes():
        settings = {"theme": theme, "rooms": 4, "locks": 1, "lock_kinds": ["key"]}
        levelsmith.save(dungeon.create_world(1, settings), tmp_path / "level.npz")
        level = voxel.load(tmp_path / "level.npz")
        promised = quest.quest_of(level)
        wanted = {gate.needs for gate in promised.gates}
        key = next(each for each in promised.pickups if each.item in wanted)
        shapes.add((model_of(key, level).cells > 0).tobytes())
    assert len(shapes) == len(built_in_themes())


@pytest.mark.parametrize("picture", ["", "ggg", "cxc", "c" * 17, "c " * 8])
def test_a_key_that_cannot_be_drawn_is_refused_with_its_line(picture, tmp_path):
    (tmp_path / "theme.toml").write_text(f'extends = "crypt"\nkey = "{picture}"\n')
    with pytest.raises(InputError, match=r"2.*a key is a picture"):
        load_theme(tmp_path)

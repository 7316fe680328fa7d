"""Settings, with the theme and the flow that they name."""

import shutil
from pathlib import Path

import pytest

from levelsmith import InputError, dungeon

KEEP = Path(__file__).parents[2] / "examples/sunken_keep.toml"
RED = 'extends = "crypt"\nmaterials.crypt_brick.color = "#ff0000"\n'


def test_a_file_names_its_theme_and_flow_from_its_own_folder(tmp_path):
    shutil.copy(KEEP, tmp_path)
    # A folder of one's own may have the name of a built-in theme.
    (tmp_path / "crypt").mkdir()
    (tmp_path / "crypt/theme.toml").write_text(RED)
    (tmp_path / "s.toml").write_text('theme = "./crypt"\nflow = "sunken_keep.toml"')
    world = dungeon.create_world(1, dungeon.load_settings(tmp_path / "s.toml"))
    assert world.flow.start == "gatehouse"
    assert world.palette.materials[world.palette.value("crypt_brick")].color == "#ff0000"
    assert str(tmp_path) not in repr(world.about)


def test_a_flow_may_be_a_path_in_the_settings_or_beside_them():
    flows = [dungeon.create_world(1, {"flow": KEEP}).flow, dungeon.create_world(1, flow=KEEP).flow]
    assert flows == [dungeon.create_world(1, flow=dungeon.load_flow(KEEP)).flow] * 2


def test_settings_that_a_flow_overrules_are_reported_once_for_a_batch(caplog):
    rooms = len(dungeon.load_flow(KEEP).rooms)
    dungeon.create_world(1, {"flow": KEEP, "rooms": rooms, "floors": 4, "loot": 2})
    assert not caplog.messages
    assert all(dungeon.check_seeds(range(3), {"flow": KEEP, "rooms": 99, "cycles": 0}))
    assert caplog.messages == [
        f"The flow overrules these settings: rooms (it has {rooms}), cycles."
    ]


def test_an_override_that_a_flow_overrules_is_refused():
    with pytest.raises(InputError, match="rooms is for a drawn flow"):
        dungeon.load_settings(overrides=["flow=keep.toml", "rooms=24"])


def test_another_generator_version_is_reported(caplog):
    world = dungeon.create_world(1, {"generator": 99, "rooms": 4})
    assert world.settings.generator == dungeon.GENERATOR_VERSION
    assert "version 99" in caplog.text


def test_the_fewest_rooms_need_no_other_setting():
    assert dungeon.create_world(1, {"rooms": 2}).flow.locks == 1
    with pytest.raises(InputError, match="floors is 5, but each floor needs one of the 3 rooms"):
        dungeon.create_world(1, {"rooms": 3, "floors": 5})
    with pytest.raises(InputError, match="locks is 3"):
        dungeon.create_world(1, {"rooms": 2, "locks": 3})

"""Timber framing, wainscots, and props whose lower layers shine."""

import random

import pytest

from levelsmith import InputError
from levelsmith.dungeon.rooms.room import Design
from levelsmith.themes import load_theme
from tests.dungeon.rooms.single_rooms import built, room_of

BARN = """
extends = "crypt"
props.brazier.shines = [0]

[kinds.barn]
timbered = true
plinth = 2
wear = 0
roles = { pillar = "dark_oak", trim = "oak_boards" }
"""


def theme_of(folder, text=BARN):
    (folder / "barn.toml").write_text(text)
    return load_theme(folder / "barn.toml")


def test_a_timbered_hall_has_a_wainscot_and_hammer_beams(tmp_path):
    theme = theme_of(tmp_path)
    design = Design(theme.kinds["barn"], "rectangle", "double", None, (15, 15))
    room = room_of(design, random.Random(1), doorways=0)
    region, _ = built(room, theme)
    x, _, z = room.space.lo

    def column(east, south):
        return [region.material((x + east, room.y + up, z + south)).name for up in range(12)]

    assert column(-1, 1)[:3] == ["oak_boards", "oak_boards", "crypt_brick"]
    # One of these two is under a truss, whichever way the room is turned.
    beams = [column(1, 3), column(3, 1)]
    assert any(each[3:6] == ["air", "air", "dark_oak"] for each in beams)
    assert column(7, 6).count("air") >= 11


def test_a_prop_names_the_layers_that_shine(tmp_path):
    hosts = theme_of(tmp_path).props.tables["brazier"].hosts("brazier")
    assert [host.light for host in hosts] == [14, 0]
    with pytest.raises(InputError, match="shines: its layers count from 0 to 1"):
        theme_of(tmp_path, BARN.replace("[0]", "[2]"))

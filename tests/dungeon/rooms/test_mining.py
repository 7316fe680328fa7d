"""Shoring, veins and tracks, as a user's theme asks for them."""

import dataclasses
import random

import numpy as np
import pytest

from levelsmith import InputError
from levelsmith.dungeon.rooms.room import Design, Doorway
from levelsmith.themes import load_theme
from levelsmith.voxel import EAST, SOUTH
from tests.dungeon.rooms.single_rooms import built, random_room, room_of
from tests.dungeon.rooms.sweep import faults_of

THEME = """
extends = "crypt"
props.rail = { solid = false, shapes = [{ box = [4, 0, 0, 12, 1, 16], color = "iron" }] }
props.turntable = { solid = false, shapes = [{ lathe = [8], color = "iron" }] }

[kinds.drift]
trim = false
shored = true
veins = ["marble", "ochre_tile"]
roles = { pillar = "oak_boards", trim = "dark_oak" }
furniture = [
  { at = "crossings", props = "turntable" },
  { at = "lanes", props = "crate", chance = 0.1 },
  { at = "lanes", props = "rail" },
  { at = "walls", props = ["barrel", "cage"], chance = 0.7 },
]
"""


@pytest.fixture(scope="module")
def theme(tmp_path_factory):
    path = tmp_path_factory.mktemp("mining") / "theme.toml"
    path.write_text(THEME)
    return load_theme(path)


def drift(theme, seed=0):
    """A room of 11 by 11, with doorways in the middle of its north and west walls."""
    design = Design(theme.kinds["drift"], "rectangle", "flat", None, (11, 11))
    room = room_of(design, random.Random(seed))
    x, _, z = room.space.lo
    doorways = Doorway((x + 5, room.y, z - 1), SOUTH), Doorway((x - 1, room.y, z + 5), EAST)
    room = dataclasses.replace(room, doorways=doorways)
    return room, built(room, theme, seed)[0]


def cells_of(region, box, material):
    return region.part(box).voxels == region.palette.value(material)


def test_each_set_has_two_posts_and_a_cap_from_wall_to_wall(theme):
    room, region = drift(theme)
    assert cells_of(region, room.space.layers(room.y, room.y + 4), "oak_boards").all(0).sum() == 4
    assert cells_of(region, room.space.layer(room.y + 4), "dark_oak").sum() == 2 * 11


def test_each_vein_shows_in_the_walls_and_none_in_the_floor(theme):
    for seed in range(5):
        room, region = drift(theme, seed)
        shell = room.space.grown(1, 1, 1)
        for ore in ("marble", "ochre_tile"):
            assert 5 < cells_of(region, shell.layers(room.y, room.y + 4), ore).sum() < 60
            assert not cells_of(region, room.space.layer(room.y - 1), ore).any()


def test_tracks_run_unbroken_from_each_doorway_and_cross_on_a_turntable(theme):
    for seed in range(5):
        room, region = drift(theme, seed)
        rails, carts, turntables = (
            cells_of(region, room.space.layer(room.y), f"{name}_prop")[0]
            for name in ("rail", "crate", "turntable")
        )
        assert np.argwhere(turntables).tolist() == [[5, 5]]
        track = rails | carts | turntables
        assert (track[5].sum(), track[:, 5].sum(), track.sum()) == (11, 11, 21)
        models, cells, numbers, turns = region.microvoxels
        for (x, _, _), number, turn in zip(cells, numbers, turns, strict=True):
            if models[number].name.startswith("rail"):
                assert turn % 2 == (x != room.space.lo[0] + 5)


def test_shored_rooms_of_every_design_have_no_fault(theme):
    for seed in range(120):
        room = random_room(seed, theme)
        design = dataclasses.replace(room.design, kind=theme.kinds["drift"])
        room = dataclasses.replace(room, design=design)
        assert faults_of(room, *built(room, theme, seed)) == [], seed


def test_a_vein_must_be_solid(tmp_path):
    (tmp_path / "theme.toml").write_text('extends = "crypt"\nkinds.tomb.veins = ["lava"]')
    with pytest.raises(InputError, match=r"kinds\.tomb\.veins.*it needs a material"):
        load_theme(tmp_path)

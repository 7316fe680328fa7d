"""Whatever a theme says of its corridors, the voxels stay the flow."""

import itertools
from typing import get_args

import pytest

from levelsmith import InputError, dungeon
from levelsmith.themes import load_theme
from levelsmith.themes.passages import Section
from levelsmith.voxel.box import stepped
from tests.dungeon.links_in_voxels import assert_built_as_drawn
from tests.dungeon.test_building import flow_of

CRAMMED = """
extends = "crypt"
props.rail = { solid = false, shapes = [{ box = [7, 0, 0, 9, 1, 16], color = "iron" }] }
props.bend = { solid = false, shapes = [{ box = [7, 0, 7, 16, 1, 16], color = "iron" }] }
props.slope = { solid = false, shapes = [{ box = [7, 0, 0, 9, 16, 2], color = "iron" }] }
props.block = { size = [3, 2, 1], shapes = [{ box = [0, 0, 0, 48, 32, 16], color = "iron" }] }

[corridors]
frame_prop = ""
frieze = "marble"
track = "rail"
track_bend = "bend"
track_slope = "slope"
furniture = [
  { at = "walls", props = ["block", "urn", "mourner"] },
  { at = "ceiling", props = "chandelier" },
]
"""


def theme_with(tmp_path, more):
    path = tmp_path / "crammed.toml"
    path.write_text(CRAMMED + more)
    return load_theme(path)


@pytest.mark.parametrize("section", get_args(Section))
def test_every_section_with_every_kind_of_link(tmp_path, section):
    theme = theme_with(tmp_path, f'section = "{section}"\nframes = {len(section) % 3}')
    for floors, one_way in itertools.product([(0, 0), (0, 2), (2, 0)], [False, True]):
        terms = {"one_way": one_way, "secret": True, "needs": "red_key"}
        links = [("a", "b"), ("a", "b", terms), ("a", "b", {"one_way": one_way})]
        flow = flow_of(links, dict(zip("ab", floors, strict=True)), holds=["red_key"])
        assert_built_as_drawn(dungeon.create_world(section, flow=flow, theme=theme))


def test_the_track_follows_the_way_round_corners(tmp_path):
    world = dungeon.create_world(4, {"rooms": 30, "drops": 0}, theme=theme_with(tmp_path, ""))
    models, cells, numbers, turns = world.whole().microvoxels
    laid = {
        tuple(cell): (models[number].name, turn)
        for cell, number, turn in zip(cells.tolist(), numbers, turns.tolist(), strict=True)
    }
    names = set()
    for tile in world.plan.passages.corridors:
        if not tile.is_in_a_shaft:
            name, turn = laid[tile.middle]
            assert {turn, (turn + (1 if name == "bend" else 2)) % 4} == {tile.back, tile.onward}
            names.add(name)
    assert names == {"rail", "bend"}
    foot, turn = next(each for each in world.plan.passages.flights)
    x, y, z = stepped(foot, turn, 3)
    assert laid[x, y + 3, z] == ("slope", (turn + 2) % 4)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('corridors.track = "urn"', "would block the way"),
        ('corridors.furniture = [{ at = "scattered", props = "urn" }]', "would block the way"),
        ('corridors.furniture = [{ at = "walls", props = "sarcophagus" }]', "1 deep"),
        ('corridors.furniture = [{ at = "ceiling", props = "rubble" }]', "has the support"),
        ('corridors.runner = "lava"', 'of the kind "solid"'),
        ('doorways.prop = "candles"', "3 wide"),
    ],
)
def test_what_would_bar_the_way_is_refused(tmp_path, text, message):
    path = tmp_path / "bad.toml"
    path.write_text(f'extends = "crypt"\n{text}')
    with pytest.raises(InputError, match=message):
        load_theme(path)

import json
import re

import numpy as np
import pytest

from levelsmith import InputError, pyramid
from levelsmith.core.settings.files import commented_toml

TOML = "# Khéops\n\n[floors]\ncomplexity = 0.8\n\n[shape]\nheight = 96\ncenter = [3, -4]\n"
VALUES = {"floors": {"complexity": 0.8}, "shape": {"height": 96, "center": [3, -4]}}


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("floors.complexity=2", "floors.complexity is 2; it must be a number from 0 to 1"),
        ("floors.complexity=0,8", "floors.complexity is '0,8'; it must be a number"),
        ("floors.complexity=nan", "from 0 to 1"),
        ("floors.complexity=true", "floors.complexity is True"),
        ("floors.complexty=1", "did you mean floors.complexity?"),
        ("flors.complexity=1", "did you mean floors.complexity?"),
        ("complexity=1", "did you mean floors.complexity?"),
        ("floors=3", "must be a group"),
        ("floors.complexity", "must be key=value"),
        ("shape.height=63", "shape.height is 63; it must be a whole number from 64 to 1,024"),
        ("shape.height=99.5", "whole number"),
        ("shape.above_ground=97", "must be from 20 to 96"),
        ("shape.center=[1]", "two whole numbers"),
        ("shape.center=[0, 1000000001]", "within 1,000,000,000"),
        ("floors.per_chunk_min=3", "must hold 1, 2 or 4"),
        ("floors.secret_passages=maybe", "floors.secret_passages is 'maybe'"),
        ("materials.granite.color=red", "materials.granite.color is 'red'"),
    ],
)
def test_a_bad_setting_is_named_with_what_is_allowed(override, message):
    with pytest.raises(InputError, match=re.escape(message)):
        pyramid.load_settings(overrides=[override])


def test_one_floor_a_chunk_needs_a_taller_pyramid():
    with pytest.raises(InputError, match="80 or more"):
        pyramid.create_world(1, {"shape": {"height": 79}, "floors": {"per_chunk_max": 1}})


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.toml", TOML.encode()),
        ("a.TOML", TOML.replace("\n", "\r\n").encode("utf-8-sig")),
        ("a.toml", TOML.encode("utf-16")),
        ("a.toml", TOML.replace("96", '"96"').encode()),
        ("a.JSON", json.dumps(VALUES).encode("utf-8-sig")),
    ],
)
def test_files_as_people_save_them(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert pyramid.load_settings(tmp_path / name) == pyramid.Settings.parse(VALUES)


def test_overrides_win_over_the_file(tmp_path):
    (tmp_path / "a.toml").write_text(TOML, "utf-8")
    shape = pyramid.load_settings(tmp_path / "a.toml", ["shape.center=5,-6"]).shape
    assert (shape.height, shape.center) == (96, (5, -6))


def test_printed_settings_read_back(tmp_path):
    settings = pyramid.Settings.parse({**VALUES, "spawner.bands": [[0, 1, ["🐍 é"]]]})
    (tmp_path / "a.toml").write_text(commented_toml(settings), "utf-8")
    assert pyramid.load_settings(tmp_path / "a.toml") == settings


def test_another_generator_version_is_reported(caplog):
    world = pyramid.create_world(1, {"generator": 99})
    assert "generator version 99" in caplog.text
    assert world.about["settings"]["generator"] == pyramid.GENERATOR_VERSION


def test_materials_can_be_restyled():
    world = pyramid.create_world(
        1, {"materials": {"granite": {"color": "#102030", "resistance": 2}}}
    )
    granite = world.palette.materials[world.palette.value("granite")]
    assert (granite.color, granite.resistance) == ("#102030", 2)


@pytest.mark.parametrize("name", ["sand", "water", "reeds", "lava"])
def test_terrain_desert_and_fluids_can_be_recoloured(name):
    palette = pyramid.create_world(1, {f"materials.{name}.color": "#102030"}).palette
    assert palette.materials[palette.value(name)].color == "#102030"


def test_numpy_numbers_mean_what_they_say():
    world = pyramid.create_world(np.uint8(1), {"shape": {"center": np.array([1, 2])}})
    assert world.plan.center == (1, 2)
    assert world.chunk(*np.array([0, 0, 3000], np.int16)).origin == (0, 0, 48000)


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("xyzzy", "choose from generator, shape, exterior, floors,"),
        ("floors.xyzzy_plugh", "in floors, choose from per_chunk_min, per_chunk_max, complexity,"),
        (
            "materials.xyzzy_plugh_xyzzy_plugh",
            "in materials, of the \\d+ that there are, the closest",
        ),
    ],
)
def test_an_unknown_setting_gets_a_short_list_of_what_could_stand_there(name, advice):
    with pytest.raises(InputError, match=advice) as refusal:
        pyramid.Settings.parse({name: 1})
    assert len(str(refusal.value)) < 200

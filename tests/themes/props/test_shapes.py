import numpy as np
import pytest

from levelsmith.themes import load_theme
from levelsmith.voxel import Sculpture

RED, BLUE = "#ff0000", "#0000ff"
LETTERS = {"r": RED, "b": BLUE}


@pytest.fixture(scope="module")
def theme(tmp_path_factory):
    text = """
        extends = "crypt"
        colors.red = "#f00"
        parts.dot.shapes = [{ box = [0, 0, 15, 1, 1, 16], color = "red" }]
        props.turned.shapes = [{ paste = "dot", turn = 1, at = [0, 2, 0] }]
        props.both_sides.shapes = [{ paste = "dot" }, { mirror = "z" }]
        props.row.shapes = [{ paste = "dot", times = 3, step = [2, 1, 0] }]

        [props.lamp]
        size = [1, 2, 1]
        solid = false
        light = 9
        minecraft = ["air", "torch"]
        letters = { r = "red", b = "#00F" }
        shapes = [
          { box = [0, 0, 0, 8, 20, 8], color = "red" },
          { ellipsoid = [2, 2, 2, 12, 9, 12], color = "none" },
          { lathe = [3, 2.5, 1], at = [9, 4, 10], color = "#00f" },
          { tiers = [[2, 3, "red"], [1, 2, "#00f"]], at = [5, 22, 8] },
          { picture = "r. rb", at = [1, 28, 3], thickness = 2 },
          { profile = "r. rb", at = [4, 28, 3], thickness = 3 },
          { plan = "r. rb", at = [1, 28, 9] },
          { mirror = "x" },
        ]
    """
    file = tmp_path_factory.mktemp("theme") / "shapes.toml"
    file.write_text(text)
    return load_theme(file)


def places(prop):
    return [(x, y, z) for y, z, x in np.argwhere(prop.cells).tolist()]


def test_each_shape_does_what_its_method_of_a_sculpture_does(theme):
    lamp = Sculpture(height=2)
    lamp.box((0, 0, 0), (8, 20, 8), RED)
    lamp.ellipsoid((2, 2, 2), (12, 9, 12), None)
    lamp.lathe(4, [3, 2.5, 1], BLUE, (9, 10))
    lamp.tiers(22, [(2, 3, RED), (1, 2, BLUE)], (5, 8))
    lamp.picture("r. rb", LETTERS, (1, 28, 3), 2)
    lamp.profile("r. rb", LETTERS, (4, 28, 3), 3)
    lamp.plan("r. rb", LETTERS, (1, 28, 9))
    lamp.mirror()
    assert np.array_equal(theme.props["lamp"].cells, lamp.cells)
    assert theme.props["lamp"].colors == (RED, BLUE)


def test_a_part_is_turned_repeated_and_mirrored(theme):
    assert places(theme.props["turned"]) == [(15, 2, 15)]
    assert places(theme.props["row"]) == [(0, 0, 15), (2, 1, 15), (4, 2, 15)]
    assert places(theme.props["both_sides"]) == [(0, 0, 0), (0, 0, 15)]
    assert "dot" not in theme.props


def test_each_layer_has_its_block_and_the_top_one_the_light(theme):
    materials = {each.name: each for each in theme.materials}
    hosts = [materials[piece.host] for piece in theme.props["lamp"].pieces]
    assert [(each.minecraft, each.light) for each in hosts] == [("air", 0), ("torch", 9)]
    assert all(each.host and each.kind == "passable" for each in hosts)


def test_a_prop_is_sculpted_once(theme):
    assert theme.props["lamp"] is theme.props["lamp"]
    assert theme.gate(RED, "lever") is theme.gate(RED, "lever")

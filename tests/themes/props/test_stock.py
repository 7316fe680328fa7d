"""The stock of props that themes share with the pyramid."""

import numpy as np
import pytest

from levelsmith import InputError
from levelsmith.themes import load_theme
from levelsmith.voxel.stock.hues import MALACHITE
from levelsmith.voxel.stock.names import STOCK


def theme_of(folder, *lines):
    (folder / "own.toml").write_text("\n".join(['extends = "crypt"', *lines]))
    return load_theme(folder / "own.toml")


def painted(prop):
    return np.array(["", *prop.colors])[prop.cells]


def test_a_theme_gets_each_prop_as_the_pyramid_does(tmp_path):
    lines = [f'props.my_{name} = {{ stock = "{name}", hue = "green" }}' for name in STOCK]
    theme = theme_of(tmp_path, f'colors.green = "{MALACHITE.color}"', *lines)
    for name, make in STOCK.items():
        ours, theirs = theme.props[f"my_{name}"], make(MALACHITE)
        assert np.array_equal(painted(ours), painted(theirs)), name
        assert ours.support == theirs.support


def test_shapes_are_drawn_over_it_and_a_paste_enlarges_it(tmp_path):
    theme = theme_of(
        tmp_path,
        'parts.pot.stock = "vase"',
        'parts.pot.shapes = [{ box = [0, 4, 0, 16, 16, 16], color = "none" }]',
        'props.tub = { size = [2, 1, 2], shapes = [{ paste = "pot", scale = 2 }] }',
    )
    foot = STOCK["vase"](MALACHITE).cells[:4]
    assert np.count_nonzero(theme.props["tub"].cells) == 8 * np.count_nonzero(foot)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ('{ stock = "statue_jakal" }', "props.it.stock: .* did you mean statue_jackal"),
        ("{ stock = [1] }", "props.it.stock"),
        ('{ stock = "vase", hue = "none" }', "props.it.hue: it must be a colour"),
        ('{ hue = "#123456", shapes = [{ paste = "urn" }] }', "only a prop from the `stock`"),
        ("{ light = 3 }", "props.it.shapes: it is missing"),
    ],
)
def test_mistakes_are_named(tmp_path, table, message):
    with pytest.raises(InputError, match=message):
        theme_of(tmp_path, f"props.it = {table}")

import itertools
import math

import numpy as np
import pytest

from levelsmith.quest.looks import item_color, pickup_model, pickup_parts
from levelsmith.voxel.colors import rgb
from levelsmith.voxel.materials import Item, Palette
from levelsmith.voxel.promises import SOURCES

PALETTE = Palette([], [Item("red_key", "navy")])
DRAWN = [source for source in SOURCES if source != "vein"]


def test_an_item_has_its_palettes_colour_or_else_the_one_in_its_name():
    assert item_color(PALETTE, "red_key") == "#000080"
    red, green, blue = rgb(item_color(PALETTE, "Big red-gem"))
    assert red > 3 * max(green, blue)
    assert item_color(PALETTE, "sacred_key") != item_color(PALETTE, "red")


@pytest.mark.parametrize("names", ["a b c d", "key_1 key_2 key_3 key_4", "1_long_name 2_long_name"])
def test_names_that_are_alike_get_colours_that_are_not(names):
    colors = [rgb(item_color(PALETTE, name)) for name in names.split()]
    assert min(itertools.starmap(math.dist, itertools.combinations(colors, 2))) > 40


@pytest.mark.parametrize("source", DRAWN)
def test_a_pickup_shows_its_colour_and_is_its_stand_and_its_prize(source):
    model, parts = pickup_model(source, "#123456"), pickup_parts(source, "#123456")
    assert model.colors.index("#123456") + 1 in model.cells
    assert np.array_equal(model.cells > 0, (parts.stand.cells > 0) | (parts.prize.cells > 0))


def test_each_source_and_colour_has_a_name_of_its_own_and_a_vein_has_no_model():
    models = [pickup_model(source, color) for source in DRAWN for color in ("red", "blue")]
    assert len({model.name for model in models}) == len(models)
    assert pickup_model("vein", "red") is pickup_parts("vein", "red") is None

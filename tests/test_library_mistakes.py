import pytest

import levelsmith
from levelsmith import InputError, pyramid
from levelsmith.voxel import Material, Palette, Sculpture

SMALL = {"shape.height": 64}


@pytest.mark.parametrize(
    ("seeds", "meant"), [("1..3", "123"), (" 7", "7"), (7, "7"), ([4, 2], "42")]
)
def test_a_batch_takes_a_range_as_the_command_line_spells_it(seeds, meant):
    assert [verdict.seed for verdict in pyramid.check_seeds(seeds, SMALL)] == list(meant)
    assert [match.seed for match in pyramid.search(seeds, SMALL, show="floors")] == list(meant)


@pytest.mark.parametrize("sides", [(1000, 1000, 1000), (16, 32, 16), (1, 0, 1)])
def test_an_impossible_sculpture_is_refused(sides):
    with pytest.raises(InputError, match="from 1 to 4,096"):
        Sculpture(*sides)


def test_a_missing_floor_is_named():
    world = pyramid.create_world(7)
    assert world.floor(-1) is world.floor(7)
    with pytest.raises(IndexError, match="no floor 99; this tomb has floors 0 to 7"):
        world.floor(99)


def test_a_material_with_no_colour_never_reaches_a_world():
    with pytest.raises(InputError, match=r"3fa57a.* write it as #rrggbb"):
        Palette([Material("jade", "3fa57a")])


@pytest.mark.parametrize("thing", [[1, 2], 7, None, "pack.json"])
def test_what_is_no_level_is_not_saved(thing, tmp_path):
    with pytest.raises(InputError, match="is no puzzle level, world or region"):
        levelsmith.save(thing, tmp_path / "a.json")
    assert not list(tmp_path.iterdir())

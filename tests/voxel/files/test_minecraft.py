"""`.schem`, `.litematic` and structure `.nbt`, as plain writers make them."""

import itertools

import numpy as np
import pytest
from nbtlib import ByteArray, Compound, Int, List, LongArray, Short, String

from levelsmith import InputError
from tests.voxel.files import writers
from tests.voxel.files.reading import loaded, remembered
from tests.voxel.files.writers import CHEST, gzipped, lopsided, nbt

VOID = "minecraft:structure_void"
WRITERS = {
    "1.schem": lambda blocks, **more: writers.schem_tags(blocks, 1, **more),
    "2.schem": writers.schem_tags,
    "3.schem": lambda blocks, **more: writers.schem_tags(blocks, 3, **more),
    "a.litematic": lambda *a, **more: writers.litematic_tags(writers.litematic_region(*a, **more)),
    "a.nbt": writers.structure_tags,
}


@pytest.mark.parametrize("kinds", [2, 5, 33, 128, 129, 300])
@pytest.mark.parametrize("name", WRITERS)
def test_every_cell_and_a_chest_come_back(tmp_path, name, kinds):
    blocks = lopsided(kinds, kinds, (5, 7, 11))
    region = loaded(tmp_path, name, gzipped(nbt(WRITERS[name](blocks, chest=(9, 1, 4)))))
    assert region.box == ((0, 0, 0), (11, 5, 7))
    assert np.array_equal(remembered(region), blocks)
    assert np.array_equal(region.voxels == 0, blocks == "minecraft:air")
    entities = region.memories[0].entities
    assert entities == {(9, 1, 4): CHEST}
    assert isinstance(entities[9, 1, 4]["Count"], Short)


def test_a_palette_may_have_gaps_and_varints_of_three_bytes(tmp_path):
    blocks = lopsided(1)
    region = loaded(tmp_path, "a.schem", gzipped(nbt(writers.schem_tags(blocks, spacing=9000))))
    assert np.array_equal(remembered(region), blocks)


@pytest.mark.parametrize("signs", [*itertools.product((1, -1), repeat=3)])
def test_regions_of_a_litematic_stand_where_their_corners_say(tmp_path, signs):
    first, second = lopsided(1, shape=(2, 3, 4)), lopsided(2, 9, shape=(3, 2, 5))
    # The second fills x -10 to -6, y 1 to 3 and z 5 to 6, whichever corner was picked first.
    spans = zip(signs, (-10, 1, 5), (-6, 3, 6), strict=True)
    corner = [low if sign > 0 else high for sign, low, high in spans]
    regions = [
        writers.litematic_region(first, (0, 0, 2)),
        writers.litematic_region(second, corner, signs, chest=(1, 2, 0)),
    ]
    region = loaded(tmp_path, "a.litematic", gzipped(nbt(writers.litematic_tags(*regions))))
    expected = np.full((4, 5, 14), VOID, object)
    expected[:2, :3, 10:], expected[1:, 3:, :5] = first, second
    assert np.array_equal(remembered(region), expected)
    assert list(region.memories[0].entities) == [(1, 3, 3)]


def test_a_structure_takes_its_first_palette_and_is_void_where_it_lists_nothing(tmp_path):
    blocks = lopsided(3)
    tags = writers.structure_tags(blocks, unlisted=[(6, 0, 1)])
    first = tags.pop("palette")
    tags["palettes"] = List[List[Compound]]([first, List[Compound](first[::-1])])
    region = loaded(tmp_path, "ship.nbt", gzipped(nbt(tags)))
    blocks[0, 1, 6] = VOID
    assert np.array_equal(remembered(region), blocks)
    assert region.material((6, 0, 1)).kind == "air"


@pytest.mark.parametrize("name", ["a.schematic", "a.nbt", "A.SCHEM", "a.vox", "a.npz", "a"])
@pytest.mark.parametrize("pack", [gzipped, bytes])
def test_the_content_decides_where_it_is_plain(tmp_path, name, pack):
    blocks = lopsided(4)
    content = pack(nbt(writers.schem_tags(blocks), "Schematic"))
    assert np.array_equal(remembered(loaded(tmp_path, name, content)), blocks)


def test_the_name_decides_between_two_formats_in_one_file(tmp_path):
    one, other = lopsided(5), lopsided(6)
    both = gzipped(nbt(writers.schem_tags(one) | writers.structure_tags(other)))
    assert np.array_equal(remembered(loaded(tmp_path, "a.schem", both)), one)
    assert np.array_equal(remembered(loaded(tmp_path, "a.nbt", both)), other)
    with pytest.raises(InputError, match=r"tags of \.schem and \.nbt; rename"):
        loaded(tmp_path, "a.litematic", both)


@pytest.mark.parametrize("name", ["old.schematic", "old.schem"])
def test_an_mcedit_file_is_refused_with_what_to_do(tmp_path, name):
    tags = {"Materials": String("Alpha"), "Blocks": ByteArray([1]), "Data": ByteArray([0])}
    with pytest.raises(InputError, match=r"MCEdit \.schematic.*WorldEdit.*save it as a \.schem"):
        loaded(tmp_path, name, gzipped(nbt(tags, "Schematic")))


@pytest.mark.parametrize(
    ("name", "path", "value", "cause"),
    [
        ("2.schem", ["Version"], Int(4), "version 4"),
        ("2.schem", ["Width"], None, "'Width' is missing"),
        ("2.schem", ["Width"], String("7"), "'Width' is not a whole number"),
        ("2.schem", ["Width"], Short(0), "holds no cell"),
        ("2.schem", ["Width"], Short(8), "fewer than the 160 blocks"),
        ("2.schem", ["Width"], Short(6), "more than the 120 blocks"),
        ("2.schem", ["Palette", "minecraft:air"], None, "palette lacks"),
        ("2.schem", ["Palette", "test:twin"], Int(0), "as another block's is"),
        ("2.schem", ["Palette", "test:far"], Int(-1), "must be 0 to 65,534"),
        ("2.schem", ["BlockData"], ByteArray([-1] * 140), "palette lacks"),
        ("3.schem", ["Schematic", "Blocks", "Data"], None, "Blocks.Data' is missing"),
        ("a.litematic", ["Regions"], Compound(), "'Regions' is empty"),
        ("a.litematic", ["Regions", "part 0", "BlockStates"], LongArray([0]), "need 7"),
        ("a.litematic", ["Regions", "part 0", "BlockStates"], LongArray([-1] * 7), "palette lacks"),
        ("a.litematic", ["Regions", "part 0", "Size", "y"], Int(0), "holds no cell"),
        ("a.nbt", ["size"], List[Int]([6, 4, 5]), "outside its size"),
        ("a.nbt", ["size"], List[Int]([6, 4]), "not three whole numbers"),
        ("a.nbt", ["palette"], None, "the palette has 0 blocks"),
        ("a.nbt", ["blocks"], None, "NBT, but holds no build"),
    ],
)
def test_a_wrong_tag_is_named(tmp_path, name, path, value, cause):
    tags = inner = WRITERS[name](lopsided(7))
    for key in path[:-1]:
        inner = inner[key]
    if value is None:
        del inner[path[-1]]
    else:
        inner[path[-1]] = value
    with pytest.raises(InputError, match=f"cannot load .*{name}: .*{cause}"):
        loaded(tmp_path, name, gzipped(nbt(tags)))


def test_a_file_that_is_cut_anywhere_is_refused(tmp_path):
    content = nbt(writers.schem_tags(lopsided(8, 3, (1, 2, 3)), chest=(0, 0, 0)))
    for whole in (content, gzipped(content)):
        for length in range(2, len(whole)):
            with pytest.raises(InputError, match="cut short"):
                loaded(tmp_path, "a.schem", whole[:length])

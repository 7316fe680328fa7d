"""What is made of a hand-made room when its theme is loaded, and what is refused."""

import pickle

import numpy as np
import pytest
from nbtlib import Compound, IntArray, List, String

from levelsmith import InputError, dungeon
from levelsmith.themes import load_theme
from levelsmith.voxel import EAST, NORTH, SOUTH, WEST, load
from tests.themes.hand_made import made_builds as made
from tests.themes.hand_made.made_builds import AIR, BRICK, box, theme_with
from tests.voxel.files import writers

KIND = '[kinds.own]\nfile = "own.schem"\n'


def build_of(folder, blocks, keys=""):
    [build] = theme_with(folder, KIND + keys, own_schem=blocks).kinds["own"].builds
    return build


def doors_of(build):
    return {(door.side, door.middle) for door in build.doors}


def test_openings_are_doorways_and_windows_are_not(tmp_path):
    blocks = made.passage_room()
    blocks[3:5, -1, 4] = AIR
    build = build_of(tmp_path, blocks)
    assert (build.stands, build.y) == ("walled", 1)
    assert doors_of(build) == {(NORTH, (2, 1, 0)), (EAST, (9, 1, 4))}


def test_a_thick_floor_and_a_doorway_up_a_ladder_are_found(tmp_path):
    build = build_of(tmp_path, made.tower())
    assert build.y == 9
    assert doors_of(build) == {(SOUTH, (1, 9, 8)), (WEST, (0, 9, 4)), (EAST, (6, 17, 2))}


def test_a_closed_box_may_get_a_door_in_each_side_but_not_behind_a_ladder(tmp_path):
    blocks = box(9, 6, 9)
    blocks[1:4, 1, 4] = made.LADDER
    doors = {door.side: door for door in build_of(tmp_path, blocks).doors}
    assert sorted(doors) == [SOUTH, EAST, NORTH, WEST]
    assert doors[SOUTH].cut.shape == (3, 1, 3)
    assert not doors[NORTH].cut.grown(1, 0, 0).holds((4, 1, 0))


def test_listed_doorways_replace_the_openings_and_are_cut_through_a_thick_wall(tmp_path):
    blocks = made.passage_room()
    blocks[1:-1, :, 1] = BRICK
    build = build_of(tmp_path, blocks, "doorways = [[0, 1, 5]]")
    assert doors_of(build) == {(WEST, (0, 1, 5))}
    assert build.is_carved[1:3, 5, :2].all()
    assert build.is_carved.sum() == 4


def test_jigsaws_that_point_outwards_are_the_doorways(tmp_path):
    blocks = made.passage_room()
    places = {(2, 1, 0): "north_up", (5, 1, 4): "east_up", (4, 0, 4): "up_north"}
    for (x, y, z), orientation in places.items():
        blocks[y, z, x] = f"minecraft:jigsaw[orientation={orientation}]"
    tags = writers.schem_tags(blocks)
    tags["BlockEntities"] = List[Compound](
        Compound(
            Id=String("minecraft:jigsaw"),
            Pos=IntArray(cell),
            final_state=String(AIR if cell[1] else BRICK),
        )
        for cell in places
    )
    build = build_of(tmp_path, writers.gzipped(writers.nbt(tags, "Schematic")))
    assert doors_of(build) == {(NORTH, (2, 1, 0))}


def test_a_cottage_stands_in_a_hall_with_its_lawn_level_and_its_door_in_front(tmp_path):
    build = build_of(tmp_path, made.cottage())
    assert (build.stands, build.y, build.front) == ("hall", 2, EAST)
    assert build.region.block((5, 2, 9)).name == "minecraft:water"
    (west, _, north), (east, _, south) = build.seats.cells.min(0), build.seats.cells.max(0)
    assert (west, north, south) == (3, 2, 6)
    assert east <= 9


def test_a_closed_house_gets_one_door(tmp_path):
    blocks = made.cottage()
    blocks[2:4, 3, 9] = BRICK
    build = build_of(tmp_path, blocks)
    assert (build.stands, build.y, build.is_carved.sum()) == ("hall", 2, 9)
    assert len(build.seats.cells) >= 30


def test_the_theme_has_the_last_word_on_how_it_stands(tmp_path):
    build = build_of(tmp_path, made.passage_room(), 'stands = "hall"\nfloor = -1')
    assert (build.stands, build.y) == ("hall", 0)


def test_a_model_is_shrunk_to_its_scale(tmp_path):
    model = np.kron(made.passage_room() != AIR, np.ones((3, 3, 3), int))
    text = '[kinds.own]\nfile = "own.vox"\nscale = 3'
    [build] = theme_with(tmp_path, text, own_vox=made.vox(model)).kinds["own"].builds
    assert np.array_equal(build.region.voxels != 0, made.passage_room() != AIR)


def halved():
    blocks = made.passage_room()
    blocks[:, :, 4] = BRICK
    return blocks


def with_a_ledge():
    blocks = box(9, 8, 7)
    blocks[1:3, 1:-1, 1:3] = BRICK
    blocks[3:5, 3, 0] = blocks[1:3, 3, -1] = AIR
    return blocks


def with_a_pit():
    blocks = box(9, 8, 7, floor=4)
    blocks[4:6, 0, 4] = blocks[1:4, 4, 6] = AIR
    return blocks


def with_lava():
    blocks = made.passage_room()
    blocks[1, 5, 5] = "minecraft:lava[level=0]"
    return blocks


@pytest.mark.parametrize(
    ("blocks", "keys", "message"),
    [
        (halved(), "", r"do not join: .* doorway at \(9, 1, 4\) to the doorway at \(2, 1, 0\)"),
        (with_a_ledge(), "doorways = [[0, 3, 3], [8, 1, 3]]", r"to the doorway at \(0, 3, 3\)"),
        (with_a_pit(), "", r"can get to \(6, 1, 4\) and never get back"),
        (with_a_pit(), 'stands = "hall"', r"can get to \(6, 1, 4\) and never get back"),
        (made.cottage(), "doorways = [[5, 5, 4]]", r"from the hall to the doorway at \(5, 5, 4\)"),
        (with_lava(), "", r"nothing holds the lava at \(5, 1, 5\)"),
        (box(5, 5, 5), "doorways = [[7, 1, 0]]", r"its cells run from \(0, 0, 0\) to \(4, 4, 4\)"),
        (box(5, 5, 5), "floor = 9", "no layer 9"),
        (box(5, 5, 5), "floor = 2", "nowhere to stand on its layer 2"),
        (box(5, 5, 5), "scale = 2", "leave out `scale`"),
        (box(5, 70, 5), "", "it is 5 x 70 x 5 cells"),
        (np.full((2, 2, 2), AIR, object), "", "nothing but air"),
        (b"<html>", "", "web page"),
    ],
)
def test_a_refusal_names_the_line_the_file_and_the_cause(tmp_path, blocks, keys, message):
    with pytest.raises(InputError, match=rf"theme.toml:3: kinds.own.file: own.schem: .*{message}"):
        build_of(tmp_path, blocks, keys)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[kinds.own]\nfile = "../own.schem"', "leads out of the theme's folder"),
        ('[props.own]\nfile = "../own.schem"', "leads out of the theme's folder"),
        ('[kinds.own]\nfile = ["own.schem", "onw.schem"]', "did you mean own.schem"),
        ("[kinds.own]\nfile = 3", "must be the name of a file"),
        ("[kinds.own]\nfloor = 3", "only for a kind that has a `file`"),
    ],
)
def test_a_file_must_be_one_in_the_themes_folder(tmp_path, text, message):
    (tmp_path / "own.schem").write_bytes(made.schem(box(5, 5, 5)))
    (tmp_path / "theme").mkdir()
    with pytest.raises(InputError, match=message) as refusal:
        theme_with(tmp_path / "theme", text, own_schem=box(5, 5, 5))
    assert "\n" not in str(refusal.value)


def test_a_theme_may_not_hold_too_many_cells(tmp_path):
    text = f"[kinds.own]\nfile = {['own.schem'] * 128}"
    with pytest.raises(InputError, match="4,000,000 cells in all"):
        theme_with(tmp_path, text, own_schem=box(25, 60, 25))


def test_the_files_count_in_the_digest_and_travel_with_the_theme(tmp_path):
    first = theme_with(tmp_path, KIND + "exactly = 2", own_schem=box(7, 5, 7))
    assert load_theme(tmp_path) is first
    second = theme_with(tmp_path, KIND + "exactly = 2", own_schem=box(7, 5, 8))
    assert second.digest != first.digest
    sent = pickle.dumps(second)
    (tmp_path / "own.schem").unlink()
    here, there = (dungeon.create_world(1, theme=each) for each in (second, pickle.loads(sent)))
    assert np.array_equal(here.whole().voxels, there.whole().voxels)


def test_workers_get_the_files_and_no_output_replaces_one(tmp_path, levelsmith_command):
    theme_with(tmp_path, KIND + "exactly = 1", own_schem=made.passage_room())
    before, command = (tmp_path / "own.schem").read_bytes(), ["dungeon", "generate", "--theme", "."]
    refused = levelsmith_command(*command, "-o", "own.schem")
    assert (refused.returncode, (tmp_path / "own.schem").read_bytes()) == (2, before)
    assert "is an input" in refused.stderr
    batch = ["--count", 2, "--minutes", "3..4", "--workers", 2, "-o", "{n}.npz"]
    done = levelsmith_command("dungeon", "campaign", "--theme", ".", *batch)
    assert done.returncode == 0, done.stderr
    rooms = [each for each in load(tmp_path / "2.npz").markers if each.kind == "room"]
    assert [room.room_kind for room in rooms].count("own") == 1

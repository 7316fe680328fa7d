import dataclasses
import io
import runpy
import sys
from pathlib import Path

import numpy as np
from PIL import Image

from levelsmith import quest
from levelsmith.dungeon import create_world
from levelsmith.export.voxels.sheet import proof
from levelsmith.export.voxels.sheet.proof.footing import TINTS, Finding
from levelsmith.voxel import Box
from tests.export.voxels.samples import small_tomb
from tests.export.voxels.sheet.pictures import LADDER, WALL, dungeon, lettering, where
from tests.quest.levels import plan_view, side_view

ROOT = Path(__file__).parents[4]
# More pixels than a swatch in the legend has.
SWATCH = 600


def drawn(region, promised=None):
    """The picture, and every text on it."""
    file = io.BytesIO()
    with lettering() as texts:
        proof.write(quest.Survey(region, promised), quest.check(region, promised), file)
    return Image.open(file), texts


def columns_of(image, finding):
    """The first and last column of the map's pixels of a finding, or None."""
    pixels = where(image, TINTS[finding][1])
    rows, counts = np.unique(pixels[:, 0], return_counts=True)
    if len(pixels) < SWATCH:
        return None
    widest = pixels[pixels[:, 0] == rows[counts.argmax()], 1]
    return widest.min(), widest.max()


def test_a_sound_level_is_all_reached_and_shows_a_way_to_win():
    image, texts = drawn(*plan_view("S.a.A.G"))
    assert {"The level is playable and sound", "A way to win", "Needs a"} <= set(texts)
    assert columns_of(image, Finding.REACHED)
    assert columns_of(image, Finding.NOT_REACHED) is columns_of(image, Finding.STUCK) is None


def test_what_lies_behind_a_door_with_no_key_is_not_reached_and_nothing_is_called_stuck():
    image, texts = drawn(*plan_view("S..A..G"))
    assert columns_of(image, Finding.REACHED)[1] < columns_of(image, Finding.NOT_REACHED)[0]
    assert columns_of(image, Finding.STUCK) is None
    assert "gate_1" in texts
    assert any("gate_1 needs 1 a, which no pickup gives" in text for text in texts)
    # One number in the list, and one on the map.
    assert texts.count("1") >= 2


def test_the_room_on_which_a_key_is_wasted_is_stuck_and_the_play_is_drawn():
    image, texts = drawn(*plan_view("...K.S.k.KG", small_keys="k"))
    assert columns_of(image, Finding.STUCK)[1] < columns_of(image, Finding.REACHED)[0]
    assert "The play of failure 1" in texts
    assert any(text.startswith("Play: take the k at (7, 2, 0), open gate_1") for text in texts)
    # The walk's line is the longest run of its colour, since it spans several cells.
    assert np.bincount(where(image, proof.WALK_COLORS[0])[:, 0]).max() > image.width / 8


def test_a_walled_in_room_shows_although_no_walk_enters_it():
    image, _ = drawn(*plan_view(".a.#S..G"))
    assert columns_of(image, Finding.NOT_REACHED)[1] < columns_of(image, Finding.REACHED)[0]


def test_floors_that_lie_over_each_other_get_a_map_each():
    _, texts = drawn(*side_view("###### ...... S...H. ####H# ####H# ....H. G...H. ######"))
    assert [text for text in texts if text.startswith("Height")] == ["Height 5", "Heights 1 to 4"]
    _, texts = drawn(*plan_view("S..G"))
    assert [text for text in texts if text.startswith("Height")] == ["Height 2"]


def test_failures_with_one_cause_share_a_number():
    region = dungeon()
    region.voxels[region.voxels == LADDER] = 0
    region.voxels[9, 8, 8] = WALL
    _, texts = drawn(region)
    assert {"Floor 1", "Floor 0", "Library 1"} <= set(texts)
    sentences = [text for text in texts if ", cell (" in text]
    assert len(sentences) <= 2 < len(quest.check(region).failures)
    assert any("The same holds for" in sentence for sentence in sentences)


def test_a_long_list_is_cut_short_and_says_so():
    region, promised = plan_view("S..G")
    failures = tuple(quest.Failure("own", "a <b>\n", (n, 2, 0), f"fault {n}") for n in range(100))
    with lettering() as texts:
        proof.write(quest.Survey(region, promised), quest.Verdict("", 0, failures), io.BytesIO())
    assert f"And {100 - proof.MOST_ENTRIES} more." in texts


def test_a_start_in_a_wall_is_drawn():
    region, promised = plan_view("S#G")
    _, texts = drawn(region, dataclasses.replace(promised, start=(1, 2, 0)))
    assert any("a body cannot stand there" in text for text in texts)


def test_a_dungeon_whose_drop_leads_nowhere_shows_where_one_is_stuck():
    rooms = [{"name": "hall", "floor": 0}, {"name": "throne", "floor": 1}]
    links = [{"from": "hall", "to": "throne"}, {"from": "hall", "to": "throne", "one_way": True}]
    flow = {"start": "hall", "goal": "throne", "rooms": rooms, "links": links}
    world = create_world(1, flow=flow)
    region, (_, exit_) = world.region(*world.bounds), world.plan.passages.doorways[1]
    walled_up = Box.doorway(exit_.cell, exit_.turn, 1, 4).slices(region.origin)
    region.voxels[walled_up] = region.palette.value("crypt_brick")
    image, texts = drawn(region)
    assert {"Hall", "Throne", "Drop, one way", "The play of failure 1"} <= set(texts)
    assert columns_of(image, Finding.STUCK)
    assert columns_of(image, Finding.REACHED)


def test_a_tomb_has_a_map_of_each_storey():
    tomb = small_tomb()
    _, texts = drawn(tomb)
    assert {storey["title"] for storey in tomb.about["storeys"]} <= set(texts)


def test_the_example_shows_every_finding(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["proof_picture.py", str(tmp_path / "proof.png")])
    runpy.run_path(str(ROOT / "examples" / "proof_picture.py"))
    with Image.open(tmp_path / "proof.png") as image:
        for finding in (Finding.REACHED, Finding.NOT_REACHED, Finding.STUCK):
            assert columns_of(image, finding)

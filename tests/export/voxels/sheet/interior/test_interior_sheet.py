import dataclasses
import re

import numpy as np
import pytest

from levelsmith import dungeon
from levelsmith.export.voxels.sheet.cards import WIDEST_SHEET
from levelsmith.export.voxels.sheet.interior import excerpts, flow
from levelsmith.export.voxels.sheet.interior.atlas import TALLEST_MAPS, Atlas
from levelsmith.export.voxels.sheet.interior.charts import Chart, window_around
from levelsmith.export.voxels.sheet.interior.inking import TINTS
from levelsmith.export.voxels.sheet.interior.level import Interior
from levelsmith.export.voxels.sheet.interior.plans import plan_of
from levelsmith.export.voxels.sheet.legend import Legend
from levelsmith.export.voxels.sheet.maps import Window
from levelsmith.export.voxels.sheet.stack import listed_storeys
from levelsmith.quest import quest_of
from levelsmith.quest.looks import item_color
from tests.export.voxels.sheet import pictures
from tests.export.voxels.sheet.pictures import lettering, sheet, where

FLOW = {
    "start": "McKée's <b>",
    "goal": "throne",
    "rooms": [
        {"name": "McKée's <b>", "floor": 0, "holds": [{"item": "white_key", "count": 4}]},
        {"name": "throne", "floor": 1},
    ],
    "links": [{"from": "McKée's <b>", "to": "throne", "needs": "white_key", "count": 4}],
}


def charts(region, scale=12):
    level = Interior(region, quest_of(region), listed_storeys(region))
    plans = [plan_of(level, storey) for storey in level.stack.storeys[::-1]]
    window = window_around(level, plans)
    return [Chart(level, plan, window, scale, Legend()) for plan in plans]


def test_a_sheet_has_cutaways_maps_that_say_where_stairs_lead_and_the_flow(tmp_path):
    _, texts = sheet(dungeon.create_world(3, flow=FLOW), tmp_path)
    assert texts >= {"Dungeon of seed 3", "Floor 0, roof off", "Floor 1, roof off"}
    assert texts >= {"A: down to floor 1", "A: up to floor 0", "Needs 4 white keys", "Throne"}
    assert "McKée's <b>" in texts
    assert any(text.startswith("2 rooms, 1 lock") and "cycle" in text for text in texts)
    assert not any("eft out" in text for text in texts)


def test_a_drop_is_told_from_both_of_its_ends():
    drop = {"from": FLOW["start"], "to": "throne", "one_way": True}
    world = dungeon.create_world(3, flow=FLOW | {"links": [drop]})
    with lettering() as texts:
        for chart in charts(world.region(*world.bounds)):
            chart.write_words()
    assert {"A: one way to floor 1", "A: from floor 0"} <= set(texts)


def test_maps_lie_true_over_each_other_with_keys_and_gates_in_their_colours():
    region = pictures.dungeon()
    quest, (upper, lower) = quest_of(region), charts(region)
    assert upper.point(quest.goal) == lower.point(quest.goal)
    for chart, cell in ((upper, quest.pickups[0].position), (lower, quest.gates[0].lo)):
        chart.draw_signs()
        red = where(chart.image, item_color(region.palette, "red_key"))
        assert np.abs(red.mean(axis=0)[::-1] - chart.point(cell)).max() < 1.5 * chart.scale


def test_words_cover_no_sign():
    world = dungeon.create_world(7, {"rooms": 40, "floors": 3, "locks": 4})
    for chart in charts(world.region(*world.bounds)):
        chart.draw_signs()
        before = chart.image.copy()
        assert chart.write_words() == 0
        assert chart.image.tobytes() != before.tobytes()
        for (x, y), _ in chart.stamped:
            assert chart.image.getpixel((x, y)) == before.getpixel((x, y))


def test_water_and_lava_show_on_the_maps():
    world = dungeon.create_world(1, {"rooms": 80, "floors": 1})
    [chart] = charts(world.region(*world.bounds), scale=4)
    assert min(len(where(chart.image, TINTS[fluid])) for fluid in ("Water", "Lava")) > 100


def test_a_large_dungeon_says_what_is_left_out(tmp_path, monkeypatch):
    monkeypatch.setattr(flow, "MOST_ROOMS", 10)
    monkeypatch.setattr(excerpts, "MOST_ROOMS", 2)
    small = Atlas.fitting(Window(np.array([0, 0]), np.array([900, 300])), 1, 0)
    monkeypatch.setattr(Atlas, "fitting", lambda *_: small)
    _, texts = sheet(dungeon.create_world(1, {"floors": 1}), tmp_path)
    assert "The flow is left out, as it has over 10 rooms." in texts
    assert any(text.startswith("Names, furniture, loot and creatures are left") for text in texts)
    assert "Floor 0, roof off: 2 of its 24 rooms" in texts
    assert not any(re.fullmatch(r"Room \d+", text) for text in texts)


@pytest.mark.parametrize("floors", [1, 2, 3, 7, 16, 144])
@pytest.mark.parametrize("size", [(12, 12), (100, 90), (450, 350), (1100, 700), (20, 9000)])
def test_the_maps_keep_within_their_limit(floors, size):
    scale, grid = Atlas.fitting(Window(np.array([0, 0]), np.array(size)), floors, 2400)
    assert size[0] * scale <= grid.map_size[0] + 1
    assert grid.width < WIDEST_SHEET
    assert -(-floors // grid.columns) * grid.map_size[1] <= TALLEST_MAPS


@pytest.mark.parametrize("spoil", ["no rooms", "start in rock", "a part"])
def test_a_level_made_by_hand_gets_a_sheet_whatever_it_lacks(spoil, tmp_path):
    region = pictures.dungeon(columns=2, rows=1)
    if spoil == "no rooms":
        region = dataclasses.replace(region, marker_sources=())
    elif spoil == "start in rock":
        region.about["quest"]["start"] = [0, 0, 0]
    else:
        region = region.part(region.box.layers(0, 8))
    _, texts = sheet(region, tmp_path)
    assert {"Dungeon of seed 3", "Floor 0", "Needs red key"} <= texts

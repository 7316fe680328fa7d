import numpy as np
import pytest
from PIL import Image

from levelsmith import InputError, dungeon, pyramid
from levelsmith.export import search_sheet
from levelsmith.export.voxels.sheet.interior import gallery
from tests.export.voxels.sheet.pictures import lettering, where

SEALED = {"shape": {"height": 80}, "seals": {"count": 1}}


def drawn(tmp_path):
    matches = list(pyramid.search([7], SEALED, show=["rooms"]))
    with lettering() as texts:
        search_sheet.save_sheet(matches, tmp_path / "best.png", SEALED, caption="A caption")
    with Image.open(tmp_path / "best.png") as image:
        return image.copy(), set(texts)


def test_a_match_shows_its_floors_its_route_and_its_keys(tmp_path):
    image, texts = drawn(tmp_path)
    assert texts >= {"Tombs found", "A caption", "Seed 7", "rooms", "Floor 0", "Shortest way"}
    assert any(text.startswith("Needs") and text.endswith("key") for text in texts)
    assert len(where(image, search_sheet.ROUTE.color)) > 500


def test_a_level_too_large_to_walk_shows_the_same_floors_without_a_route(tmp_path, monkeypatch):
    _, with_route = drawn(tmp_path)
    monkeypatch.setattr(search_sheet, "MOST_VOXELS_FOR_A_ROUTE", 0)
    _, without = drawn(tmp_path)
    assert with_route - without == {"Shortest way"}


def test_dungeons_lie_side_by_side_each_with_its_route(tmp_path):
    with lettering() as texts:
        search_sheet.save_sheet(dungeon.search(range(4)), tmp_path / "best.png")
    assert set(texts) >= {"Dungeons found", "Seed 0", "Seed 3", "Floor 1", "Shortest way"}
    with Image.open(tmp_path / "best.png") as image:
        is_past_the_middle = where(image, gallery.ROUTE.color) > (image.height / 2, image.width / 2)
    _, in_each_quarter = np.unique(is_past_the_middle, axis=0, return_counts=True)
    assert len(in_each_quarter) == 4
    assert in_each_quarter.min() > 200


def test_a_sheet_of_no_match_is_refused(tmp_path):
    with pytest.raises(InputError, match="from 1 to 24"):
        search_sheet.save_sheet([], tmp_path / "best.png")

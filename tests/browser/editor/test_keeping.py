"""No setting, tab, reload or hurried click loses the user's work."""

import json

import pytest
from playwright.sync_api import expect

from levelsmith import puzzle
from tests.browser.conftest import press
from tests.browser.editor.conftest import (
    SIX,
    downloaded,
    open_levels,
    paint,
    records_of,
    second_tab,
    use_seed,
)

LEVELS = [puzzle.generate(**SIX, seed=seed) for seed in (1, 2, 3)]


def paint_a_new_piece(page, x=0.5):
    press(page, "New piece")
    paint(page, x, 0.5)


def test_a_painted_level_outlives_a_setting_and_a_reload(page):
    paint_a_new_piece(page)
    painted = downloaded(page)
    use_seed(page, "8")
    page.reload()
    press(page, "Edit draft 1")
    press(page, "Add to pack")
    expect(page.locator("#drafts")).to_be_hidden()
    assert downloaded(page) == painted


def test_each_tab_keeps_its_own_board_and_its_own_undo(page):
    use_seed(page, "1")
    paint_a_new_piece(page)
    painted = downloaded(page)
    other = second_tab(page)
    use_seed(other, "2")
    paint_a_new_piece(other, 5.5)
    theirs = downloaded(other)
    other.reload()
    assert downloaded(page) == painted
    expect(page.locator("#draft-list li")).to_have_count(2)
    press(page, "Undo")
    assert downloaded(page) == LEVELS[:1]
    expect(other.locator("#draft-list li")).to_have_count(1)
    press(page, "Redo")
    page.reload()
    assert (downloaded(page), downloaded(other)) == (painted, theirs)


def test_a_tab_paints_the_same_level_after_another_reorders_the_pack(page):
    open_levels(page, *LEVELS)
    other = second_tab(page)
    press(other, "Move level 1 down")
    press(other, "Edit level 3")
    expect(page.locator("#title")).to_have_text("Level 2")
    paint_a_new_piece(page)
    second, painted, third = downloaded(page)
    assert (second, third, painted.pieces[-1].cells) == (*LEVELS[1:], ((0, 0, 15),))


def test_removed_and_cleared_levels_come_back_after_a_reload(page):
    open_levels(page, *LEVELS)
    press(page, "Remove level 2")
    press(page, "Clear")
    page.reload()
    expect(page.locator("#levels li")).to_have_count(0)
    press(page, "Put draft 2 in the pack")
    press(page, "Put draft 1 in the pack")
    assert downloaded(page) == [LEVELS[0], LEVELS[2], LEVELS[1]]
    press(page, "Remove level 1")
    press(page, "Remove level 1")
    press(page, "Delete draft 1 for good")
    expect(page.locator("#draft-list li")).to_have_count(1)
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Delete all")
    expect(page.locator("#drafts")).to_be_hidden()
    assert downloaded(page) == [LEVELS[1]]


def test_a_refused_board_outlives_a_reload_and_a_look_at_another_level(page):
    typed, box = ".###.\n##?##\n.###.", page.locator("[name=board]")
    press(page, "Add to pack")
    box.fill(typed)
    expect(page.locator("#settings-problem")).to_contain_text("line 2")
    page.reload()
    expect(box).to_have_value(typed)
    expect(box).to_be_visible()
    expect(page.locator("#settings-problem")).to_contain_text("line 2")
    press(page, "Edit level 1")
    expect(box).to_have_value("")
    press(page, "Bring back my typed board")
    expect(box).to_have_value(typed)


@pytest.mark.parametrize(
    ("name", "order"),
    [("Remove level 1", [1, 2]), ("Add a copy", [0, 1, 2, 0]), ("Move level 2 up", [1, 0, 2])],
)
def test_a_double_click_presses_once(page, name, order):
    open_levels(page, *LEVELS)
    page.get_by_role("button", name=name).dblclick()
    assert downloaded(page) == [LEVELS[index] for index in order]


def test_a_held_enter_presses_once(page):
    open_levels(page, *LEVELS)
    page.get_by_label("Remove level 1").focus()
    page.keyboard.down("Enter")
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    assert downloaded(page) == LEVELS[1:]


def test_the_level_before_is_not_taken_for_one_being_made(page):
    held = []
    page.route("**/generate", lambda route: held.append(route))
    with page.expect_request("**/generate"):
        page.fill("[name=seed]", "2")
    page.locator("#add").click(force=True)
    expect(page.locator("#levels li")).to_have_count(0)
    for button in ("#add", "#try", "#download"):
        expect(page.locator(button)).to_be_disabled()
    held[0].continue_()
    press(page, "Add to pack")
    assert downloaded(page) == [LEVELS[1]]


def test_looking_at_another_level_keeps_redo(page):
    open_levels(page, *LEVELS)
    paint_a_new_piece(page)
    painted = downloaded(page)
    press(page, "Undo")
    press(page, "Edit level 3")
    press(page, "Redo")
    expect(page.locator("#title")).to_have_text("Level 1")
    assert downloaded(page) == painted
    use_seed(page, "9")
    press(page, "Edit level 2")
    press(page, "Undo")
    expect(page.locator("#caption")).to_contain_text("Seed 9.")


@pytest.mark.parametrize("index", [None, 1])
def test_what_release_0_1_0_kept_opens_whole(open_page, index):
    left, right = [{"x": 0, "y": 0, "quarters": 15}], [{"x": 1, "y": 0, "quarters": 15}]
    pieces = [{"cells": left, "color": "#123456"}, {"cells": right, "color": "#2f7fe0"}]
    painted = {"width": 2, "height": 1, "moves": "slide", "pieces": pieces}
    texts = {"blocks": "3", "grid": "6", "seed": "old", "cuts": "", "moves": "rotate"}
    texts |= {"difficulty": "", "board": "###\n##."}
    fields = {**texts, "triangles": False, "unique": True, "balanced": False}
    pack = records_of(LEVELS[0]) + ([painted] if index else [])
    kept = {"fields": fields, "level": painted, "pack": pack, "index": index, "name": "mine"}

    page = open_page("/")
    page.evaluate("(text) => localStorage.setItem('levelsmith.editor', text)", json.dumps(kept))
    page.goto("/puzzle")
    for _ in range(2):
        expect(page.locator("#title")).to_have_text("Level 2" if index else "Draft")
        expect(page.locator("#draft-list li")).to_have_count(0 if index else 1)
        expect(page.locator("#name")).to_have_value("mine")
        expect(page.locator("[name=unique]")).to_be_checked()
        assert {name: page.input_value(f"[name={name}]") for name in texts} == texts
        page.reload()
    if not index:
        press(page, "Add to pack")
    first, second = downloaded(page)
    assert first == LEVELS[0]
    assert second.pieces == (
        puzzle.Piece(((0, 0, 15),), "#123456"),
        puzzle.Piece(((1, 0, 15),), "#2f7fe0"),
    )

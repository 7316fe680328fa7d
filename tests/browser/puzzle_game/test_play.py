import json
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import expect

from levelsmith import puzzle
from tests.browser.conftest import press
from tests.browser.puzzle_game.player import (
    CALM,
    HOOK,
    NOTCHES,
    PHONE,
    SQUARE,
    corner_of,
    drag,
    piece,
    placed,
    title,
    win,
)
from tests.serving import running_studio

FIXTURE = json.loads((Path(__file__).parents[2] / "fixtures/wins.json").read_text())


def test_snapping_and_the_win_test_agree_with_the_shared_fixture(play):
    boards, snaps = play(SQUARE).evaluate(
        """({ pack: { levels }, reach, boards, snaps }) => [
          boards.map((each) => levelsmithRules.isWon(levels[each.level], each.placements)),
          snaps.map((each) =>
            levelsmithRules.snap(levels[each.level], each.placements, each.drop, reach)),
        ]""",
        FIXTURE,
    )
    assert set(boards) == {True, False}
    assert boards == [case["won"] for case in FIXTURE["boards"]]
    assert snaps == [case.get("to") for case in FIXTURE["snaps"]]


def test_a_level_with_triangles_is_won_by_touch_on_a_phone(play):
    level = puzzle.generate(grid=5, blocks=6, triangles=True, seed=7)
    page = play(level, **PHONE)
    finger = page.context.new_cdp_session(page)
    marks = page.locator("pattern path").evaluate_all("(all) => all.map((p) => p.outerHTML)")
    assert len({each.split('"')[1] for each in marks}) == len(level.pieces)
    for number, stored in enumerate(level.pieces):
        expect(win(page)).to_be_hidden()
        drag(page, number, *corner_of(stored), finger)
        expect(placed(page)).to_have_count(number + 1)
    expect(win(page)).to_be_visible()


def test_another_solution_wins_by_mouse_and_progress_outlives_a_reload(play):
    page = play([NOTCHES, SQUARE, HOOK], "?level=2")
    drag(page, 0, 0, 1)
    drag(page, 1, 1, 0)
    press(page, "Restart")
    expect(placed(page)).to_have_count(0)
    press(page, "Undo")
    page.reload()
    expect(placed(page)).to_have_count(2)
    page.emulate_media(reduced_motion="no-preference")
    drag(page, 2, 0, 0)
    expect(win(page)).to_be_visible()
    press(page, "Next level")
    page.goto("/puzzle/play")
    expect(title(page)).to_have_text("Level 3")
    press(page, "Levels")
    expect(page.locator("#tally")).to_have_text("1 of 3 solved")
    press(page, "Level 2, solved")
    expect(piece(page, 0)).to_have_accessible_name("Piece 1, at column 1, row 2")
    press(page, "Restart")
    expect(page.locator(".piece[data-state=loose]")).to_have_count(3)


def test_with_storage_switched_off_the_game_plays_and_says_that_nothing_is_saved(play):
    page = play([HOOK, SQUARE], storage=False)
    expect(page.get_by_role("alert")).to_contain_text("not being saved")
    press(page, "Hint")
    expect(page.locator("#score")).to_have_text("1 of 2 solved")


def test_a_move_does_not_take_back_a_win_that_another_tab_has_stored(play):
    page = play([HOOK, SQUARE])
    press(page, "Restart")
    page.evaluate("""() => {
        const key = Object.keys(localStorage).find((each) => each.startsWith("levelsmith.level."));
        localStorage.setItem(key, '{"solved": true}');
    }""")
    press(page, "Restart")
    press(page, "Levels")
    expect(page.locator("#tally")).to_have_text("1 of 2 solved")
    expect(page.locator("#unsaved")).to_be_hidden()


def test_two_inward_triangles_in_one_cell_do_not_win(play):
    page = play(NOTCHES)
    for number, column in [(0, 0), (2, 0), (1, 1), (3, 1)]:
        drag(page, number, column, 0)
    expect(placed(page)).to_have_count(3)
    expect(piece(page, 2)).to_have_accessible_name("Piece 3, in the tray")
    expect(win(page)).to_be_hidden()


def test_a_level_is_won_by_keyboard(play):
    page = play(SQUARE, "?embedded")
    expect(page.get_by_role("navigation")).to_have_count(0)
    for key in ["Tab", "Enter", "ArrowDown", "ArrowDown", "Enter", "Space", "ArrowDown", "Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_role("status")).to_contain_text("It does not fit here")
    for key in ["Escape", "Enter", "Enter", "z"]:
        page.keyboard.press(key)
    expect(placed(page)).to_have_count(1)
    for key in ["Enter", "Enter", "Enter", "ArrowRight", "Enter"]:
        page.keyboard.press(key)
    expect(win(page)).to_be_visible()


def test_pieces_turn_and_flip_only_where_the_level_allows(play):
    page = play([replace(HOOK, moves=moves) for moves in ("slide", "rotate", "flip")], **PHONE)

    def shape():
        return frozenset(page.locator(".edge").get_attribute("d").strip("MZ").split("L"))

    for ways in (1, 4, 8):
        box, seen = piece(page, 0).bounding_box(), set()
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        page.touchscreen.tap(*middle)
        for key in "rrrfrrrr":
            seen.add(shape())
            page.keyboard.press(key)
        assert len(seen) == ways
        before = shape()
        page.touchscreen.tap(*middle)
        assert (shape() != before) == (ways > 1)
        for key in "rrrfrrr":
            if {"1 0", "1 2", "2 3", "0 3"} <= shape() and "2 0" not in shape():
                break
            page.keyboard.press(key)
        drag(page, 0, 0, 0)
        expect(win(page)).to_be_visible()
        page.keyboard.press("Enter")


def test_the_studio_plays_a_campaign_or_a_code_and_names_a_bad_code(open_page):
    page = open_page("/puzzle/play", refusals=True)
    expect(title(page)).to_have_text("Level 1")
    page.goto(f"/puzzle/play?code={puzzle.to_code(NOTCHES)}")
    expect(page.locator(".piece")).to_have_count(4)
    page.goto("/puzzle/play?code=<b>no")
    expect(page.get_by_role("alert")).to_contain_text("code")
    expect(page.locator("#cause *")).to_have_count(0)
    expect(page.get_by_role("button")).to_have_count(0)


def test_a_game_reopened_after_a_win_shows_the_winning_board(play):
    page = play([SQUARE, HOOK])
    for number, corner in enumerate([(0, 1), (0, 0), (1, 0)]):
        drag(page, number, *corner)
    page.reload()
    expect(piece(page, 0)).to_have_accessible_name("Piece 1, at column 1, row 2")
    expect(page.locator("#score")).to_have_text("1 of 2 solved")
    page.keyboard.press("Enter")
    expect(title(page)).to_have_text("Level 2")


def test_play_again_clears_a_won_board(play):
    page = play(HOOK)
    press(page, "Hint")
    press(page, "Play again")
    expect(placed(page)).to_have_count(0)
    expect(win(page)).to_be_hidden()


def test_a_studio_with_a_plugin_plays_its_campaign_and_a_code_with_hints(open_page, serve):
    studio = serve(running_studio([Path(__file__).parents[3] / "examples/library_room.py"]))
    page = open_page(f"{studio}/puzzle/play", **CALM)
    press(page, "Hint")
    expect(placed(page)).to_have_count(1)
    page.goto(f"{studio}/puzzle/play?code={puzzle.to_code(HOOK)}")
    press(page, "Hint")
    expect(win(page)).to_be_visible()

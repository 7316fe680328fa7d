import contextlib
import functools
import json
import os
import threading
import zipfile
from dataclasses import replace
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

import levelsmith
from levelsmith import puzzle
from levelsmith.puzzle import Cell, Level, Piece
from tests.browser.conftest import block_storage, press

FIXTURE = json.loads((Path(__file__).parents[1] / "fixtures/wins.json").read_text())
CALM = {"reduced_motion": "reduce"}
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
# How far above a finger a piece from the tray rides, in pixels.
LIFT = 48
ZIP_DATE = 315_532_800


def piece_of(*cells):
    return Piece(tuple(Cell(*cell) for cell in cells))


# A domino over two single cells. With the domino below them, it is solved another way.
# The last piece lists its cell in two parts, as a typed one may.
SQUARE = Level(2, 2, (piece_of((0, 0), (1, 0)), piece_of((0, 1)), piece_of((1, 1, 3), (1, 1, 12))))
# Two Inward triangles, and the Outward ones that complete them.
NOTCHES = Level(2, 1, tuple(map(piece_of, [(0, 0, 13), (0, 0, 2), (1, 0, 7), (1, 0, 8)])))
# One lopsided piece, which fits its board in one of its eight ways.
HOOK = Level(2, 3, (piece_of((0, 0), (0, 1), (0, 2), (1, 2)),), ((1, 0), (1, 1)), "flip")


@pytest.fixture
def play(open_page, tmp_path):
    """Play levels in the studio's game, in place of its campaign."""

    def opened(levels, query="", storage=True, **options):
        def prepare(page):
            pack = tmp_path / "pack.json"
            levelsmith.save(levels, pack)
            page.context.route("**/campaign?*", lambda route: route.fulfill(path=pack))
            if not storage:
                block_storage(page)

        page = open_page(f"/puzzle/play{query}", prepare=prepare, **CALM | options)
        expect(page.locator(".piece").first).to_be_visible()
        return page

    return opened


def piece(page, number):
    return page.locator(".piece").nth(number)


def placed(page):
    return page.locator(".piece[data-state=placed]")


def win(page):
    return page.get_by_role("heading", name="Solved!")


def drag(page, number, column, row, finger=None):
    """Take a piece by its middle, and drop it a little off a place for its top left cell."""
    shape = piece(page, number).locator("svg").get_attribute("viewBox")
    width, height = map(int, shape.split()[2:])
    left, top, cell = page.locator("#board").evaluate(
        "(board) => ['e', 'f', 'a'].map((part) => board.getScreenCTM()[part])"
    )
    box = piece(page, number).bounding_box()
    start = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    end = {
        "x": left + (column + width / 2 + 0.2) * cell,
        "y": top + (row + height / 2 - 0.15) * cell + (LIFT if finger else 0),
    }
    if finger:
        for kind, points in [("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])]:
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    else:
        page.mouse.move(**start)
        page.mouse.down()
        page.mouse.move(**end)
        page.mouse.up()


def corner_of(stored):
    return min(cell.x for cell in stored.cells), min(cell.y for cell in stored.cells)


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
    expect(page.get_by_role("heading", level=1)).to_have_text("Level 3")
    press(page, "Levels")
    expect(page.locator("#tally")).to_have_text("1 of 3 solved")
    press(page, "Level 2, solved")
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


def test_the_solver_hints_from_the_players_own_position(play):
    page = play(SQUARE)
    drag(page, 1, 0, 0)
    drag(page, 2, 1, 1)
    press(page, "Hint")
    expect(piece(page, 2)).to_have_accessible_name("Piece 3, in the tray")
    for count in (2, 3):
        press(page, "Hint")
        expect(placed(page)).to_have_count(count)
    expect(piece(page, 0)).to_have_accessible_name("Piece 1, at column 1, row 2")
    expect(win(page)).to_be_visible()


def test_the_studio_plays_a_campaign_or_a_code_and_names_a_bad_code(open_page):
    page = open_page("/puzzle/play", refusals=True)
    expect(page.get_by_role("heading", level=1)).to_have_text("Level 1")
    page.goto(f"/puzzle/play?code={puzzle.to_code(NOTCHES)}")
    expect(page.locator(".piece")).to_have_count(4)
    page.goto("/puzzle/play?code=<b>no")
    expect(page.get_by_role("alert")).to_contain_text("code")
    expect(page.locator("#cause *")).to_have_count(0)
    expect(page.get_by_role("button")).to_have_count(0)


def unpack_game(levels, folder):
    folder.mkdir(parents=True, exist_ok=True)
    levelsmith.save(levels, folder / "game.zip")
    with zipfile.ZipFile(folder / "game.zip") as archive:
        # As `unzip` does, keep the zip's one date, which hides a change from a host.
        for name in archive.namelist():
            os.utime(archive.extract(name, folder), (ZIP_DATE, ZIP_DATE))


@contextlib.contextmanager
def static_site(folder):
    handler = functools.partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def test_the_exported_game_installs_updates_and_plays_with_its_server_stopped(open_page, tmp_path):
    folder = tmp_path / "games/my blocks"
    unpack_game(HOOK, folder)
    with static_site(tmp_path) as site:
        page = open_page(f"{site}/games/my blocks/", **CALM | PHONE)
        page.wait_for_function("navigator.serviceWorker.controller")
        devtools = page.context.new_cdp_session(page)
        manifest = devtools.send("Page.getAppManifest")
        assert (manifest["errors"], manifest["manifest"]["scope"]) == ([], page.url)
        obstacles = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {each["errorId"] for each in obstacles} <= {"in-incognito"}
        [old_cache] = page.evaluate("caches.keys()")
        unpack_game([SQUARE, HOOK], folder)
        page.reload()
        page.evaluate("void setInterval(async () => { window.kept = await caches.keys() }, 20)")
        page.wait_for_function("(old) => window.kept && !kept.includes(old)", arg=old_cache)
    devtools.send("Network.clearBrowserCache")
    page.goto(f"{page.url}?level=1")
    assert len(page.evaluate("caches.keys()")) == 1
    drag(page, 2, 0, 1, devtools)
    drag(page, 1, 0, 0, devtools)
    expect(placed(page)).to_have_count(2)
    # The third piece lies in the second's stored place, which is as good.
    for count in (1, 2, 3):
        press(page, "Hint")
        expect(placed(page)).to_have_count(count)
    expect(piece(page, 2)).to_have_accessible_name("Piece 3, at column 1, row 2")
    press(page, "Next level")
    press(page, "Hint")
    expect(page.locator("#score")).to_contain_text("Every level is solved")


def test_the_exported_game_plays_straight_from_a_folder(open_page, tmp_path):
    unpack_game(SQUARE, tmp_path)
    page = open_page((tmp_path / "index.html").as_uri(), **CALM)
    for number, stored in enumerate(SQUARE.pieces):
        drag(page, number, *corner_of(stored))
    expect(win(page)).to_be_visible()

"""The editor from end to end."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

import levelsmith
from levelsmith import export, puzzle
from tests.browser.conftest import block_storage, press
from tests.browser.editor.conftest import SIX, downloaded, downloaded_file, paint, use_seed
from tests.serving import running_studio


def test_a_pack_is_built_reordered_reloaded_and_downloaded(page):
    seeds = ["7", "9007199254740993", "<img src=x>"]
    levels = [puzzle.generate(**SIX, seed=seed) for seed in seeds]
    for seed, level in zip(seeds, levels, strict=True):
        use_seed(page, seed)
        expect(page.locator("#verdict")).to_contain_text(f"{puzzle.count(level)[0]} solution")
        expect(page.locator("#verdict")).to_contain_text(f"{puzzle.grade(level).score:g}")
        press(page, "Add to pack")
    press(page, "Move level 3 up")
    press(page, "Remove level 1")
    expect(page.locator("#levels li")).to_have_count(2)
    press(page, "Undo")
    page.fill("#name", "<b>é")
    page.reload()
    expect(page.locator("#name")).to_have_value("<b>é")
    assert downloaded(page) == [levels[0], levels[2], levels[1]]
    assert page.locator("main img, main b").count() == 0
    formats = [each for each in export.FORMATS if each.subject == "puzzles"]
    expect(page.locator("#format option")).to_have_count(len(formats))


def test_painting_changes_the_verdict_and_drops_the_claims(page):
    page.check("[name=unique]")
    use_seed(page, "7")
    original = puzzle.generate(**SIX, seed=7, unique=True)
    page.fill("#color", "#123456")
    [recolored] = downloaded(page)
    assert (recolored.pieces[0].color, recolored.origin) == ("#123456", original.origin)

    press(page, "New piece")
    paint(page, 0.5, 0.5)
    press(page, "Paint cut")
    paint(page, 5.9, 5.5)
    expect(page.locator("#findings")).to_contain_text("9 is not whole")
    [edited] = downloaded(page)
    assert edited.pieces[-1].cells == ((0, 0, 15), (5, 5, 2))
    assert (edited.origin, edited.unique, edited.grade) == (None, False, None)
    assert not any("cover" in problem for problem in puzzle.check(edited).problems)
    page.keyboard.press("Control+z")
    page.keyboard.press("Control+z")
    assert downloaded(page) == [recolored]


def test_the_unity_download_is_labelled_by_the_grade_that_the_verdict_shows(page):
    bands = {puzzle.grade(puzzle.generate(**SIX, seed=seed)).band: seed for seed in range(20)}
    assert len(bands) > 1
    for band, seed in bands.items():
        use_seed(page, str(seed))
        expect(page.locator("#verdict")).to_contain_text(band.title())
        press(page, "Add to pack")
    page.select_option("#format", "unity")
    written = json.loads(downloaded_file(page).read_text())["levelsData"]
    assert [level["difficulty"] for level in written] == [band.upper() for band in bands]


def test_the_editor_works_in_a_studio_with_a_plugin(open_page, serve):
    address = serve(running_studio([Path(__file__).parents[3] / "examples/library_room.py"]))
    page = open_page(f"{address}/puzzle")
    page.get_by_text("More settings").click()
    use_seed(page, "7")
    expect(page.locator("#verdict")).to_contain_text("solution")
    with page.expect_response("**/check") as checked:
        press(page, "Add to pack")
    assert checked.value.ok
    assert downloaded(page) == [puzzle.generate(**SIX, seed=7)]
    press(page, "Try it")
    expect(page.frame_locator("#game").locator(".piece")).to_have_count(8)


def test_the_steps_play_and_the_level_can_be_tried(page):
    press(page, "Play steps")
    expect(page.locator("#caption")).to_contain_text("Step 2 of 4")
    assert page.locator("#board .laid").count() >= 16
    press(page, "Stop")
    visited = page.evaluate("history.length")
    press(page, "Try it")
    expect(page.frame_locator("#game").locator("path.edge:visible").nth(7)).to_be_visible()
    press(page, "Back to the editor")
    expect(page.locator("#trial")).to_be_hidden()
    assert page.evaluate("history.length") == visited
    page.goto("/puzzle/play")
    expect(page.get_by_role("heading", level=1)).to_have_text("Level 1")


def test_files_and_codes_open_and_a_refusal_loses_nothing(page, tmp_path):
    path = tmp_path / "GameData.txt"
    levelsmith.save(puzzle.generate_many(**SIX, seed=3, count=2), path)
    path.write_text(path.read_text(), encoding="utf-16")
    page.set_input_files("#file", path)
    expect(page.locator("#levels li")).to_have_count(2)
    page.fill("#code", " L1PJTHZ68LA ")
    press(page, "Open code")
    expect(page.locator("#levels li")).to_have_count(3)
    page.set_input_files("#file", {"name": "a.json", "mimeType": "text/plain", "buffer": b"{"})
    expect(page.locator("#pack-problem")).to_contain_text(re.compile("^a.json: .*not valid JSON"))
    page.fill("[name=blocks]", "99")
    expect(page.locator("[name=blocks]")).to_have_attribute("aria-invalid", "true")
    assert downloaded(page) == [*puzzle.load(path), puzzle.from_code("L1PJTHZ68LA")]


def test_a_full_storage_is_announced(page):
    page.evaluate("""() => {
        for (let size = 2 ** 23, key = 0; size >= 1; )
            try { localStorage.setItem(key++, "x".repeat(size)) } catch { size /= 2 }
    }""")
    press(page, "Add to pack")
    expect(page.locator("#unsaved")).to_be_visible()
    assert len(downloaded(page)) == 1
    page.evaluate("localStorage.clear()")
    press(page, "Add a copy")
    expect(page.locator("#unsaved")).to_be_hidden()


def test_with_storage_switched_off_a_pack_plays_and_leaving_is_questioned(open_page):
    page = open_page("/puzzle", prepare=block_storage)
    press(page, "Add to pack")
    press(page, "Add a copy")
    expect(page.locator("#unsaved")).to_be_visible()
    press(page, "Play pack")
    expect(page.frame_locator("#game").locator(".piece")).to_have_count(8)
    page.on("dialog", lambda dialog: dialog.dismiss())
    with page.expect_event("dialog"):
        page.evaluate("location.reload()")
    expect(page.locator("#levels li")).to_have_count(2)


def test_the_keyboard_keeps_its_place_in_the_pack_and_undoes_from_a_checkbox(page):
    for name in ("Add to pack", "Add a copy", "Add a copy"):
        press(page, name)
    for pressed, focused in [
        ("Edit level 1", "Edit level 1"),
        ("Move level 2 up", "Edit level 1"),
        ("Remove level 3", "Remove level 2"),
    ]:
        page.get_by_label(pressed).press("Enter")
        expect(page.get_by_label(focused)).to_be_focused()
    page.get_by_label("Triangles").press("Control+z")
    expect(page.locator("#levels li")).to_have_count(3)


def test_tabs_follow_each_other(page):
    other = page.context.new_page()
    other.goto(page.url)
    other.locator("#add:enabled").dispatch_event("click")
    expect(page.locator("#levels li")).to_have_count(1)
    page.dispatch_event("#add", "click")
    expect(other.locator("#levels li")).to_have_count(2)


def test_on_a_phone_the_advice_is_whole_and_a_download_outlives_a_refused_start(open_page):
    def prepare(page):
        page.route("**/formats", lambda route: route.fulfill(status=429, json={}), times=1)

    page = open_page("/puzzle", True, prepare, viewport={"width": 360, "height": 700})
    expect(page.locator("#pack-problem")).to_be_visible()
    expect(page.locator("#caption")).to_contain_text("Seed")
    assert page.locator("#caption").evaluate("(line) => line.scrollWidth <= line.clientWidth")
    assert len(downloaded(page)) == 1


def test_a_new_piece_is_in_reach_beside_many(page):
    page.locator("[name=blocks]").first.fill("20")
    expect(page.get_by_label("Piece 20")).to_be_attached()
    expect(page.get_by_label("New piece")).to_be_in_viewport(ratio=0.9)

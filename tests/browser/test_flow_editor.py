"""The flow editor of /dungeon, used by pointer, keys and fingers."""

import re
import tomllib

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.conftest import press
from tests.serving import run_in_shell

PAGE = "/dungeon?seed=7&set=floors=1&set=rooms=4&set=locks=1"
MARKUP = "<img src=x onerror=alert(1)>"
CELLAR = """
start = "gate"
goal = "vault"
rooms = [{ name = "gate" }, { name = "hall" }, { name = "vault" }]
links = [{ from = "gate", to = "hall" }, { from = "hall", to = "vault" }]
"""
# The scene is slow to draw in software, so it never comes. With `away`, no edit is answered.
FETCH = """const real = fetch;
window.fetch = (url, options) =>
    sessionStorage.away && options?.method ? Promise.reject(new TypeError())
    : url.includes("/scene") ? new Promise(() => {})
    : real(url, options);"""


@pytest.fixture
def open_cellar(open_page):
    def opened(**options):
        page = open_page(PAGE, prepare=lambda page: page.add_init_script(FETCH), **options)
        judged(page, "Sound")
        open_file(page, CELLAR)
        expect(page).to_have_url(re.compile("flow="))
        return page

    return opened


def open_file(page, text):
    file = {"name": "cellar.toml", "mimeType": "text/plain", "buffer": text.encode()}
    page.get_by_label("Flow file").set_input_files(file)


def judged(page, verdict):
    expect(page.locator("#flow-verdict")).to_have_text(verdict)


def room(page, name):
    return page.locator(".room").filter(has=page.get_by_text(name, exact=True))


def middle(locator):
    # An answer from the studio may redraw the diagram between finding a shape and measuring it.
    box = locator.bounding_box() or locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def places(page, *names):
    return [middle(room(page, name).locator(".plate")) for name in names]


def choose_link(page, one, other):
    page.mouse.click(*np.mean(places(page, one, other), axis=0))


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=2)
    page.mouse.up()


def fill(page, label, text):
    page.locator("#flow").get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Enter")


def downloaded(page, button, folder):
    with page.expect_download() as waiting:
        press(page, button)
    path = folder / waiting.value.suggested_filename
    waiting.value.save_as(path)
    return path


def test_a_flow_made_by_pointing_builds_the_same_dungeon_on_the_command_line(open_cellar, tmp_path):
    page = open_cellar()
    room(page, "gate").click()
    page.get_by_role("button", name="Add room").dblclick()
    room(page, "room_4").dblclick()
    page.keyboard.type(MARKUP)
    page.locator("#flow").get_by_label("Width").click()
    fill(page, "Width", "11")
    fill(page, "Floor", "1")
    page.get_by_label("Kind", exact=True).select_option(index=1)
    kind = page.get_by_label("Kind", exact=True).input_value()
    fill(page, "Room name", "hall")
    expect(page.locator(".prompt")).to_contain_text("Another room is named hall")
    assert page.locator("#flow img").count() == 0

    before = places(page, "gate", "hall", "vault")
    choose_link(page, "hall", "vault")
    page.get_by_role("button", name="Puzzle", exact=True).dblclick()
    room(page, "gate").dblclick()
    judged(page, "Sound")
    drag(page, middle(page.locator(".room .item")), middle(page.locator(".room").last))
    choose_link(page, "gate", "hall")
    press(page, "Lever")
    page.keyboard.press("Escape")
    judged(page, "Sound")
    np.testing.assert_allclose(places(page, "gate", "hall", "vault"), before, atol=0.1)

    flow = tomllib.loads(downloaded(page, "Download the flow", tmp_path).read_text())
    seal = {"item": "red_seal", "source": "puzzle"}
    assert flow["rooms"] == [
        {"name": "gate", "holds": ["blue_lever"]},
        {"name": "hall"},
        {"name": "vault"},
        {"name": MARKUP, "kind": kind, "floor": 1, "size": [11, 11], "holds": [seal]},
    ]
    assert [link.get("needs") for link in flow["links"]] == ["blue_lever", "red_seal", None]
    shown = np.load(downloaded(page, ".npz", tmp_path))
    [file] = tmp_path.glob("*.toml")
    done = run_in_shell(
        f"levelsmith dungeon generate --seed 7 --floors 1 --flow {file.name} -o a.npz", tmp_path
    )
    assert done.returncode == 0, done.stderr
    built = np.load(tmp_path / "a.npz")
    assert shown.files == built.files
    for name in shown.files:
        np.testing.assert_array_equal(shown[name], built[name], name)

    expect(page.locator("#play-slider")).to_be_enabled()
    page.locator("#play-slider").press("End")
    expect(page.locator(".stood-in")).to_have_text("vault")
    expect(page.locator(".item.taken")).to_have_text(["blue_lever", "red_seal"])
    expect(page.locator(".link.opened")).to_have_count(2)
    page.locator("#play-slider").press("Home")
    expect(page.locator(".item.taken, .link.opened")).to_have_count(0)
    expect(page.locator(".room.unreached")).to_have_text(["hall", "vault"])


def test_a_flow_that_can_be_lost_is_shown_and_kept_through_every_mishap(open_cellar):
    page = open_cellar(refusals=True)
    sound_address = page.url
    room(page, "hall").click()
    board = page.locator(".board").bounding_box()
    drag(page, middle(page.locator(".handle circle")), (board["x"] + 60, board["y"] + 90))
    expect(page.get_by_label("Room name")).to_have_value("room_4")
    page.get_by_label("Room name").fill("pit")
    # The click that commits the name also chooses the link.
    choose_link(page, "hall", "room_4")
    press(page, "One way")
    judged(page, "Not sound")
    expect(page.locator(".fault strong")).to_have_text("The flow can be lost")
    expect(page.locator(".fault li")).to_have_text(
        ["Start in gate", "Go one way from hall to pit", "Now vault cannot be reached"]
    )
    expect(page.locator(".blamed")).to_have_text("vault")
    press(page, "Later step")
    expect(page.locator(".played")).to_have_text("gate")
    expect(page.locator(".overlay text")).to_have_text(["1"])
    expect(page.locator(".outdated-note")).to_be_visible()
    expect(page.locator("#rooms")).to_be_disabled()

    press(page, "Random")
    press(page, "Reset settings")
    open_file(page, "start = ")
    expect(page.locator(".prompt")).to_contain_text("cellar.toml was not opened")
    judged(page, "Not sound")
    page.evaluate("sessionStorage.away = true")
    press(page, "Add room")
    judged(page, "Not sent")
    page.reload()
    judged(page, "Not sent")
    page.evaluate("sessionStorage.removeItem('away')")
    expect(page.locator(".fault strong")).to_contain_text("No play enters room_5")

    page.evaluate("sessionStorage.clear()")
    press(page, "Draw from the settings")
    expect(page.locator(".room")).to_have_count(24)
    for _ in range(5):
        page.keyboard.press("Control+z")
    expect(page.locator(".room")).to_have_count(3)
    judged(page, "Sound")
    expect(page.locator(".outdated-note")).to_be_hidden()
    assert page.url.split("flow=")[1] == sound_address.split("flow=")[1]

    page.get_by_role("button", name="Redo").click(click_count=3)
    judged(page, "Not sound")
    page.evaluate("sessionStorage.clear()")
    page.reload()
    expect(page.locator(".link.one-way")).to_have_count(1)
    expect(page.locator(".outdated-note")).to_be_visible()


def test_a_dragged_room_is_tidied_and_the_wheel_zooms_around_the_pointer(open_cellar):
    page = open_cellar()
    [tidy] = places(page, "hall")
    laid_out = room(page, "hall").get_attribute("transform")
    drag(page, tidy, np.add(tidy, 40))
    np.testing.assert_allclose(places(page, "hall")[0], np.add(tidy, 40), atol=1)
    press(page, "Tidy")
    expect(room(page, "hall")).to_have_attribute("transform", laid_out)

    plate = room(page, "hall").locator(".plate")
    scene = page.locator(".board > g")
    before, width = scene.get_attribute("transform"), plate.bounding_box()["width"]
    page.mouse.move(*tidy)
    page.mouse.wheel(0, -200)
    expect(scene).not_to_have_attribute("transform", before)
    assert plate.bounding_box()["width"] > width
    np.testing.assert_allclose(middle(plate), tidy, atol=2)


def test_a_puzzles_code_is_typed_and_a_reloaded_draft_keeps_its_floors(open_cellar, tmp_path):
    page = open_cellar(refusals=True)
    room(page, "hall").click()
    page.get_by_label("Drop an item").select_option("Puzzle")
    fill(page, "Level code of item 1", "nonsense")
    expect(page.locator(".fault strong")).to_contain_text("code")
    fill(page, "Level code of item 1", "L1VYJSUaYueqNv")
    judged(page, "Sound")
    assert "L1VYJSUaYueqNv" in downloaded(page, "Download the flow", tmp_path).read_text()

    colored = room(page, "gate").get_attribute("style")
    room(page, "hall").press("Delete")
    expect(page).to_have_url(re.compile("draft="))
    page.reload()
    expect(room(page, "gate")).to_have_attribute("style", colored)


def test_the_settings_that_an_edited_flow_overrules_are_off_and_keep_their_values(open_page):
    page = open_page(PAGE, prepare=lambda page: page.add_init_script(FETCH))
    room(page, "entrance").click()
    press(page, "Add room")
    expect(page.locator("code", has_text="--flow")).to_be_visible()
    for setting, value in {"rooms": "4", "floors": "1", "locks": "1"}.items():
        expect(page.locator(f".field[inert] #{setting}")).to_have_value(value)
    fill(page, "Floor", "")
    expect(page.locator("#floors")).to_be_enabled()


def test_keys_alone_edit_a_flow_at_a_phones_width(open_cellar):
    page = open_cellar(viewport={"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.locator(".board").focus()
    for key in ("ArrowDown", "Delete"):
        page.keyboard.press(key)
    expect(page.locator(".prompt")).to_contain_text("Make another room the start")
    for key in ("n", "F2", "z", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".room.start")).to_have_text("z")
    room(page, "z").press("l")
    room(page, "vault").press("Enter")
    expect(page.locator(".link")).to_have_count(4)
    room(page, "hall").press("Delete")
    expect(page.locator(".link")).to_have_count(2)
    judged(page, "Sound")

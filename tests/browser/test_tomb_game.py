"""The tomb game. With `&stepped` the clock stands still, so each test steps it and draws it."""

import io
import math
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from levelsmith import pyramid
from levelsmith.game import SHORT_TOMB

SMALL = {"width": 480, "height": 320}


@pytest.fixture(scope="module")
def places():
    return pyramid.create_world(7, SHORT_TOMB).places


def index_of(places, kind):
    return next(index for index, place in enumerate(places) if place.kind == kind)


def expect_phase(page, phase):
    expect(page.locator("body")).to_have_attribute("data-phase", phase)


def enter(open_page, query):
    page = open_page(f"/pyramid/play?seed=7&stepped{query}", viewport=SMALL)
    page.get_by_role("button", name="Enter the tomb").click()
    expect_phase(page, "playing")
    return page


def step(page, ticks):
    return page.evaluate("(ticks) => tomb.step(ticks)", ticks)


def click(page, ticks, button="left"):
    page.mouse.down(button=button)
    state = step(page, ticks)
    page.mouse.up(button=button)
    return state


def cell_of(state):
    x, y, z = map(math.floor, state["eye"])
    return x, y - 1, z


def test_a_player_walks_mines_builds_chips_and_asks_for_a_fresh_tomb(open_page, places):
    page = enter(open_page, f"&at={index_of(places, 'room')}")
    before = step(page, 1)
    page.evaluate("tomb.look(0, 0)")
    page.keyboard.down("w")
    step(page, 6)
    page.keyboard.up("w")
    walked = step(page, 1)
    assert walked["eye"][2] < before["eye"][2] - 0.5
    assert step(page, 3)["eye"] == walked["eye"]
    expect(page.locator("#depth")).to_have_text(f"{walked['depth']} m")
    expect(page.locator("#gold")).to_have_text("0 / 20")

    drawn = page.evaluate("tomb.draw()")
    assert 1000 < drawn["triangles"] < 600_000
    assert drawn["calls"] < 300
    middle = {"x": 120, "y": 60, "width": 240, "height": 140}
    picture = np.asarray(Image.open(io.BytesIO(page.screenshot(clip=middle))).convert("RGB"))
    red, _, blue = picture.mean(axis=(0, 1))
    assert red > blue > 5, "torchlight is warm"

    page.evaluate("tomb.look(0, -0.7)")
    _, (block, _), *_ = click(page, 120)["hotbar"]
    slot = page.locator("#hotbar li").nth(1)
    expect(slot).to_have_attribute("aria-label", block.capitalize().replace("_", " "))
    page.keyboard.press("2")
    expect(slot).to_have_attribute("aria-current", "true")
    held = int(slot.text_content())
    placed = click(page, 1, "right")
    assert dict(placed["hotbar"]).get(block, 0) == held - 1
    page.mouse.wheel(0, -100)
    expect(page.locator("#hotbar li").first).to_have_attribute("aria-current", "true")

    expect(page.locator("#mode")).to_have_text("Breaking")
    page.keyboard.press("n")
    expect(page.locator("#mode")).to_have_text("Chipping")
    chipped = "tomb.shapes().filter((name) => name.startsWith('chipped')).join()"
    seen = [""]
    for _ in range(2):
        step(page, 8)
        click(page, 1)
        page.wait_for_function(f"(old) => {chipped} !== old", arg=seen[-1])
        seen.append(page.evaluate(chipped))
    assert "," not in seen[-1], "the shape that a chip replaces is freed"

    page.keyboard.press("m")
    expect(page.locator("#chart")).to_have_class("large")

    page.keyboard.press("r")
    expect(page.locator("#seed")).not_to_have_text("7")
    seed = page.locator("#seed").text_content()
    assert page.url.endswith(f"?stepped&seed={seed}")
    expect_phase(page, "playing")
    expect(page.locator("#seed")).to_be_visible()
    assert step(page, 1)["tick"] == 1


def test_the_door_names_the_missing_gold_and_the_menu_teleports_to_a_win(open_page, places):
    page = enter(open_page, f"&at={index_of(places, 'vault_door')}")
    click(page, 1)
    expect(page.locator("#messages")).to_contain_text("Bring 20 more")
    page.keyboard.press("Escape")
    expect(page.get_by_role("link", name="Play the full tomb")).to_have_attribute(
        "href", "?seed=7&full"
    )
    page.get_by_role("button", name="Vault 1", exact=True).click()
    page.get_by_role("button", name="Resume").click()
    assert cell_of(step(page, 1)) == places[index_of(places, "vault")].position
    expect(page.locator("#win-title")).to_have_text("The vault is yours")


def test_the_inspector_teleports_the_player_into_its_own_tomb(open_page, places):
    settings = "".join(f"&set={key}={value}" for key, value in SHORT_TOMB.items())
    page = open_page(f"/pyramid?seed=7{settings}", viewport=SMALL)
    page.get_by_role("button", name="Bridge").click()
    link = page.get_by_role("link", name="Walk here")
    link.evaluate("(link) => { link.href += '&stepped' }")
    link.click()
    expect_phase(page, "menu")
    assert cell_of(step(page, 1)) == places[index_of(places, "bridge")].position


def test_play_takes_the_pointer_and_starts_the_clock_and_escape_pauses(open_page, places):
    page = open_page(f"/pyramid/play?seed=7&at={index_of(places, 'vault')}", viewport=SMALL)
    expect_phase(page, "menu")
    expect(page.locator("#win-title")).to_be_empty()
    page.get_by_role("button", name="Enter the tomb").click()
    expect(page.locator("#win-title")).to_have_text("The vault is yours")
    assert page.evaluate("document.pointerLockElement.id") == "view"
    page.keyboard.press("Escape")
    expect(page.get_by_role("heading", name="Paused")).to_be_visible()


def test_a_refused_tomb_and_a_lost_connection_each_get_a_clear_screen(open_page):
    page = open_page("/pyramid/play?seed=7&set=shape.height=3", viewport=SMALL)
    expect(page.get_by_role("alert")).to_contain_text("shape.height")
    page.route_web_socket(re.compile("/api/pyramid/play"), lambda socket: socket.close())
    page.get_by_role("button", name="Start again").click()
    expect(page.get_by_role("heading", name="The connection is lost")).to_be_visible()

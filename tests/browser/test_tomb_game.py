"""The tomb game. With `&stepped` the clock stands still, so each test steps it and draws it."""

import io
import itertools
import math
import re
import time

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from levelsmith import pyramid
from levelsmith.game import SHORT_TOMB, Game
from levelsmith.game.player import REACH
from levelsmith.game.rays import cast, direction_of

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


def mean_color(page, **clip):
    picture = Image.open(io.BytesIO(page.screenshot(clip=clip))).convert("RGB")
    return np.asarray(picture).mean(axis=(0, 1))


def teleport(page, place):
    page.evaluate("(place) => tomb.teleport(place)", place)
    expect_phase(page, "playing")


def cell_of(state):
    x, y, z = map(math.floor, state["eye"])
    return x, y - 1, z


def query_of(settings):
    return "".join(f"&set={key}={value}" for key, value in settings.items())


def gold_in_reach(game):
    """The number of a place from which gold can be mined, and the yaw and pitch to do so."""
    for number, place in enumerate(game.world.places):
        game.teleport(place.position)
        for aim in itertools.product(np.arange(0, 6.2, 0.2).tolist(), (0, -0.3)):
            hit = cast(game.ground, game.player.eye, direction_of(*aim), REACH)
            if hit and game.ground.material(hit.cell).name == "gold":
                return number, list(aim)
    raise AssertionError("no place has gold in reach")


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
    expect(page.locator("#level")).to_have_text(f"Floor {places[index_of(places, 'room')].floor}")

    drawn = page.evaluate("tomb.draw()")
    assert 1000 < drawn["triangles"] < 600_000
    assert drawn["calls"] < 300
    red, _, blue = mean_color(page, x=120, y=60, width=240, height=140)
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
    expect(page.locator("#minimap")).to_have_class("large")

    page.keyboard.press("r")
    expect(page.locator("#seed")).not_to_have_text("7")
    seed = page.locator("#seed").text_content()
    assert page.url.endswith(f"?stepped&seed={seed}")
    expect_phase(page, "playing")
    expect(page.locator("#seed")).to_be_visible()
    assert step(page, 1)["tick"] == 1


def test_the_grotto_can_be_seen_and_a_teleport_past_its_door_is_no_win(open_page, places):
    page = enter(open_page, f"&at={index_of(places, 'vault_door')}")
    click(page, 1)
    expect(page.locator("#messages")).to_contain_text("Bring 20 more")
    page.evaluate("tomb.look(Math.PI, 0.5), tomb.draw(5)")
    assert mean_color(page, x=120, y=0, width=200, height=40).min() > 22, "the roof is not black"
    page.keyboard.press("Escape")
    expect(page.get_by_role("link", name="Play the full tomb")).to_have_attribute(
        "href", "?seed=7&full"
    )
    page.get_by_role("button", name="Vault 1", exact=True).click()
    page.get_by_role("button", name="Resume").click()
    assert cell_of(step(page, 1)) == places[index_of(places, "vault")].position
    expect(page.locator("#messages")).to_contain_text("only a visit")
    expect(page.locator("#win-title")).to_be_empty()


def test_mined_gold_is_not_given_up_unasked_and_pays_the_way_to_a_win(open_page):
    settings = {**SHORT_TOMB, "gold.door_price": 1}
    game = Game(pyramid.create_world(7, settings), [])
    number, aim = gold_in_reach(game)
    page = enter(open_page, f"&at={number}{query_of(settings)}")
    page.evaluate("(aim) => tomb.look(...aim)", aim)
    assert click(page, 60)["gold"]

    address, asked = page.url, []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    page.keyboard.press("r")
    with page.expect_event("dialog"):
        page.evaluate("location.reload()")
    assert (asked, page.url) == (["confirm", "beforeunload"], address)

    teleport(page, index_of(game.world.places, "vault_door"))
    step(page, 10)
    assert click(page, 1)["price"] is None
    page.keyboard.down("w")
    step(page, 20)
    expect(page.locator("#win-title")).to_have_text("The vault is yours")


def test_the_inspector_teleports_the_player_into_its_own_tomb(open_page, places):
    page = open_page(f"/pyramid?seed=7{query_of(SHORT_TOMB)}", viewport=SMALL, has_touch=True)
    page.get_by_role("button", name="Bridge").click()
    link = page.get_by_role("link", name="Walk here")
    link.evaluate("(link) => { link.href += '&stepped' }")
    link.click()
    expect_phase(page, "menu")
    expect(page.get_by_text("needs a keyboard and a mouse")).to_be_visible()
    assert cell_of(step(page, 1)) == places[index_of(places, "bridge")].position


def test_play_takes_the_pointer_and_starts_the_clock_and_escape_pauses(open_page, places):
    page = open_page(f"/pyramid/play?seed=7&at={index_of(places, 'vault')}", viewport=SMALL)
    expect_phase(page, "menu")
    expect(page.locator("#messages")).to_be_empty()
    expect(page.locator("#touch-only")).to_be_hidden()
    page.get_by_role("button", name="Enter the tomb").click()
    expect(page.locator("#messages")).to_contain_text("only a visit")
    assert page.evaluate("document.pointerLockElement.id") == "view"
    page.keyboard.press("Escape")
    expect(page.get_by_role("heading", name="Paused")).to_be_visible()


def test_a_long_seed_shows_as_it_was_typed(open_page):
    seed = "<b>Ww" * 20
    page = open_page(f"/pyramid/play?stepped&seed={seed}", viewport=SMALL)
    expect_phase(page, "menu")
    assert seed in page.inner_text("#about")


def test_a_refused_tomb_and_a_lost_connection_each_get_a_clear_screen(open_page):
    page = open_page("/pyramid/play?seed=7&set=shape.height=3", viewport=SMALL)
    expect(page.get_by_role("alert")).to_contain_text("shape.height")
    page.route_web_socket(re.compile("/api/pyramid/play"), lambda socket: socket.close())
    page.get_by_role("button", name="Start again").click()
    expect(page.get_by_role("heading", name="The connection is lost")).to_be_visible()


def test_a_loading_screen_covers_the_first_stream_and_then_dust_drifts(open_page):
    page = open_page("/pyramid/play?seed=7&stepped", viewport=SMALL)
    held = []
    page.route_web_socket(re.compile("/api/pyramid/play"), lambda socket: held.append(socket))
    page.add_init_script(
        """window.clouds = [];
        const draw = WebGL2RenderingContext.prototype.drawArrays;
        WebGL2RenderingContext.prototype.drawArrays = function (mode, first, count) {
            if (mode === this.POINTS) clouds.push(count);
            draw.call(this, mode, first, count);
        };"""
    )
    page.reload()
    expect(page.locator("#loading")).to_be_visible()
    expect(page.locator("#menu")).to_be_hidden()
    deadline = time.monotonic() + 60
    while not held and time.monotonic() < deadline:
        page.wait_for_timeout(10)
    held[0].connect_to_server()
    page.get_by_role("button", name="Enter the tomb").click()
    expect(page.locator("#loading")).to_be_hidden()
    page.evaluate("tomb.draw()")
    assert 520 in page.evaluate("clouds")

"""The ways into the tomb game, and what it shows before play can begin."""

import re

from playwright.sync_api import expect

from levelsmith.game import SEALED_TOMB
from tests.browser.tomb_game.player import (
    SMALL,
    cell_of,
    expect_phase,
    index_of,
    query_of,
    step,
    wait_until,
)


def test_the_inspector_teleports_the_player_into_its_own_tomb(open_page, places):
    page = open_page(f"/pyramid?seed=7{query_of(SEALED_TOMB)}", viewport=SMALL, has_touch=True)
    page.get_by_role("button", name="Bridge").click()
    link = page.get_by_role("link", name="Walk here")
    link.evaluate("(link) => { link.href += '&stepped' }")
    link.click()
    expect_phase(page, "menu")
    expect(page.get_by_text("needs a keyboard and a mouse")).to_be_visible()
    assert cell_of(step(page, 1)) == places[index_of(places, "bridge")].position


def test_a_long_seed_shows_as_it_was_typed(open_page):
    seed = "<b>Ww" * 20
    page = open_page(f"/pyramid/play?stepped&seed={seed}", viewport=SMALL)
    expect_phase(page, "menu")
    assert seed in page.inner_text("#about")


def test_a_refused_tomb_and_a_lost_connection_each_get_a_clear_screen(open_page):
    page = open_page("/pyramid/play?seed=7&set=shape.height=3", viewport=SMALL)
    expect(page.get_by_role("alert")).to_contain_text("shape.height")
    page.route_web_socket(re.compile("/api/pyramid/play"), lambda socket: socket.close())
    page.get_by_role("button", name="Try again").click()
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
    wait_until(page, lambda: held)
    held[0].connect_to_server()
    page.get_by_role("button", name="Enter the tomb").click()
    expect(page.locator("#loading")).to_be_hidden()
    page.evaluate("tomb.draw()")
    assert 520 in page.evaluate("clouds")

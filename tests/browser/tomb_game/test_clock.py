"""The tomb game on the real clock, which runs only while the player can see it."""

import time

from playwright.sync_api import expect

from levelsmith.game import TICKS_PER_SECOND
from tests.browser.conftest import block_storage
from tests.browser.tomb_game.player import SMALL, TINY, expect_phase, index_of, wait_until


def ticks_within(game, seconds):
    before = game.tick
    time.sleep(seconds)
    return game.tick - before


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


def test_the_real_clock_runs_on_through_slow_frames_while_a_key_is_held(open_page, games):
    page = open_page("/pyramid/play?seed=7", viewport=TINY)
    page.click("#enter")
    expect_phase(page, "playing")
    [game] = games
    # Each frame that draws anything takes a tenth of a second at least.
    page.evaluate("""const ask = requestAnimationFrame;
        window.requestAnimationFrame = (draw) => ask((now) => {
            const began = performance.now();
            draw(now);
            if (performance.now() - began > 0.5) while (performance.now() - began < 100);
        }), 0""")
    second_later, given_up = game.tick + TICKS_PER_SECOND, time.monotonic() + 30
    while game.tick <= second_later:
        assert time.monotonic() < given_up, "the page no longer hears the server"
        page.keyboard.down("Shift")


def test_the_real_clock_stands_still_whenever_the_player_cannot_see_the_game(
    open_page, places, games
):
    # Only a run that cannot be kept is asked about.
    path = f"/pyramid/play?seed=7&at={index_of(places, 'vault')}"
    page = open_page(path, viewport=TINY, prepare=block_storage)
    expect_phase(page, "menu")
    [game] = games
    game.player.give("gold")
    address = page.url

    def runs():
        before = game.tick
        wait_until(page, lambda: game.tick > before + 1)

    def stands_still():
        # The message that stops the clock may still be on its way.
        time.sleep(0.1)
        return ticks_within(game, 0.25) == 0

    def resume():
        page.click("#enter")
        runs()
        expect(page.locator("#gold")).to_have_text("1 / 20")

    page.evaluate(
        f"history.replaceState(null, '', '?seed=8'), history.pushState(0, '', '{address}')"
    )
    for leave in (lambda: page.keyboard.press("r"), lambda: page.evaluate("history.back()")):
        resume()
        leave()
        expect(page.get_by_role("dialog", name="Leave this tomb?")).to_be_visible()
        assert stands_still()
        page.get_by_role("button", name="Cancel").click()
        expect(page).to_have_url(address)

    resume()
    with page.expect_event("dialog") as asked:
        page.evaluate("setTimeout(() => location.reload())")
    assert stands_still()
    asked.value.dismiss()
    expect(page.get_by_role("heading", name="Paused")).to_be_visible()

    # Nothing warns a page that it is about to be blocked, and a hidden one gets no frames.
    resume()
    page.evaluate("setTimeout(() => { for (const end = Date.now() + 1200; Date.now() < end; ); })")
    assert ticks_within(game, 1.1) <= TICKS_PER_SECOND / 2
    runs()
    page.evaluate("window.requestAnimationFrame = () => 0")
    assert ticks_within(game, 1.1) <= TICKS_PER_SECOND / 2 + 2
    page.evaluate("""Object.defineProperty(document, "hidden", { value: true });
        document.dispatchEvent(new Event("visibilitychange"))""")
    expect_phase(page, "menu")

    page.keyboard.press("r")
    page.get_by_role("button", name="Leave").click()
    expect(page).not_to_have_url(address)

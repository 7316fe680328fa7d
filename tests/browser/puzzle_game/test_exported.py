from playwright.sync_api import expect

from tests.browser.conftest import press
from tests.browser.puzzle_game.hosting import static_site, unpack_game
from tests.browser.puzzle_game.player import (
    CALM,
    HOOK,
    PHONE,
    SQUARE,
    corner_of,
    drag,
    piece,
    placed,
    win,
)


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


def test_the_exported_game_plays_in_a_sandboxed_frame(open_page, serve, tmp_path):
    unpack_game([SQUARE, HOOK], tmp_path / "game")
    frame = '<iframe sandbox="allow-scripts" src="game/?level=2" width=500 height=700></iframe>'
    (tmp_path / "index.html").write_text(f'<link rel="icon" href="data:," />{frame}')
    site = serve(static_site(tmp_path))
    game = open_page(site, **CALM).frames[1]
    press(game, "Hint")
    expect(win(game)).to_be_visible()
    expect(game.get_by_role("alert")).to_contain_text("not being saved")
    press(game, "Levels")
    press(game, "Close")
    expect(game.get_by_role("dialog")).to_have_count(0)
    fonts = "document.fonts.ready.then((all) => [...all].map((font) => font.status))"
    assert game.evaluate(fonts) == ["loaded", "loaded"]


def test_a_game_whose_levels_are_missing_says_so_and_calls_no_studio(open_page, tmp_path):
    unpack_game(HOOK, tmp_path)
    (tmp_path / "levels.js").write_text("")
    page = open_page((tmp_path / "index.html").as_uri())
    expect(page.get_by_role("alert")).to_contain_text("levels.js")
    expect(page.get_by_role("navigation")).to_have_count(0)

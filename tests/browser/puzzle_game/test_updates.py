"""A returning player gets each update of an exported game, whole, and keeps their progress."""

import os
import time

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import press
from tests.browser.puzzle_game.hosting import (
    FIRST_RELEASE,
    deploy,
    static_site,
    unpack,
    unpack_game,
)
from tests.browser.puzzle_game.player import (
    CALM,
    HOOK,
    NOTCHES,
    SQUARE,
    placed,
    title,
    win,
)

PACK, REORDERED = [HOOK, SQUARE, NOTCHES], [NOTCHES, HOOK, SQUARE]
SECONDS_TO_UPDATE = 30
# Chromium may also leave a new worker waiting until the next visit, so this gives up in time.
HANDOVER = """async () => {
    const workers = await navigator.serviceWorker?.getRegistration();
    const isUnderWay = () =>
        workers?.installing || workers?.waiting || workers?.active?.state === "activating";
    for (let turn = 0; turn < 200 && isUnderWay(); turn++)
        await new Promise((resume) => setTimeout(resume, 50));
}"""

with_and_without_a_worker = pytest.mark.parametrize("worker", [True, False], ids=["worker", "none"])


@pytest.fixture
def site(tmp_path):
    return tmp_path / "site"


@pytest.fixture
def publish(tmp_path, site):
    def published(levels, leave_out=(), game=None):
        unpack_game(levels, tmp_path / "build", game)
        deploy(tmp_path / "build", site, leave_out)

    return published


@pytest.fixture
def first_visit(open_page, serve, site):
    address = serve(static_site(site))

    def visited(worker, whole=True):
        def prepare(page):
            if not worker:
                page.add_init_script("delete Navigator.prototype.serviceWorker")

        page = open_page(f"{address}/", prepare=prepare, **CALM)
        if worker and whole:
            page.wait_for_function("navigator.serviceWorker.controller")
        return page

    return visited


def come_back(page):
    """As by a bookmark. A reload would make the browser ask the host for the page."""
    address = page.url
    # Chromium never finishes a visit that begins in the instant when it retires the old worker.
    page.evaluate(HANDOVER)
    page.goto("about:blank")
    page.goto(address)


def sizes(page):
    return page.evaluate("window.levelsmithPack?.levels.map((each) => [each.width, each.height])")


def plays(page, levels):
    return sizes(page) == [[level.width, level.height] for level in levels]


def come_back_until(page, arrived):
    """An update is fetched behind the game, which shows nothing of it before the next visit."""
    deadline, stay = time.monotonic() + SECONDS_TO_UPDATE, 150
    while not arrived():
        assert time.monotonic() < deadline, "the update never arrived"
        # Chromium puts off some updates of a worker until no page has loaded for a while.
        page.wait_for_timeout(stay)
        stay *= 2
        come_back(page)


def solve_one_level_and_begin_the_last(page):
    press(page, "Hint")
    press(page, "Levels")
    press(page, "Level 3")
    press(page, "Hint")
    expect(placed(page)).to_have_count(1)


def check_progress(page, begun, solved):
    expect(title(page)).to_have_text(f"Level {begun}")
    expect(placed(page)).to_have_count(1)
    press(page, "Levels")
    press(page, f"Level {solved}, solved")
    expect(win(page)).to_be_visible()


@with_and_without_a_worker
def test_an_update_of_the_same_size_arrives_and_so_does_its_undoing(publish, first_visit, worker):
    publish(PACK)
    page = first_visit(worker)
    solve_one_level_and_begin_the_last(page)
    # One of these two steps goes to an earlier date, which the host takes for no change.
    for levels, number in [([SQUARE, NOTCHES, HOOK], 2), (PACK, 3)]:
        publish(levels)
        come_back_until(page, lambda levels=levels: plays(page, levels))
        expect(title(page)).to_have_text(f"Level {number}")
    check_progress(page, begun=3, solved=1)


def test_a_change_of_only_the_skin_arrives(publish, first_visit, tmp_path):
    publish(PACK)
    page = first_visit(worker=True)
    press(page, "Hint")
    (tmp_path / "game.toml").write_text('words.win.heading = "Bravo"')
    publish(PACK, game=tmp_path / "game.toml")
    come_back_until(page, lambda: "Bravo" in page.locator("#win").text_content())
    expect(page.get_by_role("heading", name="Bravo")).to_be_visible()


@with_and_without_a_worker
@pytest.mark.parametrize("late", ["left out", "cut short"])
def test_a_half_uploaded_update_waits_until_it_is_whole(publish, first_visit, site, worker, late):
    publish(PACK)
    page = first_visit(worker)
    publish(REORDERED, leave_out=["levels.js"])
    if late == "cut short":
        (site / "levels.js").write_bytes((site.with_name("build") / "levels.js").read_bytes()[:100])
    for _ in range(2):
        come_back(page)
        page.wait_for_timeout(250)
        assert plays(page, PACK)
    publish(REORDERED)
    come_back_until(page, lambda: plays(page, REORDERED))


def test_an_update_that_is_uploaded_again_while_it_is_fetched_waits(publish, first_visit, site):
    publish(PACK)
    page = first_visit(worker=False)
    page.wait_for_load_state("networkidle")
    # The file is whole when the game checks it, and cut short when the game then stores it.
    page.expose_function("cutShort", lambda: os.truncate(site / "levels.js", 100))
    page.add_init_script("""
        const usual = window.fetch;
        window.fetch = async (address, options) => {
            if (address.startsWith("levels.js") && options?.cache === "reload") await cutShort();
            return usual(address, options);
        };
    """)
    # A visit during the first upload leaves a stale copy, which the next visit replaces.
    publish(REORDERED, leave_out=["levels.js"])
    come_back(page)
    page.wait_for_load_state("networkidle")
    publish(REORDERED)
    for _ in range(2):
        come_back(page)
        page.wait_for_load_state("networkidle")
        assert plays(page, PACK)


def test_an_upload_that_begins_while_the_game_looks_for_one_waits(publish, first_visit, site):
    def begin_upload():
        publish(REORDERED)
        os.truncate(site / "levels.js", 100)
        return True

    publish(PACK)
    page = first_visit(worker=False)
    page.wait_for_load_state("networkidle")
    # The upload begins just as the host has said that none of the three parts has changed.
    page.expose_function("beginUpload", begin_upload)
    page.add_init_script("""
        const usual = window.fetch;
        let answers = 0;
        window.fetch = async (address, options) => {
            const answer = await usual(address, options);
            if (options?.method === "HEAD" && ++answers === 3) window.begun = await beginUpload();
            return answer;
        };
    """)
    come_back(page)
    page.wait_for_function("window.begun")
    page.wait_for_timeout(250)
    come_back(page)
    assert plays(page, PACK)
    publish(REORDERED)
    come_back_until(page, lambda: plays(page, REORDERED))


@with_and_without_a_worker
def test_a_first_visit_during_an_upload_is_put_right(publish, first_visit, worker):
    publish(PACK)
    publish(REORDERED, leave_out=["levels.js"])
    page = first_visit(worker, whole=False)
    page.wait_for_timeout(250)
    publish(REORDERED)
    come_back_until(page, lambda: plays(page, REORDERED))


@with_and_without_a_worker
def test_an_edit_by_hand_arrives(publish, first_visit, site, worker):
    publish(PACK)
    page = first_visit(worker)
    with (site / "style.css").open("a") as style:
        style.write("h1 { opacity: 0.5 }")
    opacity = "(heading) => getComputedStyle(heading).opacity"
    come_back_until(page, lambda: title(page).evaluate(opacity) == "0.5")


@with_and_without_a_worker
def test_a_player_of_the_first_release_keeps_everything(publish, first_visit, site, worker):
    unpack(FIRST_RELEASE, site)
    page = first_visit(worker)
    solve_one_level_and_begin_the_last(page)
    levels = [SQUARE, NOTCHES, HOOK]
    publish(levels)
    if worker:
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    else:
        # That release asks the host for nothing at all until the player reloads.
        page.reload()
    come_back_until(page, lambda: plays(page, levels))
    check_progress(page, begun=2, solved=3)


def test_the_first_releases_page_with_newer_scripts_plays_and_updates(publish, first_visit, site):
    unpack(FIRST_RELEASE, site)
    publish(PACK, leave_out=["index.html"])
    page = first_visit(worker=False)
    expect(page.get_by_role("navigation")).to_have_count(0)
    publish(REORDERED)
    come_back_until(page, lambda: plays(page, REORDERED))


def test_a_sandboxed_frame_gets_an_update(open_page, serve, publish, site, tmp_path):
    publish(PACK)
    frame = '<iframe sandbox="allow-scripts" src="site/"></iframe>'
    (tmp_path / "index.html").write_text(f'<link rel="icon" href="data:," />{frame}')
    address = serve(static_site(tmp_path))
    page = open_page(address)
    assert plays(page.frames[1], PACK)
    publish(REORDERED)
    come_back_until(page, lambda: plays(page.frames[1], REORDERED))

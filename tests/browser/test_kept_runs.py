"""A run is kept by the browser, through reloads, other tabs and a studio that is really stopped."""

import contextlib
import re
import shutil
import subprocess
import sys
import urllib.request

import httpx
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from levelsmith import dungeon, puzzle
from levelsmith.game import SHORT_TOMB
from levelsmith.studio.worlds.dungeon.codes import code_of
from levelsmith.themes.sources import BUILT_IN
from tests.browser import seals
from tests.browser.conftest import PATIENCE, block_storage, press
from tests.browser.test_seals import SMALL, placed, sealed_flow, use, walk_to_the_pedestal
from tests.browser.tomb_game.player import TINY, click, expect_phase, query_of, step

CELLAR = "/dungeon/play?seed=1&stepped&set=rooms=3&set=floors=1&set=way_in=false&set=creatures=0"
# A run is under way after a minute.
MINUTE = "async () => { for (let turn = 0; turn < 7; turn++) await tomb.step(300) }"
DATABASE = """new Promise((done) => {
    indexedDB.open("levelsmith-runs").onsuccess = ({ target }) => done(target.result);
})"""


class Studio:
    """The command itself, which comes back on the port that it first had."""

    def __init__(self, *options):
        self.options, self.port = options, "0"

    def start(self):
        command = [sys.executable, "-m", "levelsmith", "studio", "--no-browser", *self.options]
        self.process = subprocess.Popen(
            [*command, "--port", self.port], stdout=subprocess.PIPE, text=True
        )
        self.address, self.port = re.search(
            r"(http://[\d.]+:(\d+))", self.process.stdout.readline()
        ).groups()

    def kill(self):
        self.process.kill()
        self.process.communicate()


@pytest.fixture
def own_studio(browser, tmp_path):
    """A studio with a theme of its own, and a page that may fail to reach it."""
    theme = shutil.copytree(BUILT_IN / "crypt", tmp_path / "vaults") / "theme.toml"
    studio = Studio("--theme", str(theme.parent))
    studio.start()
    with contextlib.closing(browser.new_context(base_url=studio.address, viewport=TINY)) as context:
        context.set_default_timeout(PATIENCE)
        try:
            yield studio, context.new_page(), theme
        finally:
            studio.kill()


def resume(page):
    expect_phase(page, "menu")
    page.click("#enter")
    expect_phase(page, "playing")


def walk(page, ticks, key="w"):
    page.keyboard.down(key)
    step(page, ticks)
    page.keyboard.up(key)
    return state_of(page)


def state_of(page):
    expect(page.locator("body")).to_have_attribute("data-phase", re.compile("menu|playing"))
    state = page.evaluate("tomb.state()")
    return {name: state[name] for name in state.keys() - {"events", "dropped", "nearby"}}


def wait_for_shelf(page, *ticks):
    """Until the browser holds runs of just these lengths."""
    script = f"""async () => {{
        const entries = (await {DATABASE}).transaction("entries").objectStore("entries").getAll();
        await new Promise((done) => {{ entries.onsuccess = done }});
        return entries.result.map((each) => Math.round(each.seconds * 30));
    }}"""
    for _ in range(500):
        if (kept := sorted(page.evaluate(script))) == sorted(ticks):
            return
        page.wait_for_timeout(20)
    raise AssertionError(f"the browser holds runs of {kept} ticks")


def map_of(page):
    address = page.evaluate("tomb.draw(), document.querySelector('#map').toDataURL()")
    with urllib.request.urlopen(address) as file:
        return np.asarray(Image.open(file), int)


def test_runs_outlive_a_killed_studio_with_its_upload_and_say_when_a_theme_has_changed(own_studio):
    studio, page, theme = own_studio
    image = b"P2 2 2 255\n9 9\n9 9\n"
    upload = httpx.post(f"{studio.address}/api/heightmaps", content=image, trust_env=False)
    digest = upload.json()["digest"]
    page.goto(f"/pyramid/play?seed=7&stepped&at=3&heightmap={digest}{query_of(SHORT_TOMB)}")
    resume(page)
    page.evaluate("tomb.look(1, -0.9)")
    assert len(click(page, 70)["hotbar"]) > 1
    before, drawn = state_of(page), map_of(page)
    wait_for_shelf(page, 70)

    studio.kill()
    expect(page.get_by_role("alert")).to_contain_text("Reconnecting")
    studio.start()
    expect(page.locator("#remark")).to_be_visible()
    expect(page.locator("#remark")).to_contain_text("Your run goes on from where it was, at 0:02")
    assert state_of(page) == before
    resume(page)
    # Inks that are laid in another order blend differently along their edges.
    assert (np.abs(map_of(page) - drawn).max(axis=2) > 100).mean() < 0.001
    assert (drawn[..., 3] > 0).mean() > 0.02
    assert step(page, 1)["aim"] == before["aim"], "the view is as it was"

    wait_for_shelf(page, 71)
    page.goto(CELLAR)
    resume(page)
    before = walk(page, 8)
    wait_for_shelf(page, 71, 8)

    def reload_with(text):
        def version():
            return page.request.get("/api/dungeon/theme").json()["version"]

        old = version()
        theme.write_text(text)
        while version() == old:
            page.wait_for_timeout(20)
        page.reload()

    original = theme.read_text()
    reload_with(original.replace('floor = "flagstone"', 'floor = "slate"'))
    assert state_of(page)["eye"] == before["eye"]
    reload_with(original.replace('section = "arched"', 'section = "square"'))
    expect(page.get_by_role("alert")).to_contain_text("This dungeon has changed")
    reload_with(original)
    assert state_of(page) == before
    reload_with(original.replace('section = "arched"', 'section = "square"'))
    press(page, "Start afresh")
    assert state_of(page)["tick"] == 0
    wait_for_shelf(page, 71, 8)


def test_two_tabs_a_visit_and_starting_over_each_touch_only_their_own_run(open_page):
    first = open_page(CELLAR, viewport=TINY)
    resume(first)
    first.evaluate(MINUTE)
    wait_for_shelf(first, 2100)
    second = first.context.new_page()
    second.goto(CELLAR)
    assert state_of(second) == state_of(first)
    resume(second)
    ahead, behind = walk(first, 5), walk(second, 7, "s")
    wait_for_shelf(first, 2105, 2107)
    for page, state in ((first, ahead), (second, behind)):
        page.reload()
        assert state_of(page) == state

    second.goto(f"{CELLAR}&at=1")
    assert state_of(second)["tick"] == 0
    expect(second.locator("#remark")).to_contain_text("another run in this dungeon")
    step(second, 3)
    wait_for_shelf(first, 2105, 2107, 3)
    second.close()

    press(first, "Start over")
    press(first, "Cancel")
    press(first, "Start over")
    first.get_by_role("dialog").get_by_role("button", name="Start over").click()
    wait_for_shelf(first, 2107, 3)
    assert state_of(first)["tick"] == 0

    first.goto("/dungeon/play")
    expect(first.locator("#last-run")).to_contain_text("1:10 played")
    first.get_by_role("button", name="Forget").first.click()
    first.get_by_role("dialog").get_by_role("button", name="Forget").click()
    wait_for_shelf(first, 2107)
    press(first, "Continue")
    expect(first.locator("#remark")).to_contain_text("at 1:10")


def test_a_full_shelf_loses_no_run_under_way_and_a_damaged_save_is_told_of(open_page):
    page = open_page(CELLAR, viewport=TINY)
    resume(page)
    page.evaluate(MINUTE)
    wait_for_shelf(page, 2100)
    page.evaluate(f"""async () => {{
        const writing = (await {DATABASE}).transaction(["entries", "parts"], "readwrite");
        const entries = writing.objectStore("entries");
        entries.getAll().onsuccess = ({{ target: {{ result: [run] }} }}) => {{
            for (let id = 0; id < 19; id++) entries.put({{ ...run, id: `${{id}}`, level: "" }});
            writing.objectStore("parts").put({{ id: run.id, name: "player", text: "[" }});
        }};
        await new Promise((done) => {{ writing.oncomplete = done }});
    }}""")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("The saved run is damaged")
    press(page, "Start afresh")
    resume(page)
    step(page, 1)
    expect(page.locator("#unkept")).to_contain_text("You have 20 others under way")
    wait_for_shelf(page, *[2100] * 20)

    other = page.context.new_page()
    other.goto("/dungeon/play")
    other.get_by_role("button", name="Forget").first.click()
    other.get_by_role("dialog").get_by_role("button", name="Forget").click()
    wait_for_shelf(page, *[2100] * 19)
    before = walk(page, 4)
    expect(page.locator("#unkept")).to_be_hidden()
    page.reload()
    assert state_of(page) == before


def test_blocked_storage_is_told_of_and_the_run_still_outlives_its_connection(open_page):
    def prepare(page):
        block_storage(page)
        page.add_init_script("""window.WebSocket = class extends WebSocket {
            constructor(address) { super(address); window.socket = this }
        }""")

    page = open_page(CELLAR, viewport=TINY, prepare=prepare)
    expect(page.locator("#unkept")).to_contain_text("does not let this page store data")
    resume(page)
    before = walk(page, 6)
    page.evaluate("socket.close()")
    expect_phase(page, "menu")
    assert state_of(page) == before


def test_an_open_puzzle_is_open_again_with_its_pieces_where_they_were_laid(open_page):
    flow = sealed_flow(puzzle.generate(4, 4, moves="flip", seed=3))
    path = f"/dungeon/play?seed=1&stepped&flow={code_of(flow)}"
    page = open_page(path, viewport=SMALL, reduced_motion="reduce")
    resume(page)
    walk_to_the_pedestal(page, dungeon.create_world(1, flow=flow))
    use(page)
    seals.lay_pieces(page, most=1)
    wait_for_shelf(page, state_of(page)["tick"])
    page.reload()
    resume(page)
    expect(placed(page)).to_have_count(1)

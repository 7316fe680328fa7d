"""The tomb game. With `&stepped` the clock stands still, so each test steps it and draws it."""

import io
import itertools
import math
import re
import time
import urllib.request

import numpy as np
import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect

from levelsmith import pyramid
from levelsmith.game import SEALED_TOMB, SHORT_TOMB, TICKS_PER_SECOND, Game
from levelsmith.game.body import middle_of
from levelsmith.game.kit import Creatures
from levelsmith.game.player import REACH
from levelsmith.game.rays import angles_to, cast, direction_of
from levelsmith.quest.looks import item_color
from levelsmith.voxel.box import FACINGS
from tests.browser.conftest import block_storage
from tests.serving import running_studio

SMALL = {"width": 480, "height": 320}
# Frames are drawn in software, and those of the real clock should come quickly.
TINY = {"width": 240, "height": 160}
SHRINE = """
import numpy as np
from levelsmith import pyramid
from levelsmith.voxel import Material, Sculpture

JADE = Material("jade", "#3fa57a", "bricks", resistance=8)
idol = Sculpture(height=2)
idol.box((4, 0, 0), (12, 32, 16), "#3fa57a")
IDOL = idol.prop("jade_idol", host="jade")


@pyramid.room(weight=100)
def shrine(room, painter):
    x, y, z = room.center
    painter.box(room.core.layers(y - 1, y), JADE)
    painter.prop(IDOL, room.center)
    painter.mark("idol", (x - 2, y, z), facing=np.array([1, 0]), top="gilded", age=np.int64(3))
"""


@pytest.fixture(scope="module")
def places():
    return pyramid.create_world(7, SEALED_TOMB).places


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


def pixels(page, **clip):
    return np.asarray(Image.open(io.BytesIO(page.screenshot(clip=clip))).convert("RGB"), int)


def mean_color(page, **clip):
    return pixels(page, **clip).mean(axis=(0, 1))


def wait_until(page, holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        page.wait_for_timeout(10)


def ticks_within(game, seconds):
    before = game.tick
    time.sleep(seconds)
    return game.tick - before


def teleport(page, place):
    page.evaluate("(place) => tomb.teleport(place)", place)
    expect_phase(page, "playing")


def cell_of(state):
    x, y, z = map(math.floor, state["eye"])
    return x, y - 1, z


def stand_facing(page, game, cell, target):
    game.teleport(cell)
    aim = angles_to(game.player.eye, middle_of(target))
    page.evaluate("(aim) => tomb.look(...aim)", list(aim))
    return step(page, 1)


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
    expect(page.locator("#storey")).to_have_text(f"Floor {places[index_of(places, 'room')].floor}")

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
    page.get_by_role("button", name="Go on").click()
    expect(page.locator("#seed")).not_to_have_text("7")
    seed = page.locator("#seed").text_content()
    assert page.url.endswith(f"?stepped&seed={seed}")
    page.get_by_role("button", name="Enter the tomb").click()
    expect_phase(page, "playing")
    expect(page.locator("#seed")).to_be_visible()
    assert step(page, 1)["tick"] == 1


def test_the_grotto_can_be_seen_and_a_teleport_past_its_door_is_no_win(open_page, places):
    page = enter(open_page, f"&at={index_of(places, 'vault_door')}")
    click(page, 1)
    expect(page.locator("#hint")).to_have_text("Needs 20 gold. Bring 20 more")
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


def test_mined_gold_outlives_a_reload_and_pays_the_way_to_a_win(open_page):
    settings = {**SHORT_TOMB, "gold.door_price": 1}
    game = Game(pyramid.create_world(7, settings), [])
    number, aim = gold_in_reach(game)
    page = enter(open_page, f"&at={number}{query_of(settings)}")
    page.evaluate("(aim) => tomb.look(...aim)", aim)
    assert click(page, 60)["gold"]

    # The tab's history names the run once the browser has stored it.
    page.wait_for_function("() => history.state?.run")
    page.reload()
    page.get_by_role("button", name="Resume").click()
    teleport(page, index_of(game.world.places, "vault_door"))
    step(page, 10)
    assert click(page, 1)["opened"] == ["vault_door"]
    page.keyboard.down("w")
    step(page, 20)
    expect(page.locator("#win-title")).to_have_text("The vault is yours")


def test_the_inspector_teleports_the_player_into_its_own_tomb(open_page, places):
    page = open_page(f"/pyramid?seed=7{query_of(SEALED_TOMB)}", viewport=SMALL, has_touch=True)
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


def test_the_hotbar_holds_every_kind_and_the_map_and_a_teleport_show_the_stairs(
    open_page, places, games
):
    page = enter(open_page, f"&at={index_of(places, 'descent')}")
    [game] = games
    for material in [each for each in game.ground.materials if each.firm][:10]:
        game.player.give(material.name)
    step(page, 1)
    assert game.player.look[0] > 0.5, "the first flight leads east"
    assert game.player.look[1] < -0.2
    slots = page.locator("#hotbar li")
    expect(slots.nth(10)).to_be_in_viewport(ratio=1)
    for key, slot in (("2", 1), ("2", 10), ("2", 1), ("1", 0), ("1", 9)):
        page.keyboard.press(key)
        expect(slots.nth(slot)).to_have_attribute("aria-current", "true")
    page.mouse.wheel(0, 100)
    expect(slots.nth(10)).to_have_attribute("aria-current", "true")
    page.evaluate("tomb.look(0, -0.6)")
    assert click(page, 1, "right")["hotbar"][10][1] == 0
    expect(slots.nth(10)).to_have_class("spent")

    page.keyboard.press("m")
    page.evaluate("tomb.draw()")
    legend = page.get_by_text("Stairs down")
    expect(legend).to_be_visible()
    ink = ImageColor.getrgb(legend.evaluate("(it) => it.style.getPropertyValue('--swatch')"))
    assert (pixels(page, **page.locator("#map").bounding_box()) == ink).all(axis=2).sum() > 50


def test_a_plugin_s_room_material_prop_and_place_can_be_played(open_page, serve, games, tmp_path):
    plugin = tmp_path / "shrine.py"
    plugin.write_text(SHRINE)
    studio = serve(running_studio([plugin]))
    page = open_page(f"{studio}/pyramid/play?seed=7&stepped", viewport=SMALL)
    page.get_by_role("button", name=re.compile("^Shrine")).click()
    expect_phase(page, "menu")
    page.get_by_role("button", name=re.compile("^Idol")).click()
    page.click("#enter")
    expect_phase(page, "playing")
    [game] = games
    step(page, 1)
    expect(page.locator("#aimed")).to_have_text("Jade idol")

    page.keyboard.press("n")
    cell = tuple(click(page, 1)["aim"]["cell"])
    left = np.count_nonzero(game.ground.model(cell).cells)
    assert 1000 < left < 8 * 16 * 16, "it is the idol that is chipped, and no cube"
    page.evaluate("tomb.look(0, -1.5), tomb.step(1)")
    expect(page.locator("#aimed")).to_have_text("Jade")

    def floor():
        page.wait_for_function("() => tomb.complete()")
        page.evaluate("tomb.look(0, -1.5), tomb.draw(0)")
        return pixels(page, x=180, y=110, width=120, height=20)[..., 1].ravel()

    page.add_style_tag(content="#hud { opacity: 0 }")
    page.evaluate("tomb.draw(5)")
    whole, shapes = floor(), page.evaluate("tomb.shapes().length")
    step(page, 4)
    click(page, 1)
    page.wait_for_function("(had) => tomb.shapes().length > had", arg=shapes)
    assert np.corrcoef(whole, floor())[0, 1] > 0.9, "a chipped block keeps its pattern"

    page.keyboard.press("n")
    click(page, 80)
    expect(page.locator("#hotbar li").nth(1)).to_have_attribute("aria-label", "Jade")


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


def test_a_seal_names_its_key_which_is_drawn_mapped_carried_and_opens_it(open_page, games):
    page = enter(open_page, query_of(SHORT_TOMB | {"seals.count": 1}))
    page.emulate_media(reduced_motion="reduce")
    [game] = games
    game.component(Creatures).clear()
    [key] = [each for each in game.quest.pickups if each.source == "pedestal"]
    seal = next(each for each in game.quest.gates if each.needs == key.item)
    name, color = key.item.replace("_", " "), item_color(game.world.palette, key.item)

    sill = game.ground.solid_cells(seal.box.layers(seal.lo[1], seal.lo[1] + 1))
    beside_seal, behind_that = next(
        ((x + dx, y, z + dz), (x + 3 * dx, y, z + 3 * dz))
        for x, y, z in sill
        for dx, dz in FACINGS
        if not game.ground.is_solid(x + dx, y, z + dz)
    )

    def is_on_the_map():
        page.evaluate("tomb.draw()")
        with urllib.request.urlopen(
            page.locator("#map").evaluate("(map) => map.toDataURL()")
        ) as file:
            shown = np.asarray(Image.open(file).convert("RGB"))
        return (shown == ImageColor.getrgb(color)).all(axis=2).sum() > 100

    def picture():
        page.wait_for_function("() => tomb.complete()")
        page.evaluate("tomb.draw(5), document.getAnimations().forEach((each) => each.finish())")
        return pixels(page, x=200, y=110, width=80, height=50)

    stand_facing(page, game, beside_seal, seal.lo)
    expect(page.locator("#hint")).to_have_text(f"Needs the {name}")
    stand_facing(page, game, behind_that, seal.lo)
    page.keyboard.press("m")
    assert is_on_the_map()
    page.keyboard.press("m")

    x, y, z = key.position
    stand_facing(page, game, (x, y, z + 2), key.position)
    expect(page.locator("#hint")).to_have_text(f"Walk up to take the {name}")
    page.add_style_tag(content="#hint, #aimed { opacity: 0 }")
    with_key = picture()

    def changed_pixels():
        return (np.abs(picture() - with_key).max(axis=2) > 60).sum()

    assert changed_pixels() < 20, "only specks of dust move while the key waits"
    stand_facing(page, game, key.position, key.position)
    expect(page.locator("#keys li")).to_have_text(name.capitalize())
    expect(page.locator("#keys path")).to_have_attribute("fill", color)
    stand_facing(page, game, (x, y, z + 2), key.position)
    assert changed_pixels() > 100, "the key has gone"

    assert stand_facing(page, game, beside_seal, seal.lo)["opened"] == [seal.id]
    stand_facing(page, game, behind_that, seal.lo)
    page.keyboard.press("m")
    assert not is_on_the_map()

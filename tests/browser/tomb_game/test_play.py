"""Walking, mining, building and opening gates in the tomb game."""

import itertools
import urllib.request

import numpy as np
from PIL import Image, ImageColor
from playwright.sync_api import expect

from levelsmith import pyramid
from levelsmith.game import SHORT_TOMB, Game
from levelsmith.game.body import middle_of
from levelsmith.game.kit import Creatures
from levelsmith.game.player import REACH
from levelsmith.game.rays import angles_to, cast, direction_of
from levelsmith.quest.looks import item_color
from levelsmith.voxel.box import FACINGS
from tests.browser.tomb_game.player import (
    cell_of,
    click,
    enter,
    expect_phase,
    index_of,
    pixels,
    query_of,
    step,
    teleport,
)


def mean_color(page, **clip):
    return pixels(page, **clip).mean(axis=(0, 1))


def stand_facing(page, game, cell, target):
    game.teleport(cell)
    aim = angles_to(game.player.eye, middle_of(target))
    page.evaluate("(aim) => tomb.look(...aim)", list(aim))
    return step(page, 1)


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

import re
import shlex
import tomllib
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from levelsmith import pyramid
from levelsmith.voxel import load
from tests.serving import CHOKED_ROOMS, running_studio, studio_with_plugin
from tests.studio.worlds.cellar import studio_with_cellars

SMALL = "/pyramid?seed=7&set=shape.height=64"
WITH_ROOMS = "/pyramid?seed=7&set=shape.height=72"
QUICK = {"reduced_motion": "reduce", "viewport": {"width": 1000, "height": 600}}


def built(page):
    expect(page.locator("#verdict")).to_have_text("Playable")
    expect(page.locator("#status")).to_be_hidden()
    expect(page.locator("#view")).to_have_attribute("aria-busy", "false")


def first_map(page):
    return page.locator("#maps canvas").first.evaluate("(canvas) => canvas.toDataURL()")


def downloaded(page, label):
    with page.expect_download() as download:
        page.locator("#downloads").get_by_role("button", name=label, exact=True).click()
    return download.value.path()


def test_steering_the_view(open_page):
    page, world = open_page(SMALL, **QUICK), pyramid.create_world(7, {"shape": {"height": 64}})
    view = page.locator("#view")
    built(page)
    expect(page.locator("#maps button")).to_have_count(len(world.plan.floors))
    moves = len(pyramid.place_graph(world.whole()).route) - 1
    expect(page.locator("#proof")).to_contain_text(f"The vault is {moves} moves")

    stairs = [place.position for place in world.places if place.kind == "stair"]
    for stair in [*stairs, stairs[0]]:
        page.locator("#features").get_by_role("button", name="Stair").click()
        expect(view).to_have_attribute("data-target", ",".join(map(str, stair)))
    cut = str(world.plan.floors[0] + 4)
    page.locator("#cut").fill(cut)
    expect(view).to_have_attribute("data-cut", cut)
    with_route = first_map(page), view.screenshot()
    page.get_by_label("Draw the route").uncheck()
    built(page)
    assert first_map(page) != with_route[0]
    assert view.screenshot() != with_route[1]

    dressed = int(view.get_attribute("data-triangles"))
    page.get_by_label("Earlier phase").click()
    expect(page.locator("#phase-text")).to_have_text("8 of 9 · Lights")
    page.wait_for_function(
        "(most) => document.querySelector('#view').dataset.triangles < most", arg=dressed
    )
    before = view.screenshot()
    view.drag_to(view, source_position={"x": 50, "y": 150}, target_position={"x": 200, "y": 160})
    built(page)
    assert view.screenshot() != before


def test_a_slider_redraws_the_maps_and_the_link_and_files_follow(open_page):
    page = open_page(SMALL, **QUICK)
    page.get_by_label("Draw the route").uncheck()
    expect(page.locator("#command")).to_contain_text("--seed 7")
    before, held = first_map(page), []
    page.route("**/maps?*complexity=0.1&*", lambda route: held.append(route))
    with page.expect_request("**/maps?*complexity=0.1&*"):
        page.get_by_label("Maze complexity slider").fill("0.1")
    page.get_by_label("Maze complexity slider").fill("1")
    held[0].continue_()
    expect(page.locator("#command")).to_contain_text("--set floors.complexity=1 ")
    expect(page).to_have_url(re.compile(r"set=floors.complexity=1&generator=1$"))
    after = first_map(page)
    assert after != before
    assert tomllib.loads(downloaded(page, "Settings").read_text())["floors"]["complexity"] == 1
    world = pyramid.create_world(7, {"shape": {"height": 64}, "floors": {"complexity": 1}})
    assert np.array_equal(load(downloaded(page, ".npz")).voxels, world.whole().voxels)

    page.reload()
    page.get_by_label("Draw the route").uncheck()
    expect(page.locator("#command")).to_contain_text("--set floors.complexity=1 ")
    expect(page.get_by_label("Maze complexity", exact=True)).to_have_value("1")
    assert first_map(page) == after


def test_a_typed_seed_stays_exact_text(open_page):
    page = open_page(SMALL, **QUICK)
    expect(page.get_by_label("Seed")).to_have_value("7")
    for seed in ("<img src=x onerror=alert(1)>", "9007199254740993", "a&set=b %3D+#"):
        page.get_by_label("Seed").fill(seed)
        page.keyboard.press("Enter")
        expect(page.locator("#command")).to_contain_text(f"--seed {shlex.quote(seed)} ")
        page.wait_for_url(lambda url, seed=seed: parse_qs(urlsplit(url).query)["seed"] == [seed])
        assert page.locator("img").count() == 0


def test_refusals_another_version_and_a_heightmap(open_page, tmp_path):
    page = open_page(f"{SMALL}&generator=0", refusals=True, **QUICK)
    expect(page.locator("#warning")).to_contain_text("generator version 0")
    leaves = {name for name, _ in pyramid.Settings.fields()} - {"generator", "terrain.heightmap"}
    ids = page.locator(".field label").evaluate_all("(all) => all.map((each) => each.htmlFor)")
    assert sorted(ids) == sorted(leaves)

    price = page.get_by_label("Door price", exact=True)
    price.fill("99")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("gold.door_price is 99")
    expect(price).to_have_attribute("aria-invalid", "true")
    page.get_by_label("Door price slider").fill("20")
    expect(page.locator("#problem")).to_be_hidden()
    expect(page.locator("#warning")).to_be_hidden()

    Image.linear_gradient("L").point(lambda shade: shade // 8).save(tmp_path / "slope.png")
    page.locator("#heightmap").set_input_files(tmp_path / "slope.png")
    expect(page).to_have_url(re.compile("heightmap=[0-9a-f]{64}"))
    expect(page.locator("#command")).to_contain_text("terrain.heightmap=")
    built(page)
    assert Image.open(downloaded(page, "Heightmap")).size == (256, 256)


def test_a_failed_proof_lists_its_faults_and_goes_to_them(open_page):
    world = pyramid.create_world(7, {"shape": {"height": 64}})
    region = world.whole()
    region.voxels[world.plan.door.slices(region.origin)] = 0
    verdict = pyramid.check(region)
    page = open_page("/", **QUICK)
    answer = {**verdict.as_json(), "command": None, "goal": "vault", "route": []}
    page.route("**/proof?*", lambda route: route.fulfill(json=answer))
    page.goto(SMALL)
    expect(page.locator("#verdict")).to_have_text("Fails")
    expect(page.locator("#status")).to_be_hidden()
    fault = verdict.failures[0]
    page.get_by_role("button", name=fault.problem).first.click()
    expect(page.locator("#view")).to_have_attribute("data-target", ",".join(map(str, fault.cell)))


def test_with_a_plugin_an_unplayable_tomb_shows_and_downloads_only_when_asked(
    open_page, serve, tmp_path
):
    address = serve(studio_with_plugin(tmp_path, CHOKED_ROOMS))
    page = open_page(address + WITH_ROOMS, refusals=True, **QUICK)
    expect(page.locator("#verdict")).to_have_text("Fails")
    expect(page.locator("#status")).to_be_hidden()
    expect(page.locator("#features")).to_contain_text("Choked room")
    expect(page.locator("#command")).to_contain_text("my room.py' --unproved")
    page.get_by_role("button", name=".npz").click()
    notice = page.get_by_role("alert")
    expect(notice).to_contain_text(page.locator("#proof button").first.text_content())
    with page.expect_download() as download:
        notice.get_by_role("button", name="Download the .npz all the same").click()
    assert not pyramid.check(load(download.value.path()))
    expect(notice).to_have_count(0)


def test_on_a_phone_a_feature_comes_into_view_and_back_undoes_a_reset(open_page):
    page = open_page(SMALL, reduced_motion="reduce", viewport={"width": 390, "height": 600})
    page.get_by_role("button", name="Enlarge").click()
    page.get_by_role("button", name="Bridge").click()
    expect(page.locator("#view")).to_be_in_viewport(ratio=0.9)
    page.get_by_role("button", name="Reset settings").click()
    expect(page).to_have_url(re.compile(r"seed=7&generator=1$"))
    page.go_back()
    expect(page.get_by_label("Height", exact=True)).to_have_value("64")


def test_the_command_is_copied_and_back_undoes_a_random_seed(open_page):
    page = open_page(SMALL, permissions=["clipboard-read", "clipboard-write"], **QUICK)
    command = page.locator("#command")
    expect(command).to_contain_text("--seed 7 --set")
    page.get_by_role("button", name="Copy").click()
    expect(page.locator("#copy")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == command.text_content()
    page.get_by_role("button", name="Random").click()
    expect(command).not_to_contain_text("--seed 7 --set")
    page.go_back()
    expect(command).to_contain_text("--seed 7 --set")


def slow_click(page, target):
    """As a hand does it, which leaves the page time to move between the press and the release."""
    target.hover()
    page.mouse.down()
    page.wait_for_timeout(150)
    page.mouse.up()


def test_the_first_click_after_typing_counts(open_page):
    permissions = ["clipboard-read", "clipboard-write"]
    page = open_page(SMALL, refusals=True, permissions=permissions, **QUICK)
    price = page.get_by_label("Door price", exact=True)
    built(page)
    place = page.locator("#copy").bounding_box()
    price.fill("21")
    with page.expect_download(timeout=20_000) as download:
        slow_click(page, page.get_by_role("button", name="Settings", exact=True))
    assert tomllib.loads(download.value.path().read_text())["gold"]["door_price"] == 21
    assert page.locator("#copy").bounding_box() == place

    price.fill("22")
    slow_click(page, page.locator("#copy"))
    expect(page.locator("#copy")).to_have_text("Copied")
    assert "gold.door_price=22 " in page.evaluate("navigator.clipboard.readText()")

    price.fill("99")
    slow_click(page, page.get_by_role("button", name="Reset settings"))
    expect(page).to_have_url(re.compile(r"seed=7&generator=1$"))


def test_a_visit_is_marked_and_the_view_follows_a_tomb_that_moves(open_page):
    world = pyramid.create_world(7, {"shape": {"height": 72}})
    x, y, z = next(each.position for each in world.places if each.data.get("room_kind") == "hall")
    page, held = open_page("/", **QUICK), []
    view, pin = page.locator("#view"), page.locator("#pin")
    page.route("**/scene?*", lambda route: held.append(route), times=1)
    with page.expect_request("**/scene?*"):
        page.goto(WITH_ROOMS)
    # This press comes before the meshes do.
    page.locator("#features").get_by_role("button", name=re.compile("^Hall")).click()
    held[0].continue_()
    expect(view).to_have_attribute("data-target", f"{x},{y},{z}")
    expect(pin).to_have_text("Hall")
    expect(pin).to_be_visible()
    expect(page.locator("#maps [aria-current]")).to_have_count(1)
    label, canvas = pin.bounding_box(), view.bounding_box()
    middles = [box["x"] + box["width"] / 2 for box in (label, canvas)]
    assert middles[0] == pytest.approx(middles[1], abs=1)

    cut = int(page.locator("#cut").input_value())
    page.get_by_text("All settings").click()
    page.get_by_text("Terrain", exact=True).click()
    page.get_by_label("Level", exact=True).fill("200")
    page.keyboard.press("Enter")
    expect(view).to_have_attribute("data-target", f"{x},{y + 200},{z}")
    expect(view).to_have_attribute("data-cut", str(cut + 200))
    expect(pin).to_be_hidden()


def test_a_misspelt_setting_is_removed_alone(open_page):
    page = open_page(f"{SMALL}&set=shape.hieght=80&set=decor.density", refusals=True, **QUICK)
    for stray in ("decor.density", "shape.hieght=80"):
        expect(page.locator("#problem")).to_contain_text(stray.partition("=")[0])
        assert page.locator("[aria-invalid][id='shape.height']").count() == 0
        page.get_by_role("button", name=f"Remove {stray}").click()
    expect(page).to_have_url(re.compile(r"seed=7&set=shape.height=64&generator=1$"))
    expect(page.locator("#problem")).to_be_hidden()


def test_the_height_slider_ends_where_the_studio_stops(open_page):
    page = open_page(f"{SMALL}&set=shape.above_ground=150", refusals=True, **QUICK)
    slider = page.get_by_label("Height slider", exact=True)
    expect(slider).to_have_attribute("min", "182")
    expect(slider).to_have_attribute("max", "280")


def test_an_error_ends_with_its_cause(open_page):
    page = open_page(SMALL, refusals=True, **QUICK)
    built(page)

    def refuse_once(route):
        page.route(f"**/{route}?*", lambda it: it.fulfill(status=429, json=busy), times=1)

    busy = {"detail": "Too much is waiting"}
    error = page.get_by_text(busy["detail"]).locator("visible=true")
    refuse_once("settings.toml")
    page.get_by_role("button", name="Settings", exact=True).click()
    expect(error).to_be_visible()
    downloaded(page, "Settings")
    expect(error).to_be_hidden()

    refuse_once("section")
    page.locator("#cut").fill("-10")
    expect(error).to_be_visible()
    page.locator("#cut").fill("-11")
    expect(error).to_be_hidden()

    refuse_once("maps")
    page.get_by_label("Ruin slider").fill("0.2")
    expect(error).to_be_visible()
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(error).to_be_hidden()


def test_a_raw_file_in_metres_is_uploaded_given_a_range_and_downloaded(open_page, tmp_path):
    metres = 300 + np.add.outer(np.arange(65), 2 * np.arange(65)).astype("<u2")
    (tmp_path / "valley.r16").write_bytes(metres.tobytes())
    (tmp_path / "torn.r16").write_bytes(b"cut short")
    page = open_page(SMALL, refusals=True, **QUICK)
    page.get_by_text("Heightmap", exact=True).first.click()
    assert ".r16" in page.locator("#heightmap").get_attribute("accept").split(",")
    page.locator("#heightmap").set_input_files(tmp_path / "torn.r16")
    expect(page.get_by_role("alert")).to_contain_text("torn.r16")
    page.locator("#heightmap").set_input_files(tmp_path / "valley.r16")
    expect(page.get_by_role("alert")).to_contain_text("terrain.heightmap_range=[300,492]")
    page.get_by_label("Heightmap range").fill("[300,900]")
    page.keyboard.press("Enter")
    expect(page.locator("#command")).to_contain_text("heightmap_range=[300,900]")
    expect(page.get_by_role("alert")).to_have_count(0)
    assert np.array_equal(Image.open(downloaded(page, "Heightmap")), metres)


def test_seals_are_set_and_their_keys_and_gates_are_shown(open_page):
    page = open_page("/pyramid?seed=7&set=shape.height=80", **QUICK)
    expect(page.get_by_label("Seals slider")).to_have_attribute("max", "2")
    page.get_by_label("Seals slider").fill("1")
    world = pyramid.create_world(7, {"shape": {"height": 80}, "seals": {"count": 1}})
    [key] = [each for each in world.quest.pickups if each.item == "ruby_key"]
    page.get_by_role("button", name="Ruby key: 1 pickup").click()
    expect(page.locator("#view")).to_have_attribute("data-target", ",".join(map(str, key.position)))
    expect(page.locator("#badges [fill='#d1283c']").first).to_be_visible()
    has_ruby = """(canvases) => canvases.some((canvas) => new Uint32Array(canvas.getContext("2d")
        .getImageData(0, 0, canvas.width, canvas.height).data.buffer).includes(0xff3c28d1))"""
    assert page.locator("#maps canvas").evaluate_all(has_ruby)


def test_another_generator_has_the_same_page_and_a_failure_shows_its_play(open_page, serve):
    address = serve(studio_with_cellars())
    page = open_page(f"{address}/cellar?seed=1&set=blue_key_room=2", **QUICK)
    expect(page.get_by_role("heading", level=1)).to_have_text("Cellar")
    steps = page.locator(".play").first.get_by_role("button")
    expect(steps).to_have_text(["Take the red key", "Open red door"])
    steps.first.click()
    expect(page.locator("#view")).to_have_attribute("data-target", "2,-7,2")
    expect(page.locator("#legend")).to_contain_text("Play")
    for absent in ("#walk", "#heightmap-group", "#phase"):
        expect(page.locator(absent)).to_be_hidden()
    page.get_by_text("All settings").click()
    page.get_by_label("Blue key room slider").fill("0")
    built(page)


def test_a_plugins_material_is_in_the_form(open_page, serve):
    address = serve(running_studio([Path(__file__).parents[2] / "examples/locked_rooms.py"]))
    page = open_page(address + SMALL, **QUICK)
    for group in ("All settings", "Materials", "Jade"):
        page.get_by_text(group, exact=True).click()
    color = page.locator("[id='materials.jade.color']")
    expect(color).to_have_value("#3fa57a")
    with page.expect_response("**/plan?*jade*") as plan:
        color.fill("#112233")
    colors = {each["name"]: each["color"] for each in plan.value.json()["materials"]}
    assert colors["jade"] == "#112233"


def test_unknown_names_in_the_address_are_told_and_so_is_where_to_paste(open_page):
    page = open_page(f"{SMALL}&exterior.ruin=0.9&<b>sed=3", **QUICK)
    expect(page.locator("#ignored")).to_contain_text("“exterior.ruin”, “<b>sed”")
    page.get_by_role("button", name="Apply exterior.ruin=0.9").click()
    expect(page).to_have_url(re.compile(r"set=exterior.ruin=0.9&generator=1&%3Cb%3Esed=3$"))
    page.get_by_role("button", name="Remove <b>sed=3").click()
    expect(page.locator("#ignored")).to_be_hidden()

    downloaded(page, ".schem")
    expect(page.locator("#download-advice")).to_contain_text("Paste the .schem standing at y")
    downloaded(page, "Settings")
    expect(page.locator("#download-advice")).to_be_hidden()

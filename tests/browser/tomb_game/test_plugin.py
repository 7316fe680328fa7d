"""A plugin's work, as the tomb game draws it and lets it be changed."""

import re

import numpy as np
from playwright.sync_api import expect

from tests.browser.tomb_game.player import SMALL, click, expect_phase, pixels, step
from tests.serving import running_studio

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

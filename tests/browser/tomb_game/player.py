"""Playing the tomb game. With `&stepped` the clock stands still, so tests step it and draw it."""

import io
import math
import time

import numpy as np
from PIL import Image
from playwright.sync_api import expect

SMALL = {"width": 480, "height": 320}
# Frames are drawn in software, and those of the real clock should come quickly.
TINY = {"width": 240, "height": 160}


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


def wait_until(page, holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        page.wait_for_timeout(10)


def teleport(page, place):
    page.evaluate("(place) => tomb.teleport(place)", place)
    expect_phase(page, "playing")


def cell_of(state):
    x, y, z = map(math.floor, state["eye"])
    return x, y - 1, z


def query_of(settings):
    return "".join(f"&set={key}={value}" for key, value in settings.items())

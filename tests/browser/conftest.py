"""Chromium, driven by Playwright. It draws in software, so wait on state, never on time."""

import contextlib
import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from levelsmith.game import Game
from levelsmith.studio.play import api as play_api

FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--enable-unsafe-swiftshader",
]
# The first request of a run may wait for kernels to compile.
PATIENCE = 120_000


def block_storage(page):
    """As a browser does when site data is switched off."""
    page.add_init_script("""for (const name of ["localStorage", "indexedDB"])
        Object.defineProperty(window, name, {
            get() { throw new DOMException("Access is denied", "SecurityError") },
        })""")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def launch(playwright):
    names = ("chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    assert path, "install Chromium, or set CHROMIUM to its path"
    return playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def games(monkeypatch):
    """The studio's games as they begin, to be watched while their page can tell nothing."""
    begun = []

    def begin(*arguments):
        begun.append(Game(*arguments))
        return begun[-1]

    monkeypatch.setattr(play_api, "Game", begin)
    return begun


@pytest.fixture
def serve():
    """Start a test's own server. It outlasts the pages, which may still be sending requests."""
    with contextlib.ExitStack() as servers:
        yield servers.enter_context


@pytest.fixture
def open_page(browser, studio, serve):
    """Open a path of the studio in a new profile. A console error fails the test.

    A test that causes a refusal on purpose passes `refusals=True`. `prepare` gets the page first.
    """
    contexts, errors = [], []

    def opened(path, refusals=False, prepare=None, **options):
        def heard(message):
            if message.type == "error" and not (refusals and "status of 4" in message.text):
                errors.append(message.text)

        options = {"viewport": {"width": 1200, "height": 760}, **options}
        contexts.append(browser.new_context(base_url=studio, **options))
        contexts[-1].set_default_timeout(PATIENCE)
        page = contexts[-1].new_page()
        page.on("console", heard)
        page.on("pageerror", lambda error: errors.append(str(error)))
        if prepare:
            prepare(page)
        page.goto(path)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert errors == []

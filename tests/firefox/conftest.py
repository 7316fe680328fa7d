"""Debian's Firefox, driven by Mozilla's Marionette: `make test-firefox`.

Firefox calls home, so these tests run only where there is no network but loopback. It gets a
virtual screen, on which Mesa draws WebGL in software.
"""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from marionette_driver.marionette import Marionette
from mozprofile import Profile

from tests.firefox.tab import PATIENCE, Tab

PREFERENCES = {
    "devtools.console.stdout.content": True,
    "devtools.console.stdout.chrome": False,
    "ui.prefersReducedMotion": 1,
    "webgl.force-enabled": True,
    "browser.download.folderList": 2,
}
SCREEN = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"]
# An exception that a page did not catch, or what it gave to console.error.
PAGE_ERROR = re.compile(r"^JavaScript error: (?:http|file|blob):.*|^console\.error: [(\"].*", re.M)


def has_routes():
    _heading, *routes = Path("/proc/net/route").read_text().splitlines()
    return bool(routes)


@pytest.fixture(scope="session")
def display():
    with subprocess.Popen(SCREEN, stdout=subprocess.PIPE, text=True) as screen:
        yield ":" + screen.stdout.readline().strip()
        screen.terminate()


@pytest.fixture(scope="session")
def home(tmp_path_factory):
    """It holds Firefox's profile, log and downloads."""
    return tmp_path_factory.mktemp("firefox")


@pytest.fixture(scope="session")
def firefox(display, home):
    assert not has_routes(), "run these tests without a network, as `make test-firefox` does"
    program = os.environ.get("FIREFOX") or shutil.which("firefox-esr")
    assert program, "install firefox-esr, or set FIREFOX to a Firefox's path"
    preferences = PREFERENCES | {"browser.download.dir": str(home / "downloads")}
    profile = Profile(str(home / "profile"), preferences=preferences, restore=False)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DISPLAY", display)
        patch.setenv("HOME", str(home))
        patch.delenv("WAYLAND_DISPLAY", raising=False)
        driver = Marionette(
            bin=program,
            app_args=["--width", "1280", "--height", "900"],
            gecko_log=str(home / "log"),
            profile=profile,
            startup_timeout=PATIENCE,
        )
    try:
        driver.start_session()
        yield driver
    finally:
        driver.cleanup()


@pytest.fixture
def tab(firefox, home, tmp_path):
    """An error in a page fails the test. How the page ended is kept as `last.png`."""
    log = home / "log"
    earlier = len(log.read_text(errors="replace"))
    opened = Tab(firefox, home / "downloads")
    yield opened
    opened.picture().save(tmp_path / "last.png")
    firefox.navigate("about:blank")
    assert PAGE_ERROR.findall(log.read_text(errors="replace")[earlier:]) == []

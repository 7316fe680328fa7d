"""Runs an exported world on a real server, alone or with the real client, in a network of its own.

The client binds every address, so both run where there is nothing but loopback.
"""

import contextlib
import json
import os
import subprocess
import time
import zipfile
from pathlib import Path

from PIL import ImageGrab

import levelsmith
from benchmarks.luanti import SERVER
from levelsmith.export.voxels.luanti.nodes import offset_of
from tests.system_packages import UNPACKED

CLIENT = Path(os.environ.get("LUANTI_CLIENT", UNPACKED / "minetest/usr/games/minetest"))

_PORT = 30000
_OWN_NETWORK = ["unshare", "--user", "--map-root-user", "--net"]
_WITH_LOOPBACK = ["sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
_SETTINGS = f"""
bind_address = 127.0.0.1
ipv6_server = false
server_announce = false
port = {_PORT}
update_last_checked = disabled
enable_remote_media_server = false
update_information_url =
serverlist_url =
contentdb_url =
enable_sound = false
keymap_dig = KEY_KEY_X
fps_max = 20
fps_max_unfocused = 20
enable_clouds = false
dedicated_server_step = 0.05
"""


def unpacked(level, folder):
    """The folder of the level's world, as a user gets it from the zip."""
    levelsmith.save(level, folder / "world.zip", format="luanti-world")
    with zipfile.ZipFile(folder / "world.zip") as archive:
        archive.extractall(folder / "worlds")
    [world] = (folder / "worlds").iterdir()
    return world


def cells_in(region, cells):
    """As the runtime counts them."""
    return [dict(zip("xyz", offset_of(cell, region.box), strict=True)) for cell in cells]


def add_probe(world, helper, script="", **given):
    """A mod that runs one of the Lua files here and then the script, both of which see `given`."""
    probe = world / "worldmods/probe"
    probe.mkdir(exist_ok=True)
    (probe / "mod.conf").write_text("name = probe\ndepends = levelsmith_world\n")
    (probe / "given.json").write_text(json.dumps(given))
    sources = [Path(__file__).with_name(name).read_text() for name in ("probe.lua", helper)]
    (probe / "init.lua").write_text("\n".join([*sources, script]))


def _start_server(world):
    assert SERVER.exists(), "install minetest-server, or set LUANTI_SERVER"
    (world / "server.conf").write_text(_SETTINGS)
    options = ["--world", world, "--config", world / "server.conf", "--logfile", ""]
    with (world / "server.log").open("w") as log:
        return subprocess.Popen(
            [*_OWN_NETWORK, *_WITH_LOOPBACK, SERVER, *options],
            env={**os.environ, "HOME": str(world)},
            stdout=log,
            stderr=log,
        )


def _check_log(world):
    log = (world / "server.log").read_text()
    assert "ERROR" not in log, log
    assert "WARNING" not in log, log


def ask(world, script, **given):
    """What the script answers. It runs as a coroutine, with the puppets of `puppets.lua`."""
    add_probe(world, "puppets.lua", f"begin(function()\n{script}\nend)", **given)
    with _ended(_start_server(world)) as server:
        server.wait(120)
    _check_log(world)
    return json.loads((world / "answer.json").read_text())


@contextlib.contextmanager
def _ended(process):
    try:
        yield process
    finally:
        process.kill()
        process.wait()


class Player:
    """Holds down the keys that `guide.lua` asks for. The server only turns the player's head."""

    def __init__(self, world, display):
        self.world, self._display, self._held, self._orders = world, display, set(), 0

    def xdotool(self, *arguments):
        subprocess.run(["xdotool", *arguments], env={**os.environ, "DISPLAY": self._display})

    def status(self):
        _check_log(self.world)
        path = self.world / "status.json"
        return json.loads(path.read_text()) if path.exists() else {}

    def wait_for(self, is_wanted, seconds=120):
        deadline = time.monotonic() + seconds
        while not is_wanted(status := self.status()):
            assert time.monotonic() < deadline, status
            self.hold(status.get("keys") or [])
            time.sleep(0.02)
        self.hold([])
        return status

    def hold(self, keys):
        changes = [("keyup", key) for key in self._held - set(keys)]
        changes += [("keydown", key) for key in set(keys) - self._held]
        if changes:
            self.xdotool(*(word for change in changes for word in change))
        self._held = set(keys)

    def order(self, **order):
        """Returns whether a status is one that shows the order as carried out."""
        self._orders += 1
        (self.world / "draft.json").write_text(json.dumps({"number": self._orders, **order}))
        (self.world / "draft.json").replace(self.world / "order.json")
        return lambda status: status.get("done") == self._orders

    def walk(self, cells):
        return self.wait_for(self.order(walk=cells))

    def screenshot(self):
        return ImageGrab.grab(xdisplay=self._display)


@contextlib.contextmanager
def playing(world, width=320, height=240, settings="viewing_range = 20"):
    assert CLIENT.exists(), "unpack Debian's minetest, or set LUANTI_CLIENT"
    add_probe(world, "guide.lua")
    size = f"screen_w = {width}\nscreen_h = {height}\n"
    (world / "client.conf").write_text(f"{_SETTINGS}{size}{settings}\n")
    screen = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", f"{width}x{height}x24"]
    with contextlib.ExitStack() as stack:
        quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        xvfb = stack.enter_context(subprocess.Popen(screen, **quiet))
        # If it were killed, it would leave its socket behind.
        stack.callback(xvfb.terminate)
        display = ":" + xvfb.stdout.readline().strip()
        server = stack.enter_context(_ended(_start_server(world)))
        player = Player(world, display)
        player.wait_for(bool)
        same_network = ["nsenter", f"--target={server.pid}", "--user", "--net"]
        options = ["--address", "127.0.0.1", "--port", str(_PORT), "--name", "player", "--go"]
        options += ["--config", world / "client.conf", "--logfile", ""]
        client = subprocess.Popen(
            [*same_network, "--preserve-credentials", CLIENT, *options],
            env={**os.environ, "HOME": str(world), "DISPLAY": display},
            stdout=subprocess.DEVNULL,
            stderr=stack.enter_context((world / "client.log").open("w")),
        )
        stack.enter_context(_ended(client))
        player.wait_for(lambda status: "cell" in status)
        player.xdotool("search", "--name", "Minetest|Luanti", "windowfocus")
        yield player

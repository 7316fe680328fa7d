"""Times Luanti's C++ map generator (v7, with caves, dungeons, decorations and biomes)."""

import os
import re
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

from tests.system_packages import UNPACKED

_ROOT = UNPACKED / "minetest-server" if (UNPACKED / "minetest-server").is_dir() else Path("/")
# Debian's command of the same name is a wrapper that listens on every address.
SERVER = Path(os.environ.get("LUANTI_SERVER", _ROOT / "usr/lib/minetest/minetestserver"))
GAME = Path(os.environ.get("LUANTI_GAME", "/usr/share/games/minetest/games/minetest_game"))

_LUA_MAP_HOOKS = ("dungeon_loot", "fireflies", "butterflies")
_CHUNKS_PER_MAPCHUNK = 125

_CONFIG = """
bind_address = 127.0.0.1
ipv6_server = false
server_announce = false
port = {port}
mg_name = v7
mg_flags = caves, dungeons, decorations, biomes, nolight, noores
fixed_map_seed = {seed}
num_emerge_threads = 1
"""

# One node of each 80-cube mapchunk, from y -192 to 47, makes the server generate all of it.
_TIMING_MOD = """
minetest.after(0.5, function()
  local asked, done, start = 0, 0, os.clock()
  for x = 0, 3 do for z = 0, 3 do for y = -2, 0 do
    local node = {x = 80 * x, y = 80 * y, z = 80 * z}
    asked = asked + 1
    minetest.emerge_area(node, node, function()
      done = done + 1
      if done == asked then
        minetest.log("action", "timed " .. done .. " in " .. os.clock() - start)
        minetest.request_shutdown()
      end
    end)
  end end end
end)
"""


def chunks_per_cpu_second(seed: int) -> float:
    """How many 16-cube chunks one emerge thread makes in a second of CPU time."""
    if not SERVER.exists():
        raise SystemExit(f"There is no {SERVER}: install minetest-server, or set LUANTI_SERVER.")
    with tempfile.TemporaryDirectory() as folder:
        world, config = Path(folder, "world"), Path(folder, "server.conf")
        shutil.copytree(GAME, world / "game", ignore=shutil.ignore_patterns(*_LUA_MAP_HOOKS))
        (world / "worldmods/timing").mkdir(parents=True)
        (world / "worldmods/timing/init.lua").write_text(_TIMING_MOD)
        (world / "worldmods/timing/mod.conf").write_text("name = timing\n")
        (world / "world.mt").write_text("gameid = game\nbackend = dummy\n")
        config.write_text(_CONFIG.format(port=_free_port(), seed=seed))
        log = subprocess.run(
            [SERVER, "--world", world, "--config", config, "--logfile", ""],
            env={**os.environ, "HOME": folder},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=120,
        ).stdout
    timed = re.search(r"timed (\d+) in ([\d.]+)", log)
    if not timed:
        raise SystemExit(f"Luanti did not finish:\n{log}")
    return int(timed[1]) * _CHUNKS_PER_MAPCHUNK / float(timed[2])


def _free_port() -> int:
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]

"""Runs a real Luanti server on loopback, with our mod and a script. As a program, it lists the
game's nodes for `luanti_blocks.txt`."""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from benchmarks.luanti import GAME, SERVER, _free_port

MOD = Path(__file__).parents[2] / "integrations/luanti/levelsmith"

_CONFIG = """
bind_address = 127.0.0.1
ipv6_server = false
server_announce = false
port = {port}
mg_name = {mapgen}
fixed_map_seed = 1
"""

_PRELUDE = """
local world = minetest.get_worldpath()
local function answer(value)
  minetest.safe_file_write(world .. "/answer.json", minetest.write_json(value))
  minetest.request_shutdown()
end
"""

_LIST_NODES = """
local lines = {}
for name, node in pairs(minetest.registered_nodes) do
  local shape = not node.walkable and "open" or node.drawtype == "normal" and "cube" or "solid"
  if node.liquidtype ~= "none" then shape = node.groups.lava and "lava" or "water" end
  local turns = node.paramtype2 == "facedir" or node.paramtype2 == "wallmounted"
  table.insert(lines, name .. " " .. shape .. (turns and " " .. node.paramtype2 or ""))
end
answer(lines)
"""


def serve(world, script, mapgen="singlenode"):
    """What the script passes to `answer`. It runs once the server is up."""
    assert SERVER.exists(), "install minetest-server, or set LUANTI_SERVER"
    shutil.copytree(GAME, world / "game")
    shutil.copytree(MOD, world / "worldmods/levelsmith")
    probe = world / "worldmods/probe"
    probe.mkdir()
    (probe / "mod.conf").write_text("name = probe\ndepends = levelsmith\n")
    (probe / "init.lua").write_text(f"{_PRELUDE}minetest.after(0, function()\n{script}\nend)")
    (world / "world.mt").write_text("gameid = game\nbackend = dummy\n")
    (world / "server.conf").write_text(_CONFIG.format(port=_free_port(), mapgen=mapgen))
    log = subprocess.run(
        [SERVER, "--world", world, "--config", world / "server.conf", "--logfile", ""],
        env={**os.environ, "HOME": str(world)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=120,
    ).stdout
    assert "ERROR" not in log, log
    return json.loads((world / "answer.json").read_text())


def node_lines(world):
    return sorted(serve(world, _LIST_NODES))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print("# Minetest Game 5.6.1 and our mod: name, shape, and the kind of facing.")
        print("# Listed by `python -m tests.readers.luanti_server`.")
        print(*node_lines(Path(folder)), sep="\n")

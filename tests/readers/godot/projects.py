"""An exported project, with a script that plays it by keys alone."""

import json
import shutil
import zipfile
from pathlib import Path

import levelsmith
from tests.readers.godot.walking import godot

WON = "You have won! Press R to play again"


def unpack(level, folder):
    levelsmith.save(level, folder / "project.zip", "godot")
    with zipfile.ZipFile(folder / "project.zip") as archive:
        archive.extractall(folder)
    shutil.copy(Path(__file__).with_name("play.gd"), folder)


def bring_gold_to_the_start(folder):
    """The route makes no detour for gold, though a gate on it may ask for some."""
    file = folder / "levelsmith/level.json"
    level = json.loads(file.read_text())
    for pickup in level["pickups"]:
        if pickup["source"] == "vein":
            pickup["position"] = level["start"]
    file.write_text(json.dumps(level))


def played(folder, *arguments, **program):
    """The cells `reached`, the last `feet`, and the `lines` that the HUD showed."""
    godot(folder, "played.json", *arguments, "--fixed-fps", "60", "--script", "play.gd", **program)
    return json.loads((folder / "played.json").read_text())

"""Starting a theme of one's own: a short commented file and a texture, which work at once."""

import collections
import io
import os
from pathlib import Path

import numpy as np
from PIL import Image

from levelsmith.core.errors import InputError, quoted, suggestion
from levelsmith.core.files import PathLike, safe_writes, user_path
from levelsmith.themes.furniture import rows_of
from levelsmith.themes.loading import load_theme
from levelsmith.themes.sources import THEME_FILE, built_in_themes
from levelsmith.themes.theme import Theme
from levelsmith.voxel.colors import rgb

_TEXTURE_FILE = "glazed_tile.png"
_TEXT = """\
# Write only what differs from this theme. `levelsmith theme show {parent}` names what it holds.
extends = "{parent}"

# A material. Its image covers one face of a voxel; paint over it, or name another.
[materials.glazed_tile]
texture = "{texture}"
minecraft = "cyan_glazed_terracotta"
luanti = "wool:cyan"

# What is built of which material. Others are wall, floor, ceiling, trim and stair.
[roles]
door = "glazed_tile"

# A kind of room. In place of `exactly`, a `weight` says how common it is.
[kinds.glazed_hall]
exactly = 1
size = [11, 15]
shapes = ["rectangle"]  # Or round, cross, cave.
ceilings = ["vaulted"]  # Or flat, double.
features = ["water"]    # Or pillars, gallery, sunken, chasm, lava.
roles = {{ trim = "glazed_tile", pillar = "glazed_tile" }}
loot = 2
furniture = [
  {{ at = "head", props = "{lamp} {first} {lamp}" }},
  {{ at = "bays", props = ["{first}", "{second}"] }},
  {{ at = "corners", props = "{lamp}" }},
]

# Loot. Depth runs from 0 at the start to 1 at the goal, and the count grows with it.
[loot.turquoise]
depth = [0.2, 1]
count = [1, 4]
weight = 3
"""
# The top left quarter of the tile, which is mirrored both ways.
_QUARTER = "jjjjjjjj jddddddd jdwwbbbg jdwbbbgw jdbbbgww jdbbgwwd jdbgwwdd jdgwwddg"
_GLAZES = {"j": "#1d3440", "d": "#1f5f80", "b": "#2c94a0", "w": "#dfeee6", "g": "#dcae48"}


def start_theme(folder: PathLike, extends: str = "crypt") -> list[Path]:
    """Write a new theme into a folder, and give its files. No file is ever replaced."""
    if extends not in built_in_themes():
        advice = suggestion(extends, built_in_themes())
        raise InputError(f"there is no built-in theme {quoted(extends)}; {advice}")
    home = user_path(folder)
    if home.suffix.lower() == ".toml" or home.is_file():
        raise InputError(f"{home} is a file's name; name a folder for the theme")
    files = {home / THEME_FILE: _text_for(load_theme(extends)), home / _TEXTURE_FILE: _tile()}
    for path in files:
        if os.path.lexists(path):
            raise InputError(f"{path} is there already, and is kept; name another folder")
    home.mkdir(parents=True, exist_ok=True)
    with safe_writes() as draft_for:
        for path, content in files.items():
            with draft_for(path) as file:
                file.write(content)
    return list(files)


def _text_for(parent: Theme) -> bytes:
    """Its room is furnished with the props that the parent most often stands against a wall."""
    rules = [rule for kind in parent.kinds.values() for rule in kind.furniture if rule.at == "bays"]
    rows = [row for rule in rules for group in rule.props for row in rows_of(group)]
    props = parent.props.tables
    standing = {name for name, prop in props.items() if prop.support == "floor" and not prop.light}
    uses = collections.Counter(each.prop for row in rows for each in row if each.prop in standing)
    (first, _), (second, _) = uses.most_common(2)
    lamp = parent.definition.lamp or second
    names = {"parent": parent.name, "texture": _TEXTURE_FILE}
    return _TEXT.format(**names, lamp=lamp, first=first, second=second).encode()


def _tile() -> bytes:
    quarter = np.array([[rgb(_GLAZES[each]) for each in row] for row in _QUARTER.split()], np.uint8)
    file = io.BytesIO()
    Image.fromarray(np.pad(quarter, ((0, 8), (0, 8), (0, 0)), "symmetric")).save(file, "PNG")
    return file.getvalue()

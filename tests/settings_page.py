"""Makes docs/reference/settings.md from the settings models: `python -m tests.settings_page`."""

import json
import textwrap
from pathlib import Path

from levelsmith import dungeon, puzzle, pyramid
from levelsmith.core.settings import limits

PAGE = Path(__file__).parents[1] / "docs/reference/settings.md"

_INTRODUCTION = """# Settings

This page is made from the models that validate settings. An unknown key is an error that suggests
the nearest one.

## The pyramid

Give them in a TOML or JSON file (`--settings FILE`), singly (`--set floors.complexity=0.8`), or
to `pyramid.create_world` as a dictionary. `levelsmith pyramid settings` prints them as TOML.
"""
_MATERIALS = """### Materials

Each has `materials.NAME.color`, as `"#rrggbb"`, and so do a plugin's. Those that can be mined have
`materials.NAME.resistance`, the hits that it takes, from 1 to 200. Props keep their own colours.
`levelsmith pyramid settings` prints the defaults. The names are:
"""
_DUNGEONS = """## Dungeons

These are given in the same ways, and `levelsmith dungeon settings` prints them. `rooms`, `floors`,
`locks`, `theme` and `flow` also have options of their own.
"""
_PUZZLES = """## Block puzzles

These are the options of `levelsmith puzzle generate`, and the arguments of `puzzle.generate`.
"""


def table(*rows):
    head, *body = ("| " + " | ".join(row) + " |" for row in rows)
    return "\n".join([head, "|" + "---|" * len(rows[0]), *body]) + "\n"


def settings_table(model):
    rows = [("Setting", "Default", "Range", "Meaning")]
    for name, field in model.fields():
        if not name.startswith("materials."):
            unset = field.is_required() or field.default is None
            default = "" if unset else f"`{json.dumps(field.default)}`"
            ends = " to ".join(f"{end:,}" for end in limits(field))
            rows.append((f"`{name}`", default, ends, field.description))
    return table(*rows)


def page():
    materials = ", ".join(f"`{name}`" for name in pyramid.Settings().materials.model_dump())
    parts = [_INTRODUCTION, settings_table(pyramid.Settings), _MATERIALS]
    parts += [textwrap.fill(materials, 100) + ".\n"]
    parts += [_DUNGEONS, settings_table(dungeon.Settings), _PUZZLES]
    return "\n".join([*parts, settings_table(puzzle.Settings)])


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8", newline="\n")

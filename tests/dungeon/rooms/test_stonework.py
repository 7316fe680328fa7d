"""Corbelled ceilings, friezes, drifts, and columns that stretch."""

import random

import pytest

from levelsmith import InputError
from levelsmith.dungeon.rooms.room import Design
from levelsmith.themes import load_theme
from tests.dungeon.rooms.single_rooms import built, room_of

TEMPLE = """
extends = "crypt"

[props.column]
size = [1, 3, 1]
support = "none"
stretches = true
shapes = [{ tiers = [[7, 16, "#111111"], [5, 16, "#222222"], [8, 16, "#333333"]] }]

[kinds.temple]
corbelled = true
frieze = "marble"
wear = 0
furniture = [{ at = "centre", props = "column" }]

[kinds.buried]
drifts = true
paving = "plain"
inlay = "ochre_tile"
"""


def theme_of(folder, text=TEMPLE):
    (folder / "temple.toml").write_text(text)
    return load_theme(folder / "temple.toml")


def columns_of(theme, kind, ceiling):
    """What is in each column of a room, from the floor up, by its place from a corner."""
    design = Design(theme.kinds[kind], "rectangle", ceiling, None, (15, 15))
    room = room_of(design, random.Random(1), doorways=1, has_tier_above=True)
    region, _ = built(room, theme, creatures=0, loot=0)
    x, _, z = room.space.lo
    return {
        (east, south): [
            region.material((x + east, room.y + up, z + south)).name for up in range(13)
        ]
        for east in range(-1, 16)
        for south in range(-1, 16)
    }


def test_a_corbelled_ceiling_rises_in_steps_over_two_friezes(tmp_path):
    columns = columns_of(theme_of(tmp_path), "temple", "double")
    steps = [columns[inset, 5][8:] for inset in range(4)]
    assert [each.count("air") for each in steps] == [1, 2, 3, 4]
    assert steps[0][1:] == ["limestone", "dark_stone", "limestone", "vaulting"]
    assert [up for up, name in enumerate(columns[-1, 5]) if name == "marble"] == [3, 7]


@pytest.mark.parametrize(("ceiling", "height"), [("flat", 6), ("double", 12)])
def test_a_column_reaches_the_ceiling(tmp_path, ceiling, height):
    middle = columns_of(theme_of(tmp_path), "temple", ceiling)[7, 7]
    assert middle[: height + 1] == ["column_prop"] * height + ["vaulting"]


def test_only_the_shaft_of_a_column_repeats(tmp_path):
    column = theme_of(tmp_path).props.stretched("column", 2)
    assert [int(piece.model.cells.max()) for piece in column.pieces] == [1, 2, 2, 2, 3]
    with pytest.raises(InputError, match=r"stretches: it needs size = \[1, 3, 1\]"):
        theme_of(tmp_path, TEMPLE.replace("[1, 3, 1]", "[1, 4, 1]"))


def test_drifts_are_one_step_high_and_leave_the_middle_free(tmp_path):
    columns = columns_of(theme_of(tmp_path), "buried", "flat")
    heaped = [place for place, column in columns.items() if column[0] == "ochre_tile"]
    assert len(heaped) > 20
    assert (7, 7) not in heaped
    assert all(column[1] != "ochre_tile" for column in columns.values())

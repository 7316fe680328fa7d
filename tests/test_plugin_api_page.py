"""The plugin API's page names all that plugins are given, each thing in its own section."""

import dataclasses
import inspect
import re
from pathlib import Path

import pytest

from levelsmith import dungeon, pyramid, voxel

PAGE = (Path(__file__).parents[1] / "docs/reference/plugin-api.md").read_text("utf-8")

# These are for programs that make and check levels, and not for plugins.
FOR_CALLERS = {
    "GENERATOR", "GENERATOR_VERSION", "Settings", "load_settings", "create_world", "PyramidWorld",
    "DungeonWorld", "check", "check_seeds", "require_playable", "Verdict", "Failure", "search",
    "measure", "Match", "place_graph", "PlaceGraph", "campaign", "CampaignLevel", "minutes",
    "load_flow",
}  # fmt: skip
# These are the engine's own working parts.
FOR_THE_ENGINE = {
    dungeon: {"Room"},
    pyramid.Site: {"drafts", "outside_works"},
    pyramid.Plan: {"causeway", "grid_radius", "outside_works", "seals", "sealed_floors", "storeys"},
}
SECTIONS = {
    voxel.Box: "Cells, turns and boxes",
    voxel.Painter: "The painter",
    voxel.Material: "Materials and items",
    voxel.Item: "Materials and items",
    voxel.Sculpture: "Props",
    voxel.Walk: "Testing with `Walk`",
    voxel.DetailGenerator: "A world of your own",
    pyramid.Room: "A tomb's `Room`",
    pyramid.Floor: "`Floor`",
    pyramid.Site: "A tomb's `Site` and `Plan`",
    pyramid.Plan: "A tomb's `Site` and `Plan`",
    dungeon.Site: "Dungeons",
    dungeon.BuiltRoom: "`BuiltRoom`",
}


def section(title):
    """The text under a heading, with its subsections."""
    heading = re.search(rf"^(#+) {re.escape(title)}\n", PAGE, re.M)
    return re.split(rf"^#{{1,{len(heading[1])}}} ", PAGE[heading.end() :], flags=re.M)[0]


def code_in(text):
    return " ".join(re.findall(r"`([^`]+)`", re.sub(r"```.*?```", "", text, flags=re.S)))


def missing(names, text):
    return set(names) - set(re.findall(r"\w+", code_in(text)))


def members(owner):
    ours = [each for each in owner.__mro__ if each.__module__.startswith("levelsmith")]
    names = {name for each in ours for name in vars(each)} | {*getattr(owner, "_fields", ())}
    if dataclasses.is_dataclass(owner):
        names |= {field.name for field in dataclasses.fields(owner)}
    return {name for name in names if not name.startswith("_")} - FOR_THE_ENGINE.get(owner, set())


@pytest.mark.parametrize("module", [voxel, pyramid, dungeon], ids=lambda module: module.__name__)
def test_every_exported_name_is_there(module):
    names = set(module.__all__) - FOR_CALLERS - FOR_THE_ENGINE.get(module, set())
    assert missing(names, PAGE) == set()


@pytest.mark.parametrize(
    "owner", SECTIONS, ids=lambda owner: f"{owner.__module__}.{owner.__name__}"
)
def test_every_field_and_method_is_there_with_its_arguments(owner):
    text = section(SECTIONS[owner])
    if owner is voxel.Painter:
        text += section("A world of your own")
    assert missing(members(owner), text) == set()
    calls = re.sub(r"(?<=\w)=(\(.*?\)|[^,)]*)|\*", "", code_in(text))  # Without defaults.
    for name in members(owner):
        if inspect.isroutine(method := getattr(owner, name, None)) and callable(method):
            arguments = [each for each in inspect.signature(method).parameters if each != "self"]
            assert f"{name}({', '.join(arguments)})" in calls


def test_every_field_of_a_dungeons_room_is_there():
    fields = []

    @dungeon.feature
    def look(site, painter):
        fields.extend(name for name in vars(site.rooms[site.flow.start]) if name[0] != "_")

    assert dungeon.create_world(7, {"rooms": 2, "floors": 1, "locks": 0}, plugins=[look]).quest
    assert "progress" in fields
    assert missing(fields, section("`BuiltRoom`")) == set()

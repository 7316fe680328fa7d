"""Plugins, heightmaps, and the examples that show them."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import trimesh
from PIL import Image

from levelsmith import InputError, pyramid
from levelsmith.voxel import CARVE, Box, Dunes, Heightmap, Material, TerrainSettings, World, replace

EXAMPLES = Path(__file__).parents[2] / "examples"
LIBRARY = EXAMPLES / "library_room.py"
SMALL = ["--set", "shape.height=80"]


def test_the_example_room_is_short_and_reaches_the_exports(levelsmith_command, tmp_path):
    assert len(LIBRARY.read_text().splitlines()) < 40
    outputs = ["-o", "a.npz", "-o", "a.glb", "-o", "a.png"]
    done = levelsmith_command(
        "pyramid", "generate", "--seed", 7, "--plugin", LIBRARY, *SMALL, *outputs
    )
    assert done.returncode == 0, done.stderr
    meta = json.loads(str(np.load(tmp_path / "a.npz")["meta"]))
    assert "library" in [marker.get("room_kind") for marker in meta["markers"]]
    assert [plugin["name"] for plugin in meta["plugins"]] == ["library_room.py"]
    assert any("scroll_rack" in name for name in trimesh.load(tmp_path / "a.glb").geometry)


def test_workers_check_with_the_plugin_and_a_failure_exits_with_1(levelsmith_command, tmp_path):
    batch = ["pyramid", "check", "--seeds", "0..3", "--workers", 2, *SMALL]
    assert levelsmith_command(*batch, "--plugin", LIBRARY).returncode == 0
    (tmp_path / "cave_in.py").write_text(
        "from levelsmith import pyramid\n"
        "@pyramid.feature('dressing')\n"
        "def cave_in(site, painter):\n"
        "    painter.box(site.plan.burial_chamber, 'rubble')\n"
    )
    done = levelsmith_command(*batch, "--plugin", "cave_in.py")
    assert done.returncode == 1
    assert done.stdout.count("the burial chamber, cell (0, ") >= 4
    assert "0 of 4 tombs" in done.stdout


def test_the_seal_plugs_a_plugins_carve_and_the_liner_faces_it():
    @pyramid.floor_feature("interior")
    def window(floor, painter):
        x, y, z = floor.box.hi[0] - 1, floor.y + 1, floor.plan.center[1]
        painter.box(Box((x, y, z), (x + 40, y + 1, z + 1)), CARVE)

    world = pyramid.create_world(7, plugins=[window])
    tomb, y = world.whole(), world.plan.floors[2] + 1
    half = world.plan.half_at(y)
    assert pyramid.check(tomb)
    assert [tomb.material((half - depth, y, 0)).name for depth in (4, 3, 2, 1)] == [
        "air", "casing", "casing", "air",
    ]  # fmt: skip
    assert tomb.material((half + 5, y + 1, 0)).name == "masonry"


def test_a_plugins_own_marks_are_proved():
    @pyramid.room
    def shrine(room, painter):
        painter.mark("idol", np.array(room.center))
        painter.mark("torch", room.center)

    world = pyramid.create_world(7, plugins=[shrine])
    assert "idol" in [place.kind for place in world.places]
    assert {failure.rule for failure in pyramid.check(world).failures} == {"torch"}


def test_a_plugin_brings_its_own_material():
    jade = Material("jade", "#3fa57a")

    @pyramid.feature("dressing")
    def jade_floor(site, painter):
        painter.box(site.plan.box((0, site.plan.chamber_y, 5), (0, site.plan.chamber_y, 5)), jade)

    world = pyramid.create_world(7, plugins=[jade, jade_floor])
    assert world.whole().material((0, world.plan.chamber_y, 5)).name == "jade"


def with_feature(draw):
    return pyramid.create_world(
        1, {"shape.height": 64}, plugins=[pyramid.feature("dressing")(draw)]
    )


def test_a_feature_shows_in_the_corners_of_the_whole_box_however_they_are_asked_for():
    def beacons(site, painter):
        (x0, y0, z0), (x1, y1, z1) = site.bounds.grown(8, 8, 8)
        for cell in ((x0, y0, z0), (x1 - 1, y1 - 1, z1 - 1), (x0 + 9, y1 - 12, z0 + 9)):
            painter.box(Box.spanning(cell, cell), "gold")
            painter.mark("beacon", cell)

    world = with_feature(beacons)
    whole = world.whole()
    cells = [marker.position for marker in whole.markers if marker.kind == "beacon"]
    assert len(cells) == 3
    for cell in cells:
        for region in (whole, world.region(*Box.spanning(cell, cell))):
            assert region.material(cell).name == "gold"
            assert ("beacon", cell, {}) in region.markers


@pytest.mark.parametrize(
    ("verb", "draw"),
    [
        ("paints", lambda painter, cell: painter.box(Box.spanning(cell, cell), "gold")),
        ("paints", lambda painter, cell: painter.box(Box.spanning(cell, cell), CARVE)),
        ("paints", lambda painter, cell: painter.paste(cell, np.ones((1, 1, 1), np.uint8))),
        ("puts a prop", lambda painter, cell: painter.hang("torch", cell, 0)),
        ("marks a place", lambda painter, cell: painter.mark("camp", cell)),
    ],
)
def test_a_feature_out_in_the_desert_is_refused(verb, draw):
    def outpost(site, painter):
        draw(painter, (site.bounds.hi[0] + 8, 0, 0))

    with pytest.raises(InputError, match=rf"feature outpost {verb} from \(73, 0, 0\) .* desert"):
        with_feature(outpost).region((200, 0, 0), (201, 1, 1))


def test_a_room_or_a_floor_that_reaches_into_the_desert_is_refused():
    def tunnel(part, painter):
        painter.box(part.box.grown(300, 0, 0), CARVE)

    for plugin in (pyramid.room(tunnel, weight=100), pyramid.floor_feature("interior")(tunnel)):
        with pytest.raises(InputError, match="out in the desert"):
            pyramid.create_world(1, {"shape.height": 64}, plugins=[plugin]).whole()


def test_a_feature_may_name_a_larger_box_if_it_changes_nothing_out_there():
    def gilded_with_a_skylight(site, painter):
        painter.box(site.bounds.grown(99, 99, 99), replace("casing", "gold"))
        painter.box(site.plan.box((0, site.plan.ground_y, 0), (0, 500, 0)), CARVE)

    world = with_feature(gilded_with_a_skylight)
    whole = world.whole()
    assert not (whole.voxels == world.palette.value("casing")).any()
    assert whole.material(world.plan.at(0, world.plan.apex_y, 0)).name == "air"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def broken(:", "SyntaxError.*line 2"),
        ("1 / 0", "line 2: ZeroDivisionError"),
        ("x = 1", "defines no room"),
        ("@pyramid.feature('dresing')\ndef a(site, painter): pass", "did you mean dressing"),
        ("@pyramid.room()\ndef hall(room, painter): pass", "both named hall"),
        ("@pyramid.feature\ndef a(site, painter): pass", "needs its phase"),
        ("@pyramid.room(9)\ndef a(room, painter): pass", "weight=..."),
        ("@pyramid.room(weight=lambda d: None)\ndef a(room, painter): pass", "weight of a is None"),
        (
            "@pyramid.room\ndef a(room, painter):\n painter.box(room.core, 'gld')",
            "line 4: .*gold",
        ),
        (
            "@pyramid.floor_feature('interior')\ndef a(floor, painter):\n"
            " painter.box(floor.box.grown(0, 40, 0), 'air')",
            "must keep from",
        ),
    ],
)
def test_a_faulty_plugin_is_explained(tmp_path, source, message):
    (tmp_path / "faulty.py").write_text(f"from levelsmith import pyramid\n{source}\n")
    with pytest.raises(InputError, match=message):
        pyramid.create_world(1, plugins=[tmp_path / "faulty.py"]).whole()


def test_a_plugin_imports_the_file_beside_it(tmp_path):
    (tmp_path / "my_gems.py").write_text("GREEN = '#3fa57a'")
    (tmp_path / "jade.py").write_text(
        "from levelsmith.voxel import Material\nfrom my_gems import GREEN\n"
        "JADE = Material('jade', GREEN)"
    )
    before = sys.path.copy()
    world = pyramid.create_world(1, plugins=tmp_path / "jade.py")
    assert {each.name: each.color for each in world.palette.materials}["jade"] == "#3fa57a"
    assert sys.path == before


def test_a_room_given_directly_needs_its_mark_but_no_list():
    def cell(room, painter):
        pass

    with pytest.raises(InputError, match="the plugin cell is no file, room"):
        pyramid.create_world(1, plugins=[cell])
    world = pyramid.create_world(1, plugins=pyramid.room(cell, weight=100))
    assert pyramid.measure(world, ["rooms.cell"])["rooms.cell"] > 0


def test_the_monument_drops_into_another_world(world):
    terrain = Dunes(7)
    alone = World(terrain, [pyramid.Monument(7, pyramid.Settings(), terrain)])
    box = world.plan.burial_chamber.grown(20, 20, 20)
    assert (alone.region(*box).voxels == world.region(*box).voxels).all()


def test_the_heightmap_example_and_the_same_from_the_command_line(levelsmith_command, tmp_path):
    example = [sys.executable, EXAMPLES / "heightmap_terrain.py"]
    assert subprocess.check_output(example, cwd=tmp_path, text=True) == "playable\n"
    heightmap = f"terrain.heightmap={tmp_path / 'valley.png'}"
    levelsmith_command(
        "pyramid", "generate", "--seed", 1, "--set", heightmap, *SMALL, "-o", "a.npz"
    )
    meta = json.loads(str(np.load(tmp_path / "a.npz")["meta"]))
    assert meta["plan"]["ground_y"] > 25
    assert meta["settings"]["terrain"]["heightmap"] == "valley.png"
    assert len(meta["heightmap_sha256"]) == 64


SHADES = np.array([[0, 51, 102, 153], [255, 204, 0, 51]], np.uint8)


@pytest.mark.parametrize(
    ("name", "image"),
    [
        ("grey.png", Image.fromarray(SHADES)),
        ("GREY.BMP", Image.fromarray(SHADES)),
        ("rgb.png", Image.fromarray(SHADES).convert("RGB")),
        ("rgba.png", Image.fromarray(SHADES).convert("RGBA")),
        ("palette.gif", Image.fromarray(SHADES).convert("P")),
        ("deep.png", Image.fromarray(SHADES.astype(np.uint16) * 257)),
        ("deep.tif", Image.fromarray(SHADES.astype(np.uint16) * 257)),
        ("float.tif", Image.fromarray(SHADES.astype(np.float32) / 255)),
    ],
)
def test_a_heightmap_reads_the_same_however_it_was_saved(tmp_path, name, image):
    image.save(tmp_path / name)
    terrain = Heightmap(tmp_path / name, TerrainSettings(level=100, heightmap_height=5))
    assert terrain.heights(Box((-3, 0, -1), (3, 1, 1))).tolist() == [
        [100, 100, 101, 102, 103, 103],
        [105, 105, 104, 100, 101, 101],
    ]


def test_a_scaled_heightmap_blends_between_its_pixels(tmp_path):
    Image.fromarray(np.array([[0, 255]], np.uint8)).save(tmp_path / "a.png")
    terrain = Heightmap(tmp_path / "a.png", TerrainSettings(heightmap_height=8, heightmap_scale=4))
    assert terrain.heights(Box((-4, 0, 0), (1, 1, 1))).tolist() == [[0, 2, 4, 6, 8]]


def test_a_settings_file_finds_the_heightmap_beside_it(tmp_path):
    Image.new("L", (4, 4), 255).save(tmp_path / "a.png")
    (tmp_path / "a.toml").write_text("[terrain]\nheightmap = 'a.png'")
    assert pyramid.create_world(1, pyramid.load_settings(tmp_path / "a.toml")).plan.ground_y == 48


@pytest.mark.parametrize(
    ("save", "message"),
    [
        (lambda path: None, "cannot read"),
        (lambda path: path.write_text("no picture"), "not an image"),
        (lambda path: Image.new("RGB", (4, 4), "green").save(path), "in colour"),
        (lambda path: Image.new("F", (4, 4), 812.5).save(path), "812.5"),
        (lambda path: Image.new("1", (9000, 1)).save(path), "over 8193"),
    ],
)
def test_a_bad_heightmap_is_explained(tmp_path, save, message):
    save(tmp_path / "a.tif")
    with pytest.raises(InputError, match=message):
        pyramid.create_world(1, {"terrain": {"heightmap": tmp_path / "a.tif"}})

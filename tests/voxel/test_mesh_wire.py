import json
import struct

import numpy as np
import pytest

from levelsmith import pyramid
from levelsmith.core.errors import InputError
from levelsmith.voxel import WATER, Box, Material, Palette, Region, mesh, textures
from levelsmith.voxel.mesh_region import mesh_box, model_instances
from levelsmith.voxel.mesh_wire import kit_bytes, mesh_bytes

QUAD = np.dtype(
    [("cell", "3u1"), ("face", "u1"), ("size", "3u1"), ("value", "u1"), ("shades", "<4u2")]
)
SHAPE = np.dtype(
    [("cell", "3u1"), ("face", "u1"), ("size", "3u1"), ("glows", "u1"), ("rgb", "3u1")]
)
INSTANCE = np.dtype([("cell", "3u1"), ("turn", "u1"), ("light", "6u1")])


def messages(data, tag):
    while data:
        found, header, body = struct.unpack_from("<4sII", data)
        assert (found, header % 4, body % 4) == (tag, 0, 0)
        yield json.loads(data[12 : 12 + header]), data[12 + header : 12 + header + body]
        data = data[12 + header + body :]


def read_meshes(data):
    """A reader written from the format's page."""
    return [read_mesh(*message) for message in messages(data, b"LVM1")]


def read_mesh(header, body):
    at = 0

    def take(row, count):
        nonlocal at
        rows = np.frombuffer(body, row, count, at)
        at += rows.nbytes
        return rows

    parts = {name: take(QUAD, header[name]) for name in ("opaque", "clear")}
    parts["shapes"] = {each["name"]: take(SHAPE, each["quads"]) for each in header["shapes"]}
    parts["models"] = {each["name"]: take(INSTANCE, each["count"]) for each in header["models"]}
    assert len(body) - at < 4
    return header | parts


@pytest.fixture(scope="module")
def world():
    return pyramid.create_world(7, {"shape": {"height": 80}})


def around(world, kind):
    cell = next(place.position for place in world.places if place.kind == kind)
    box = Box.spanning(cell, cell).grown(12, 6, 12)
    return world.region(*box.grown(1, 1, 1)), box, world.light(*box.grown(1, 1, 1))


def test_every_quad_and_shade_arrives(world):
    region, box, light = around(world, "burial_chamber")
    [read], quads = read_meshes(mesh_bytes(region, box, light)), mesh_box(region, box, light)
    rows = np.concatenate([read["opaque"], read["clear"]])
    back = np.column_stack([rows[name] for name in ("cell", "size", "face", "value", "shades")])
    assert sorted(back.tolist()) == sorted(quads.tolist())
    assert (rows["shades"] >> 8).max() / 4 == mesh.shades(quads).glow.max() > 10
    assert (read["lo"], read["hi"]) == (list(box.lo), list(box.hi))


def test_water_is_apart_and_an_unlit_mesh_is_in_full_sky():
    box = Box((-8, 0, 0), (-6, 1, 1))
    palette = Palette([Material("stone", "#888888"), WATER])
    [read] = read_meshes(mesh_bytes(Region(box, np.array([[[1, 2]]], np.uint8), palette), box))
    assert read["opaque"]["value"].tolist() == [1] * 6
    assert read["clear"]["value"].tolist() == [2] * 5
    assert (read["opaque"]["shades"] >> 2 == 60).all()


def test_models_stand_where_the_region_has_them_and_each_shape_is_sent_once(world):
    (region, box, light), known = around(world, "burial_chamber"), set()
    first, second = (read_meshes(mesh_bytes(region, box, light, known))[0] for _ in range(2))
    assert first["shapes"].keys() == first["models"].keys() == second["models"].keys() == known
    assert second["shapes"] == {}
    groups = list(model_instances(region.part(box)))
    for group, rows in zip(groups, first["models"].values(), strict=True):
        assert (rows["cell"] + np.array(box.lo) == group.cells).all()
        assert (rows["turn"] == group.turns).all()
    assert set(first["shapes"]["torch"]["glows"]) == {0, 1}
    assert (first["models"]["torch"]["light"] & 15 >= 12).all()


def test_a_panel_that_stops_light_is_lit_from_in_front(world):
    region, box, light = around(world, "secret_passage")
    light = light._replace(glow=light.clear * np.uint8(9))
    [read] = read_meshes(mesh_bytes(region, box, light))
    rows = np.concatenate(list(read["models"].values()))
    cells = (rows["cell"] + np.array(box.lo)).tolist()
    panels = rows[[region.material(tuple(cell)).name == "secret_panel" for cell in cells]]
    assert len(panels)
    assert all(set(sides & 15) == {0, 9} for sides in panels["light"])


def test_the_kit_holds_each_material_and_its_texture(world):
    [(header, body)] = messages(kit_bytes(world.palette), b"LVK1")
    pictures = np.frombuffer(body, np.uint8).reshape(-1, header["side"], header["side"], 3)
    lava = world.palette.value("lava")
    assert len(pictures) == len(header["materials"]) == len(world.palette.materials)
    assert header["materials"][lava]["glows"]
    assert (pictures[lava] == textures.texture(world.palette.materials[lava])).all()


def test_a_box_too_long_for_a_byte_is_refused(world):
    box = Box((0, 0, 0), (300, 1, 1))
    with pytest.raises(InputError, match="128"):
        mesh_bytes(world.region(*box), box)

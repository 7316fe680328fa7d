"""What a body meets in a .glb, and the marks on what it climbs and swims in."""

import itertools

import numpy as np
import pytest

from levelsmith import dungeon, quest
from levelsmith.voxel import Box
from tests.export.voxels.glb.reading import Glb
from tests.export.voxels.samples import STONE, WATER, lopsided, region_of, small_tomb


@pytest.fixture(scope="module", params=["tomb", "dungeon"])
def level(request, tmp_path_factory):
    region = small_tomb() if request.param == "tomb" else dungeon.create_world(7).whole()
    return region, Glb(region, tmp_path_factory.mktemp("glb") / "level.glb", terrain=True)


def triangles_of(glb, part):
    names = [name for name in glb.children("collision") if name.endswith(f"_{part}-colonly")]
    return np.concatenate([glb.triangles(name) + glb.place(name) for name in names])


def mask_of(region, boxes):
    mask = np.zeros(region.voxels.shape, bool)
    for lo, hi in boxes:
        mask[Box(tuple(lo), tuple(hi)).slices(region.origin)] = True
    return mask


def where(region, test):
    return region.palette.table(test)[region.voxels] != 0


def test_boxes_stand_in_the_cells_of_solid_props_and_in_no_other(level):
    region, glb = level
    points = triangles_of(glb, "boxes").reshape(-1, 12 * 3, 3)
    boxes = np.stack([np.floor(points.min(axis=1)), np.ceil(points.max(axis=1))], 1).astype(int)
    props = where(region, lambda each: each.host and each.kind == "solid" and not each.crumbles)
    props &= ~mask_of(region, [gate.box for gate in quest.quest_of(region).gates])
    assert np.array_equal(mask_of(region, boxes), props)
    assert len(boxes) < 0.8 * props.sum()


def test_the_walls_enclose_the_solid_cubes_but_for_the_gates(level):
    region, glb = level
    cubes = where(region, lambda each: each.kind == "solid" and not each.host)
    cubes &= ~mask_of(region, [gate.box for gate in quest.quest_of(region).gates])
    assert np.linalg.det(triangles_of(glb, "walls")).sum() / 6 == pytest.approx(cubes.sum())


def test_a_prop_of_many_cells_is_one_node_and_a_cover_takes_its_collider_along(level):
    region, glb = level
    covers = [name for name, node in glb.nodes.items() if "cells" in node.get("extras", ())]
    cells = [cell for name in covers for cell in glb.nodes[name]["extras"]["cells"]]
    assert len(cells) == where(region, lambda each: each.crumbles).sum()
    assert all(glb.children(name) == [f"box_of_{name}-colonly"] for name in covers)
    pieces = [region.microvoxels.models[number].name for number in region.microvoxels.model]
    statues = [name for name in pieces if name.startswith(("statue_jackal", "mourner"))]
    nodes = [name for name in glb.nodes if name.startswith(("statue_jackal", "mourner"))]
    assert len(statues) == 2 * len(nodes) > 0


def heights_at(triangles, points):
    """The highest surface over each (x, z)."""
    a, b, c = triangles[np.cross(*np.diff(triangles, axis=1).swapaxes(0, 1))[:, 1] > 0].swapaxes(
        0, 1
    )
    frames = np.linalg.inv(np.stack([b - a, c - a], axis=1)[..., ::2])
    u, v = np.einsum("pti,tij->jpt", points[:, None] - a[:, ::2], frames)
    heights = a[:, 1] + u * (b - a)[:, 1] + v * (c - a)[:, 1]
    return np.where((u >= -1e-9) & (v >= -1e-9) & (u + v <= 1 + 1e-9), heights, 0).max(axis=1)


@pytest.mark.parametrize("seed", range(4))
def test_ground_of_single_steps_collides_with_no_slope_past_45_degrees(seed, tmp_path):
    tops = np.random.default_rng(seed).choice([1, 2], (9, 7), p=[0.85, 0.15])
    glb = Glb(region_of(STONE * (np.arange(2)[:, None, None] < tops)), tmp_path / "a.glb")
    walls, ramps = triangles_of(glb, "walls"), triangles_of(glb, "ramps")
    points = np.mgrid[0.1:7:0.2, 0.1:9:0.2].transpose(1, 2, 0)

    def steepest(triangles):
        heights = heights_at(triangles, points.reshape(-1, 2)).reshape(points.shape[:2])
        return max(np.abs(np.diff(heights, axis=axis)).max() for axis in (0, 1)) / 0.2

    assert steepest(np.concatenate([walls, ramps])) == pytest.approx(1)
    assert steepest(walls) == pytest.approx(5)


def test_the_boxes_of_water_fill_the_water(tmp_path):
    region = lopsided()
    glb = Glb(region, tmp_path / "a.glb")
    boxes = glb.nodes["region_chunk_0_0_0_water"]["extras"]["boxes"]
    assert np.array_equal(mask_of(region, boxes), region.voxels == WATER)


@pytest.mark.parametrize(("seed", "theme"), [(104, "crypt"), (361, "keep")])
def test_no_ramp_bars_a_route_that_drops_off_a_stair_under_a_gallery(seed, theme, tmp_path):
    region = dungeon.create_world(seed, theme=theme).whole()
    ramps = triangles_of(Glb(region, tmp_path / "a.glb"), "ramps")
    route = np.array(quest.route(quest.Survey(region)))
    solid = where(region, lambda each: each.kind == "solid")
    ways_out = []
    for upper, lower in itertools.pairwise(route):
        x, y, z = (lower[0], upper[1] + 2, lower[2]) - np.array(region.origin)
        if upper[1] - lower[1] == 2 and solid[y, z, x]:
            ways_out.append((upper[1], (upper + lower)[::2] / 2 + 0.5))
    assert ways_out
    for floor, middle_of_edge in ways_out:
        near = ramps[(np.abs(ramps[..., 1] - floor - 0.5) <= 0.5).all(axis=1)] - (0, floor, 0)
        assert heights_at(near, middle_of_edge[None]) == pytest.approx([0])

import json
import posixpath
import re
import zipfile

import numpy as np
import pytest

import levelsmith
from levelsmith import InputError
from levelsmith.voxel import Box, Material, Palette
from tests.export.voxels.keep import PALETTE, keep
from tests.export.voxels.with_json import small_dungeon


def project_of(level, folder, **options):
    levelsmith.save(level, folder / "project.zip", "godot", **options)
    with zipfile.ZipFile(folder / "project.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_it_holds_the_levels_own_files_and_all_that_its_scenes_name(tmp_path):
    files = project_of(small_dungeon(), tmp_path)
    for name in ("level.glb", "level.json"):
        levelsmith.save(small_dungeon(), tmp_path / name)
        assert files.pop(f"levelsmith/{name}") == (tmp_path / name).read_bytes()
    named = {"project.godot", "levelsmith/level.glb.import"}
    for name, content in files.items():
        for path in re.findall(r'(?:path=|main_scene=|preload\()"(.*?)"', content.decode()):
            home = "" if path.startswith("res://") else posixpath.dirname(name)
            named.add(posixpath.join(home, path.removeprefix("res://")))
    assert named == {*files, "levelsmith/level.glb", "levelsmith/level.json"}
    assert b'config/name="Dungeon 3"' in files["project.godot"]


def test_only_a_level_that_begins_outdoors_has_a_sun(tmp_path):
    assert b'name="Sun"' in project_of(keep(), tmp_path)["main.tscn"]
    assert b'name="Sun"' not in project_of(small_dungeon(), tmp_path)["main.tscn"]


def test_baked_light_needs_no_lamps(tmp_path):
    scene = project_of(keep(), tmp_path, baked_light=True)["levelsmith/level.tscn"]
    assert b"most_lights = 0" in scene


def test_its_water_is_boxes_that_fill_it_once(tmp_path):
    region = keep(Palette([*PALETTE.materials[1:], Material("pool", "#2040a0", kind="water")]))
    pool = len(region.palette.materials) - 1
    for box in (Box((1, -2, -2), (5, 0, 0)), Box((2, -2, 0), (4, -1, 3))):
        region.voxels[box.slices(region.origin)] = pool
    water = json.loads(project_of(region, tmp_path)["levelsmith/level.json"])["water"]
    filled = np.zeros_like(region.voxels)
    for box in water:
        filled[Box(box["lo"], box["hi"]).slices(region.origin)] += 1
    assert (filled == (region.voxels == pool)).all()
    assert len(water) == 2


def test_a_part_of_a_level_is_refused(tmp_path):
    with pytest.raises(InputError, match="no quest or only a part"):
        project_of(keep().part(Box((-5, -3, -3), (0, 6, 4))), tmp_path)
    assert not list(tmp_path.iterdir())
